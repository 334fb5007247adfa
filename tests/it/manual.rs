use overrule::files::Source;
use overrule::scene;

#[test]
fn every_whole_file_in_the_manual_is_valid() {
    let mut checked = 0;
    for page in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap().flatten() {
        let Ok(text) = std::fs::read_to_string(page.path()) else { continue };
        for block in text.split("```ron").skip(1).filter_map(|rest| rest.split("```").next()) {
            let source = Source::built_in(&page.file_name().to_string_lossy(), block);
            scene::check(&source).unwrap_or_else(|problem| panic!("{problem}"));
            checked += 1;
        }
    }
    assert!(checked >= 3);
}
