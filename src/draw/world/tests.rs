use std::collections::HashSet;

use super::*;
use crate::draw::{Artwork, Colour, Figure, Theme};
use crate::format::text::Source;
use crate::format::{Folder, Scene};
use crate::sim::math::{Seed, Segment};
use crate::sim::replay::Agents;

fn game(scene: Result<Scene, crate::format::text::Problem>) -> WatchedGame {
    Agents::open(&scene.unwrap(), None, Folder::NONE, Default::default()).unwrap().watch_game(Seed(5), 0)
}

fn built_in(name: &str) -> WatchedGame {
    game(Scene::open(name.as_ref(), Folder::NONE))
}

fn written(text: &str) -> WatchedGame {
    game(Scene::from_source(&Source::built_in("test", text)))
}

/// The middle and the tint of each sprite of one kind.
fn sprites(picture: &Picture, kind: Artwork) -> Vec<(Point, Colour)> {
    let found = picture.figures.iter().filter_map(|figure| match *figure {
        Figure::Sprite { sprite, centre, tint, .. } if sprite == kind => Some((centre, tint)),
        _ => None,
    });
    found.collect()
}

#[test]
fn no_name_tag_covers_a_ray_or_another_tag() {
    let (mut ray_count, mut pair_count) = (0, 0);
    for name in ["gauntlet", "brooks", "duel", "race", "meadow"] {
        let mut game = built_in(name);
        while !game.is_over() && game.steps() < 600 {
            let world = of(&game);
            let mut foreground = Foreground::new(Viewpoint::whole(world.size(), 1.0));
            world.agents(&mut foreground);
            // A ghost that has not yet parted from the agent wants the very same spot.
            world.ghost(&mut foreground, 1.0, "as built");
            // Each tag is its middle line and its half height.
            let tags = Vec::from_iter(foreground.labels.figures.windows(2).filter_map(|pair| match pair {
                [Figure::Box { corner, size, rounding, .. }, Figure::Text(text)] if text.bold && *rounding > 0.0 => {
                    let inset = Point::new(*rounding, *rounding);
                    Some((Segment::new(*corner + inset, *corner + *size - inset), *rounding))
                }
                _ => None,
            }));
            let rays = foreground.bodies.figures.iter().filter_map(|figure| match figure {
                Figure::Line { points, pen } if points.len() == 2 && points[0] == world.focus(1.0) => {
                    (pen.width < 2.0 && !pen.dashed).then(|| (Segment::new(points[0], points[1]), 0.0))
                }
                _ => None,
            });
            let things = Vec::from_iter(tags.iter().copied().chain(rays));
            for (index, (tag, radius)) in tags.iter().enumerate() {
                for (other, reach) in &things[index + 1..] {
                    assert!(tag.bridge(*other).length() >= radius + reach - 0.01, "{name}, step {}", game.steps());
                }
            }
            (ray_count, pair_count) = (ray_count + things.len() - tags.len(), pair_count + tags.len() / 2);
            game.step();
        }
    }
    assert!(ray_count > 1000 && pair_count > 1000);
}

#[test]
fn tanks_shells_and_animals_are_half_way_at_half_a_step() {
    for (name, kind) in [("gauntlet", Artwork::HULL), ("duel", Artwork::SHELL), ("meadow", Artwork::RABBIT)] {
        let (mut game, mut moves) = (built_in(name), 0);
        for _ in 0..12 {
            let before = sprites(&picture(&game, 1.0), kind);
            game.step();
            let [half, after] = [0.5, 1.0].map(|progress| sprites(&picture(&game, progress), kind));
            for ((before, half), after) in before.iter().zip(half).zip(after) {
                assert!(((before.0 + after.0) * 0.5 - half.0).length() < 1e-3, "{name}");
                moves += usize::from(before.0 != after.0);
            }
            (0..if kind == Artwork::SHELL { 6 } else { 0 }).for_each(|_| game.step());
        }
        assert!(moves > 0, "{name}");
    }
}

#[test]
fn eight_species_have_eight_colours_and_their_names() {
    let species =
        |index: usize| format!("(name: \"kind{index}\", count: 1, diet: {}),", ["Food", "Prey"][index % 3 / 2]);
    let picture = picture(&written(&format!("Animats(species: [{}])", (0..8).map(species).collect::<String>())), 1.0);
    let furs = [Artwork::RABBIT, Artwork::FOX].into_iter().flat_map(|kind| sprites(&picture, kind));
    let furs: HashSet<_> = furs.map(|(_, tint)| tint.rgba(Theme::Dark)).collect();
    let tags = picture.figures.windows(2).filter_map(|pair| match pair {
        [Figure::Box { fill, .. }, Figure::Text(text)] if text.words.starts_with("kind") => {
            Some(fill.rgba(Theme::Dark))
        }
        _ => None,
    });
    assert_eq!((furs.len(), tags.collect::<HashSet<_>>()), (8, furs));
}

#[test]
fn a_hit_blasts_the_tank_that_lost_health_and_then_clears() {
    let WatchedGame::Tanks(mut tanks) = written(
        r#"Tanks(start: (x: 100, y: 300), enemies: [(script: Turret, x: 300, y: 300)], rules: (reload: 500),
            layers: [Rules(name: "wait", rules: [(when: Below(RayAhead, 1), move: Back)])])"#,
    ) else {
        panic!()
    };
    let blasts = |world: &dyn DrawWorld| sprites(&world.picture(1.0, None), Artwork::BLAST);
    while tanks.history.now.tanks[0].health == 4 {
        assert!(blasts(&*tanks).is_empty() && tanks.history.now.step < 900);
        crate::sim::replay::Watched::step(&mut *tanks);
    }
    assert!(blasts(&*tanks).iter().any(|blast| blast.0 == Point::new(100.0, 300.0)));
    (0..18).for_each(|_| crate::sim::replay::Watched::step(&mut *tanks));
    assert!(blasts(&*tanks).is_empty());
}
