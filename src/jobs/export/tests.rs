use super::*;
use crate::draw::Theme;
use crate::sim::math::Point;
use crate::store::here;

const LOOK: ImageStyle = ImageStyle { theme: Theme::Dark, width: 400 };

#[test]
fn a_film_that_is_called_off_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("film.gif");
    std::fs::write(&path, "old").unwrap();
    assert_eq!(
        film(std::iter::repeat_with(|| Picture::new(Point::new(2.0, 1.0))), &path, (LOOK, 25), |frames| frames < 20),
        Ok(None)
    );
    assert_eq!((std::fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()), (b"old".into(), 1));
}

#[test]
fn absurd_shapes_and_unknown_endings_are_refused() {
    let refusal = |size, name: &str| still(&Picture::new(size), Path::new(name), LOOK, "").unwrap_err().to_string();
    assert!(refusal(Point::new(1.0, 1000.0), "tall.png").contains("400 × 400000 pixels"));
    assert_eq!(refusal(Point::new(1.0, 1.0), "a.jpg"), "a.jpg: the name must end in one of .png, .svg");
}

#[test]
fn a_film_makes_the_changes_that_are_still_to_come() {
    use crate::sim::replay::{Agents, WhatIf};
    let scene = crate::format::Scene::open("waypoint".as_ref(), here()).unwrap();
    let watched = Agents::open(&scene, None, here(), Default::default()).unwrap().watch_game(Default::default(), 0);
    let (folder, changes) = (tempfile::tempdir().unwrap(), vec![(5, WhatIf::muting(["seek".into()]))]);
    let options = super::ExportOptions { changes, width: Some(64), speed: 100.0, ..Default::default() };
    let shot = super::game(watched.clone(), &folder.path().join("a.gif"), &options, |_, _| true).unwrap().unwrap();
    assert_eq!(shot.steps, 0..=watched.length());
}
