//! The worlds as entities.

use bevy::prelude::*;
use egui::Key;

use super::{Window, built_in};
use crate::app::actions::Action;
use crate::app::opening;
use crate::app::playback::Playback;
use crate::app::replay::Agent;
use crate::draw::Figure;
use crate::draw::world;

impl Window {
    /// Where the sprites are, with y pointing down as in a picture, from back to front.
    fn sprites(&mut self) -> Vec<[f32; 2]> {
        self.0.step();
        let mut query = self.world().query_filtered::<(&Transform, &ChildOf), With<Sprite>>();
        let world = self.world();
        let depth =
            |(it, plane): (&Transform, &ChildOf)| it.translation + world.get::<Transform>(plane.0).unwrap().translation;
        let mut places: Vec<_> = query.iter(world).map(depth).collect();
        places.sort_by(|a, b| a.z.total_cmp(&b.z));
        places.into_iter().map(|at| [at.x, -at.y]).collect()
    }

    /// The middle and the width of what each camera sees.
    fn cameras(&mut self) -> Vec<(Vec2, f32)> {
        let mut query = self.world().query::<(&Camera, &Projection, &Transform)>();
        let seen =
            query.iter(self.world()).filter(|it| it.0.is_active).map(|(_, projection, transform)| match projection {
                Projection::Orthographic(OrthographicProjection {
                    scaling_mode: bevy::camera::ScalingMode::Fixed { width, .. },
                    ..
                }) => (transform.translation.truncate() * Vec2::new(1.0, -1.0), *width),
                _ => panic!("the camera was never aimed"),
            });
        seen.collect()
    }
}

#[test]
fn the_sprites_are_those_of_the_exported_picture_in_its_order() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("waypoint"), runs.path());
    for name in ["meadow", "race", "food-path", "gauntlet"] {
        window.act(Action::new(opening::open, built_in(name)));
        window.0.run_steps(10);
        window.press(Key::Space);
        let figures = world::picture(window.live().watched(), 1.0).figures.into_iter();
        let exported = figures
            .filter_map(|it| if let Figure::Sprite { centre, .. } = it { Some([centre.x, centre.y]) } else { None });
        assert_eq!(window.sprites(), exported.collect::<Vec<_>>(), "{name}");
        window.press(Key::Space);
    }
}

#[test]
fn a_slow_game_moves_in_every_frame() {
    let runs = tempfile::tempdir().unwrap();
    for (name, speed) in [("waypoint", 0.03), ("meadow", 0.3)] {
        let mut window = Window::open(built_in(name), runs.path());
        window.0.run_steps(5);
        window.world().resource_mut::<Playback>().transport.speed = speed;
        let (first, mut frames) = (window.live().steps(), Vec::from_iter((0..12).map(|_| window.sprites())));
        frames.dedup();
        assert!(frames.len() == 12 && window.live().steps() <= first + 3, "{name}");
    }
}

#[test]
fn the_camera_zooms_and_pans_and_a_wall_has_one_for_each_game() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), runs.path());
    window.press(Key::Space);
    let [(centre, width)] = window.cameras()[..] else { panic!() };
    assert!(centre.distance(Vec2::splat(300.0)) < 2.0 && (600.0..610.0).contains(&width));

    let middle = window.at(300.0, 300.0);
    window.0.hover_at(middle);
    window.0.step();
    window.0.event(egui::Event::Zoom(4.0));
    window.0.run_steps(3);
    window.drag(middle, window.at(330.0, 280.0));
    let [(centre, width)] = window.cameras()[..] else { panic!() };
    assert!(centre.distance(Vec2::new(270.0, 320.0)) < 2.0 && width < 200.0, "{centre} {width}");

    window.press(Key::F6);
    assert_eq!(window.cameras().len(), 16);
}

#[test]
fn a_worlds_agents_leave_with_its_mode() {
    let runs = tempfile::tempdir().unwrap();
    let mut window = Window::open(built_in("gauntlet"), runs.path());
    for (name, agents) in [("meadow", 12), ("woods1", 0), ("waypoint", 1)] {
        window.act(Action::new(opening::open, built_in(name)));
        assert_eq!(window.world().query::<&Agent>().iter(window.world()).count(), agents, "{name}");
    }
}
