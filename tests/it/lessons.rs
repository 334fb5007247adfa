//! What each shipped caption claims, against the simulation.

use std::collections::BTreeSet;

use overrule::format::lesson::{Lesson, LessonStep};
use overrule::format::{AnimatBrain, BUILT_INS, Scene, ShelfEntry, TankBrain};
use overrule::sim::animat::{AnimatLayer, Game, Learning, Object, Policy};
use overrule::sim::evolve::{Method, TankTrainer, Trainer, animats};
use overrule::sim::gep::Chromosome;
use overrule::sim::math::Vectors;
use overrule::sim::replay::{Agents, Comparison, Difference, Replay, WatchedGame, WhatIf};
use overrule::sim::subsumption::{Decision, Fate, Output};
use overrule::store::here;

use overrule::sim::tank::Sense;

use crate::user::User;

struct Shown {
    step: LessonStep,
    agents: Agents,
}

/// Its steps, all of which the caller must look at.
fn lesson<const STEPS: usize>(name: &str) -> [Shown; STEPS] {
    let Lesson { source, steps, .. } = Lesson::open(name.as_ref(), here()).unwrap();
    let shown = |step: LessonStep| Shown { agents: step.agents(&source, Vectors::default()).unwrap(), step };
    Vec::from_iter(steps.into_iter().map(shown)).try_into().unwrap_or_else(|_| panic!("{name} has other steps"))
}

impl Shown {
    #[track_caller]
    fn says(&self, words: impl AsRef<str>) {
        assert!(self.step.caption.contains(words.as_ref()), "`{}` is not in: {}", words.as_ref(), self.step.caption);
    }

    fn decision(&self) -> Decision {
        self.step.replay(&self.agents).watched().decision()
    }

    fn end(&self) -> Replay {
        let mut replay = self.step.replay(&self.agents);
        replay.seek(u32::MAX);
        replay
    }

    fn ending(&self) -> String {
        self.end().watched().result().unwrap()
    }

    /// The brain as built and with the step's what-if, as the window measures them.
    fn measured(&self) -> [Difference; 2] {
        self.rows(self.step.replay(&self.agents).comparison()).try_into().unwrap()
    }

    fn lesions(&self) -> Vec<Difference> {
        self.rows(Comparison::lesions(self.agents.watch_game(self.step.seed, 0).layer_names()))
    }

    fn rows(&self, comparison: Comparison) -> Vec<Difference> {
        comparison.measure(self.agents.clone(), self.step.seed, self.agents.quick_games()).collect()
    }

    fn wall(&self) -> String {
        let end = self.end();
        let successes = [end.watched()].into_iter().chain(end.others()).filter(|watched| watched.is_success()).count();
        format!("arrives in {successes} of these {} games", 1 + end.others().len())
    }

    /// The steps of its game in which a layer won the turn.
    fn steps_steered(&self, role: u8) -> usize {
        let end = self.end();
        (0..end.steps()).filter(|&step| end.winner(step, 1) == Some(role)).count()
    }
}

/// Whether the tank's rim is within `reach` of an obstacle.
fn is_near_obstacle(replay: &Replay, reach: f32) -> bool {
    let WatchedGame::Tanks(watched) = replay.watched() else { panic!("it has no tank") };
    let (task, place) = (watched.arena.task(), watched.arena.snapshot(0).tanks[0].pose.place);
    task.obstacles.iter().any(|obstacle| obstacle.touches(place, task.rules.radius + reach))
}

fn senses(step: &Shown, layer: &str) -> Vec<Sense> {
    let Agents::Tanks(evaluator) = &step.agents else { panic!("it has no tank") };
    evaluator.layers.iter().find(|it| it.name == layer).unwrap().senses.clone()
}

fn percent(row: &Difference) -> String {
    format!("{:.0}%", 100.0 * row.success_rate)
}

fn scene(name: &str) -> Scene {
    Scene::open(name.as_ref(), here()).unwrap()
}

#[test]
fn brookss_layers() {
    let [wander, avoid, lasts, map, explore, both, table, you] = lesson("brooks-layers");
    wander.says(format!("wrecked after {} steps", wander.end().steps()));
    assert!(wander.ending().starts_with("destroyed"));
    assert!(avoid.decision().explain().starts_with("avoid overrules wander on turn"));
    assert!(is_near_obstacle(&avoid.step.replay(&avoid.agents), 60.0));
    assert_eq!(senses(&wander, "wander"), [Sense::Chance]);
    lasts.says(format!("all {} steps", lasts.end().steps()));
    assert!((1..1000).contains(&lasts.steps_steered(0)));

    let WatchedGame::Tanks(watched) = map.step.replay(&map.agents).watched().clone() else { panic!() };
    let (heading, disc) =
        (watched.arena.snapshot(0).tanks[0].pose.heading, overrule::sim::math::Point::new(170.0, 180.0));
    assert_eq!(watched.arena.control_map(&[disc - heading * 80.0, disc + heading * 80.0]), [Some(0), Some(2)]);

    assert!(matches!(explore.decision().layers[2].outputs[1], Output::Proposes(_, Fate::Inhibited { by: 1 })));
    let [with, without] = both.measured();
    both.says(format!("{:.2} with it and {:.2} without", with.fitness.mean, without.fitness.mean));
    let rows = table.lesions();
    assert_eq!(rows.iter().map(|row| row.success_rate).collect::<Vec<_>>(), [1.0, 0.0, 1.0, 1.0]);
    assert!(rows[1..].iter().all(|row| row.is_clear() && row.gain.mean < 0.0));

    let forced = [("you".into(), vec![overrule::sim::replay::ForcedAction::Ahead])].into();
    let driven =
        Shown { step: LessonStep { what_if: WhatIf { forced, ..you.step.what_if }, ..you.step }, agents: you.agents };
    assert!(driven.end().watched().is_success() && driven.steps_steered(0) > 0);
}

#[test]
fn evolving_a_tank() {
    let [novice, seek, blind, avoid, dodge, table, run, default] = lesson("evolving-a-tank");
    novice.says(format!("arrives in {}", percent(&novice.measured()[0])));
    novice.says(format!(
        "only {} games",
        TankBrain::open("waypoint-novice".as_ref(), here()).unwrap().made.unwrap().games
    ));
    seek.says(seek.wall());
    assert_eq!(senses(&blind, "seek"), [Sense::WaypointBearing, Sense::WaypointDistance]);
    assert_eq!(senses(&avoid, "avoid"), Sense::RAYS);
    blind.says(format!("arrives in {}", percent(&blind.measured()[1])));
    assert!(blind.ending().starts_with("destroyed") && avoid.ending().starts_with("arrived"));
    avoid.says(format!("arrive in {}", percent(&avoid.measured()[1])));
    assert!(dodge.decision().explain().starts_with("dodge overrules avoid and seek"));
    let rows = table.lesions();
    table.says(format!("{} of games with dodge, and in {} without", percent(&rows[0]), percent(&rows[1])));
    default.says(default.wall());

    let (Scene::Tanks(gauntlet), Agents::Tanks(made)) = (scene(&run.step.scene), table.agents) else { panic!() };
    let mut job = gauntlet.job(run.step.seed);
    job.settings.method = run.step.evolve.unwrap();
    let mut trainer = TankTrainer::start(job, Vectors::default());
    trainer.advance(u64::MAX);
    assert_eq!((trainer.stages().len(), &trainer.state().layers), (3, &made.layers));
}

#[test]
fn when_layering_fails() {
    let [clingy, muted, wrong, pair, vote, lucky, wall] = lesson("when-layering-fails");
    clingy.says(format!("all {} steps", clingy.steps_steered(0)));
    let [built, freed] = muted.measured();
    muted.says(format!("{} of fresh games, not {}", percent(&freed), percent(&built)));
    assert!(wrong.decision().explain().starts_with("seek overrules avoid"));
    assert!(pair.ending().starts_with("destroyed") && pair.end().others()[0].is_success());
    assert!(vote.decision().explain().contains("avoid and seek cancel out on turn"));
    assert!(vote.ending().starts_with("destroyed") && is_near_obstacle(&vote.end(), 2.0));
    assert!(is_near_obstacle(&wrong.step.replay(&wrong.agents), 60.0));
    assert!(senses(&clingy, "dodge").contains(&Sense::Health));

    let made = TankBrain::open("gauntlet-lucky".as_ref(), here()).unwrap().made.unwrap();
    lucky.says(format!("scored {:.2} in training", made.training_fitness));
    lucky.says(format!("as well: {}", lucky.ending().rsplit(' ').next().unwrap()));
    wall.says(wall.wall());
    wall.says(format!("fresh games is {:.2}", wall.measured()[0].fitness.mean));
}

#[test]
fn a_hierarchy_that_evolves() {
    let [ours, fox, reordered, young, run, evolved, junk] = lesson("evolving-hierarchy");
    let [built, worse] = reordered.measured().map(|row| row.fitness.mean);
    let Scene::Animats(meadow) = scene(&run.step.scene) else { panic!() };
    ours.says(format!("lives {built:.0} steps"));
    ours.says("five layers");
    assert_eq!((meadow.minds[0].layers().len(), meadow.untrained(&meadow.minds).len()), (5, 0));
    let mut game = Game::of(&meadow.world, &meadow.minds, ours.step.seed, Learning::Off);
    (0..100).for_each(|_| game.step_watching(|_, senses, it| assert_eq!(it.ruling.winner, senses.awake().next())));

    assert_eq!(fox.decision().explain(), "escape overrules wander.");
    let WatchedGame::Animats(watched) = fox.step.replay(&fox.agents).watched().clone() else { panic!() };
    let (escape, percept) = (&meadow.minds[0].layers()[1], watched.game.sense(0).percept(1).unwrap());
    assert!(watched.game.grid().at(watched.game.animals()[0].place + percept.target.unwrap()).has(Object::Hunter));
    assert!(escape.values(percept).iter().all(|(_, expected)| expected.is_some()));
    reordered.says(format!("lives {worse:.0} steps, not {built:.0}"));
    assert_eq!(reordered.agents.altered(&reordered.step.what_if).layers()[..4], ["food", "water", "avoid", "escape"]);

    let made =
        |step: &Shown| AnimatBrain::open(step.step.brain.as_ref().unwrap().as_ref(), here()).unwrap().made.unwrap();
    let Agents::Animats(_, minds) = &young.agents else { panic!() };
    assert_eq!((made(&young).generations, minds[0].wiring().rules().len()), (Some(1), 10));
    let job = meadow.job(run.step.seed);
    run.says(format!("of {} evolves for {} generations", job.breeds[0].heredity.population, job.generations));
    assert_eq!((made(&evolved).generations, made(&evolved).seed), (Some(job.generations), job.seed));
    assert_eq!(run.step.evolve, Some(Method::Default));

    // No hierarchy seeds the run, and any behaviour can be first, but only wander last.
    assert!(!job.inherited && job.minds[0].wiring().rules().is_empty());
    let (trainer, random) = (animats::AnimatTrainer::new(job), &mut run.step.seed.stream());
    let ends = (0..100).map(|_| {
        let mind = Chromosome::random(10, trainer.alphabet(0), random).mind(trainer.alphabet(0), |_| Policy::Random);
        let name = |layer: Option<&AnimatLayer>| layer.unwrap().behaviour.name.clone();
        (name(mind.layers().first()), name(mind.layers().last()))
    });
    let (tops, bottoms): (BTreeSet<_>, BTreeSet<_>) = ends.unzip();
    assert_eq!((tops.len(), Vec::from_iter(bottoms)), (5, vec!["wander".into()]));

    let rows = junk.lesions();
    evolved.says(format!("lives {:.0} steps", rows[0].fitness.mean));
    assert_eq!(evolved.agents.layers()[..2], ours.agents.layers()[..2]);
    evolved.says(format!("{} have risen to the top", evolved.agents.layers()[..2].join(" and ")));
    let (hide, others): (Vec<_>, Vec<_>) = rows[1..].iter().partition(|row| row.label == "without hide");
    assert!(!hide[0].is_clear() && !ours.agents.layers().contains(&"hide".into()));
    assert!(others.iter().all(|row| row.is_clear() && row.gain.mean < 0.0));
}

#[test]
fn every_scene_has_a_shelf_whose_failures_are_worse_than_its_own_brain() {
    for name in BUILT_INS.iter().map(|built_in| built_in.name) {
        let scene = scene(name);
        let marks = |brain: Option<&str>| {
            let agents = Agents::open(&scene, brain.map(AsRef::as_ref), here(), Vectors::default()).unwrap();
            agents.evaluate(Default::default(), agents.quick_games() / 3)
        };
        let own = marks(None);
        assert!(ShelfEntry::of(name).any(|shelved| shelved.fails), "{name}");
        for ShelfEntry { brain, fails, .. } in ShelfEntry::of(name) {
            let difference = Difference::new(String::new(), &marks(Some(brain)), &own);
            assert!(!fails || difference.is_clear() && difference.gain.mean < 0.0, "{brain} in {name}");
        }
    }
}

#[test]
fn a_lessons_mistakes_are_found_where_they_are() {
    let user = User::new();
    let mistakes = [
        (r#"scene: "guantlet""#, "did you mean `gauntlet`?"),
        (r#"scene: "duel", brain: "meadow""#, "where a tank brain is needed"),
        (r#"scene: "brooks", what_if: (muted: ["aviod"])"#, "did you mean `avoid`?"),
        (r#"scene: "meadow", what_if: (arbitration: Vote)"#, "only tanks"),
        (r#"scene: "duel", moment: 1001"#, "from 0 to 1000"),
        (r#"scene: "duel", game: 0"#, "`game` must be from 1"),
        (r#"scene: "meadow", animal: 13"#, "from 1 to 12"),
        (r#"scene: "duel", changes: [(at: 9), (at: 3)]"#, "`at` must be from 9"),
        (r#"scene: "duel", show: [Wall, Ghost]"#, "only one of"),
        (r#"scene: "duel", show: [Genes]"#, "no such panel"),
    ];
    for (step, cause) in mistakes {
        user.write("l.ron", format!("Lesson(steps: [\n    (scene: \"duel\"),\n    ({step}),\n])"));
        user.is_refused("check l.ron", &["l.ron:3:", cause]);
    }
    user.runs("new mine.ron --from brooks-layers");
    assert!(user.runs("check mine.ron").contains("a lesson"));
}
