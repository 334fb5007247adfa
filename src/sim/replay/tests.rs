use std::path::Path;

use super::*;
use crate::format::{Folder, Scene};
use crate::sim::animat::{Game, Learning};
use crate::sim::math::{Seed, Vectors};
use crate::sim::subsumption::{Activity, Arbitration, Fate, Output, YOU};

const SEED: Seed = Seed(5);

fn agents(name: &str) -> Agents {
    Agents::open(&Scene::open(Path::new(name), Folder::NONE).unwrap(), None, Folder::NONE, Vectors::default()).unwrap()
}

fn written(text: &str) -> Agents {
    let scene = Scene::from_source(&crate::format::text::Source::built_in("test", text)).unwrap();
    Agents::open(&scene, None, Folder::NONE, Vectors::default()).unwrap()
}

fn replay(name: &str) -> Replay {
    Replay::new(agents(name).watch_game(SEED, 0), SEED, 0)
}

/// Rabbits that start from nothing, and learn as they go.
fn pupils() -> Replay {
    let Scene::Animats(scene) = Scene::open(Path::new("meadow"), Folder::NONE).unwrap() else { panic!() };
    let game = Game::of(&scene.world, &scene.untrained_minds(None, SEED), SEED, Learning::On);
    Replay::new(WatchedGame::Animats(WatchedAnimats::new(game).into()), SEED, 0)
}

/// The state hash at each step from now to the end.
fn play_out(replay: &mut Replay) -> Vec<u64> {
    let mut hashes = vec![replay.watched().state_hash()];
    while !replay.is_over() {
        replay.step();
        hashes.push(replay.watched().state_hash());
    }
    hashes
}

fn names(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.into()).collect()
}

#[test]
fn winding_back_and_playing_on_gives_the_same_states() {
    for mut replay in [replay("gauntlet"), replay("brooks"), replay("duel"), replay("meadow"), pupils()] {
        let hashes = play_out(&mut replay);
        for step in [hashes.len() - 2, 33, 0, 31, hashes.len() / 2] {
            replay.seek(step as u32);
            assert_eq!(play_out(&mut replay), hashes[step..]);
        }
    }
}

#[test]
fn a_replay_repeats_the_changes_that_were_made_and_a_new_change_replaces_them() {
    for (mut replay, layer) in [(replay("brooks"), "explore"), (pupils(), "wander")] {
        let untouched = play_out(&mut replay);
        replay.seek(5);
        replay.alter(&WhatIf {
            order: names(&[layer]),
            forced: [(layer.into(), vec![ForcedAction::Left])].into(),
            ..Default::default()
        });
        replay.seek(12);
        replay.alter(&WhatIf::default());
        let changed = play_out(&mut replay);
        assert_ne!(changed[0], untouched[12]);

        replay.seek(0);
        assert_eq!(play_out(&mut replay)[12..], changed);
        replay.seek(2);
        replay.alter(&WhatIf::default());
        assert_eq!(play_out(&mut replay), untouched[2..]);
    }
}

#[test]
fn the_past_is_bounded() {
    let agents =
        written("Tanks(goal: Roam, rules: (steps: 20000), layers: [Rules(name: \"spin\", rules: [(turn: Left)])])");
    let mut replay = Replay::new(agents.watch_game(SEED, 0), SEED, 0);
    replay.seek(20_000);
    assert_eq!(replay.span(), 20_000 - 255 * 32..=20_000);
    replay.seek(0);
    assert_eq!(replay.steps(), 20_000 - 255 * 32);
}

#[test]
fn a_take_is_the_game_that_a_trial_scores_with_or_without_a_change() {
    let reordered = WhatIf { order: names(&["seek"]), ..WhatIf::muting(names(&["dodge"])) };
    let contest = |arbitration| WhatIf { arbitration: Some(arbitration), ..WhatIf::default() };
    for what_if in [WhatIf::default(), reordered, contest(Arbitration::Vote), contest(Arbitration::Strongest)] {
        let mut watched = agents("gauntlet").watch_game(SEED, 3);
        watched.alter(&what_if);
        while !watched.is_over() {
            watched.step();
        }
        let WatchedGame::Tanks(watched) = watched else { panic!() };
        assert_eq!(
            watched.outcome().unwrap().fitness,
            agents("gauntlet").altered(&what_if).evaluate(SEED, 4).fitness[3]
        );
    }
}

#[test]
fn takeovers_are_the_steps_at_which_a_winner_changes() {
    let mut watched = replay("meadow");
    let mut winners = Vec::new();
    for _ in 0..100 {
        winners.push(watched.watched().decision().in_control());
        watched.step();
    }
    let expected: Vec<_> =
        (1..100).filter(|&step| winners[step].is_some() && winners[step] != winners[step - 1]).collect();
    let mut replay = replay("meadow");
    for &step in &expected[..5] {
        replay.seek_next_takeover(None, 1000);
        assert_eq!(replay.steps() as usize, step);
    }
    replay.seek_last_takeover(None);
    assert_eq!(replay.steps() as usize, expected[3]);
}

#[test]
fn a_fork_keeps_the_future_as_built() {
    for (name, layer) in [("gauntlet", "seek"), ("meadow", "wander")] {
        let (hashes, mut replay) = (play_out(&mut replay(name)), replay(name));
        replay.seek(10);
        replay.set_other_games(OtherGames::Ghost);
        replay.alter(&WhatIf::muting(names(&[layer])));
        replay.seek(60);
        assert_eq!(replay.others()[0].state_hash(), hashes[60]);
        assert_ne!(replay.watched().state_hash(), hashes[60]);
        replay.seek(9);
        assert!(replay.others().is_empty());
    }
}

#[test]
fn a_wall_plays_sixteen_games_to_their_ends() {
    let mut replay = replay("waypoint");
    replay.seek(10);
    replay.set_other_games(OtherGames::Wall);
    assert_eq!((replay.watched().steps(), replay.others()[0].steps()), (10, 0));
    play_out(&mut replay);
    let fitness = |watched: &WatchedGame| {
        if let WatchedGame::Tanks(watched) = watched { watched.outcome().unwrap().fitness } else { panic!() }
    };
    let found: Vec<_> = [replay.watched()].into_iter().chain(replay.others()).map(fitness).collect();
    assert_eq!(found, agents("waypoint").evaluate(SEED, 16).fitness);
    replay.set_other_games(OtherGames::None);
    assert_eq!(*replay.span().end(), replay.watched().steps());
}

#[test]
fn the_keyboards_layer_is_overruled_from_above_and_overrules_what_is_below() {
    let text = r#"Tanks(layers: [Rules(name: "a", rules: [(turn: Left)]), Rules(name: "b", rules: [(move: Ahead)])])"#;
    let mut watched = written(text).watch_game(SEED, 0);
    let forced = [(YOU.into(), vec![ForcedAction::Right, ForcedAction::Back])].into();
    watched.alter(&WhatIf { order: names(&["a", YOU]), forced, ..WhatIf::default() });
    assert_eq!(watched.decision().explain(), "a overrules you on turn; you overrule b on move.");
    watched.alter(&WhatIf::muting(names(&["a"])));
    assert_eq!(watched.decision().layers[0].activity(), Activity::Muted);
}

#[test]
fn a_vote_goes_to_the_majority_and_a_tie_does_nothing() {
    let layer = |(name, rule)| format!("Rules(name: \"{name}\", rules: [({rule})]),");
    let layers = [("a", "turn: Left, move: Ahead"), ("b", "turn: Right, move: Back"), ("c", "turn: Right")].map(layer);
    let mut watched = written(&format!("Tanks(arbitration: Vote, layers: [{}])", layers.concat())).watch_game(SEED, 0);
    assert_eq!(watched.decision().explain(), "a and b cancel out on move; b and c outvote a on turn.");
    assert_eq!(watched.decision().layers[0].outputs[0], Output::Proposes("ahead", Fate::Tied));
    let place = |watched: &WatchedGame| match watched {
        WatchedGame::Tanks(tanks) => tanks.history.now.tanks[0].pose.place,
        WatchedGame::Animats(_) => panic!(),
    };
    let before = place(&watched);
    watched.step();
    assert_eq!((place(&watched), watched.winners()), (before, vec![None, Some(1), None]));
}

#[test]
fn the_strongest_output_wins_whatever_its_height() {
    let mut watched = agents("gauntlet").watch_game(SEED, 0);
    watched.alter(&WhatIf { arbitration: Some(Arbitration::Strongest), ..WhatIf::default() });
    let mut upsets = 0;
    while !watched.is_over() {
        let (decision, WatchedGame::Tanks(tanks)) = (watched.decision(), &watched) else { panic!() };
        let strength = |index: usize| {
            let inputs: Vec<_> = decision.layers[index].readings.iter().map(|reading| reading.value).collect();
            tanks.layers()[index].shape().trace(&tanks.layers()[index].weights, &inputs)[3][1].abs()
        };
        if let Some((winner, _)) = decision.winner(1) {
            assert!((0..3).all(|other| strength(other) <= strength(winner)));
            upsets += (0..winner).filter(|&higher| decision.layers[higher].outputs[1] != Output::Silent).count();
        }
        watched.step();
    }
    assert!(upsets > 0);
}

#[test]
fn the_control_map_gives_the_ground_near_a_wall_to_avoid() {
    let text = r#"Tanks(layers: [
        Rules(name: "avoid", rules: [(when: Below(RayAhead, 30), turn: Left)]), Rules(name: "go", rules: [(move: Ahead)]),
    ])"#;
    let WatchedGame::Tanks(watched) = written(text).watch_game(SEED, 0) else { panic!() };
    let (middle, heading) =
        (crate::sim::math::Point::new(300.0, 300.0), watched.arena.snapshot(0).tanks[0].pose.heading);
    let to_wall = 300.0 / heading.x.abs().max(heading.y.abs());
    let places = [0.0, to_wall - 25.0, 25.0 - to_wall].map(|along| middle + heading * along);
    assert_eq!(watched.arena.control_map(&places), [Some(1), Some(0), Some(1)]);
}

#[test]
fn an_animats_control_map_agrees_with_its_decision_where_it_stands() {
    let WatchedGame::Animats(mut watched) = agents("food-path").watch_game(SEED, 0) else { panic!() };
    for _ in 0..40 {
        let (place, width) = (watched.animal().place, watched.game.grid().size().0);
        assert_eq!(
            watched.game.control_map(0)[place.y as usize * width + place.x as usize],
            watched.decision().in_control()
        );
        watched.step();
    }
}

#[test]
fn a_lesion_table_pairs_the_same_games() {
    let rows: Vec<_> =
        Comparison::lesions(agents("gauntlet").layers()).measure(agents("gauntlet"), SEED, 200).collect();
    assert_eq!(
        rows.iter().map(|row| &row.label).collect::<Vec<_>>(),
        ["as built", "without dodge", "without avoid", "without seek"]
    );
    assert!(!rows[0].is_clear() && rows[3].is_clear() && rows[3].success_rate < 0.05);
    assert!((rows[3].gain.mean - (rows[3].fitness.mean - rows[0].fitness.mean)).abs() < 1e-6);
}

#[test]
fn a_forks_difference_is_that_of_games_that_are_each_forked_there() {
    const GAMES: u32 = 20;
    let fitness = |watched: &WatchedGame| match watched {
        WatchedGame::Tanks(watched) => watched.outcome().unwrap().fitness,
        WatchedGame::Animats(watched) => watched.game.outcome().lifetime,
    };
    for (scene, first, second) in [("gauntlet", "dodge", "seek"), ("meadow", "escape", "water")] {
        let agents = agents(scene);
        // One layer is muted before the fork, so both futures have that in their past.
        let forked = |game| {
            let mut replay = Replay::new(agents.watch_game(SEED, game), SEED, game);
            replay.alter(&WhatIf::muting(names(&[first])));
            replay.seek(40);
            replay.set_other_games(OtherGames::Ghost);
            replay.alter(&WhatIf::muting(names(&[second])));
            replay
        };
        let ends = (0..GAMES).map(forked).map(|mut replay| {
            replay.seek(u32::MAX);
            (fitness(&replay.others()[0]), fitness(replay.watched()))
        });
        let (built, changed): (Vec<_>, Vec<_>) = ends.unzip();
        let comparison = forked(0).comparison();
        assert_eq!(comparison.parting(), 40);
        assert_eq!(agents.evaluate_with(&comparison.built, SEED, GAMES).fitness, built, "{scene}");
        assert_eq!(agents.evaluate_with(&comparison.changed[0].1, SEED, GAMES).fitness, changed, "{scene}");
        assert_ne!(agents.altered(&WhatIf::muting(names(&[second]))).evaluate(SEED, GAMES).fitness, changed, "{scene}");
    }
}
