//! Files that are on no disk.

use std::collections::BTreeMap;
use std::io::{Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use overrule::format::lesson::Lesson;
use overrule::format::text::Problem;
use overrule::format::{Draft, FileChange, Folder, Store, TankBrain};
use overrule::sim::replay::Agents;
use overrule::sim::tank::TankLayer;

#[derive(Debug)]
struct Memory(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl Store for Memory {
    fn open(&self, path: &Path) -> std::io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(Cursor::new(self.0.lock().unwrap().get(path).ok_or(ErrorKind::NotFound)?.clone())))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.0.lock().unwrap().insert(path.into(), bytes.into());
        Ok(())
    }

    fn has_file(&self, path: &Path) -> bool {
        self.0.lock().unwrap().contains_key(path)
    }
}

fn memory(files: &[(&str, &str)]) -> Arc<dyn Store> {
    Arc::new(Memory(Mutex::new(files.iter().map(|&(path, text)| (path.into(), text.into())).collect())))
}

#[test]
fn a_lesson_finds_its_scene_and_brains_in_its_own_store() {
    let [own, other] = ["waypoint", "waypoint-split"].map(|name| TankBrain::open(name.as_ref(), Folder::NONE).unwrap());
    let lesson = r#"Lesson(steps: [(scene: "scenes/a.ron"), (scene: "scenes/a.ron", brain: "other.ron")])"#;
    let store = memory(&[
        ("week/lesson.ron", lesson),
        ("week/other.ron", &other.to_text()),
        ("week/scenes/a.ron", r#"Tanks(brain: "own.ron")"#),
        ("week/scenes/own.ron", &own.to_text()),
    ]);
    let folder = Folder::new(&store, "week".as_ref());
    let Lesson { source, steps, .. } = Lesson::open("lesson.ron".as_ref(), folder).unwrap();
    let layers = steps.iter().map(|step| match step.agents(&source, Default::default()).unwrap() {
        Agents::Tanks(evaluator) => evaluator.layers,
        Agents::Animats(..) => panic!("the scene has tanks"),
    });
    assert_eq!(Vec::<Vec<TankLayer>>::from_iter(layers), [own.layers, other.layers]);

    let on_disk = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/brains/waypoint.ron"));
    assert!(on_disk.is_file() && TankBrain::open(on_disk, folder).is_err());
}

#[test]
fn a_draft_saves_to_its_own_store_and_follows_it() {
    let (store, path) = (memory(&[("week/a.ron", "Tanks()")]), Path::new("week/a.ron"));
    let mut draft = Draft::open("a.ron".as_ref(), Folder::new(&store, "week".as_ref())).unwrap();
    draft.edit("Animats()".into());
    draft.save().unwrap();
    assert_eq!(std::io::read_to_string(store.open(path).unwrap()).unwrap(), "Animats()");

    store.write(path, b"Tanks(goal: Roam)").unwrap();
    assert_eq!((draft.reconcile(), draft.text()), (Ok(FileChange::Reloaded), "Tanks(goal: Roam)"));
}
