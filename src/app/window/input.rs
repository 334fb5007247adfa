//! Mending the input that `bevy_egui` passes on.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, PrimaryEguiContext};

pub(super) fn plugin(app: &mut App) {
    let systems = (let_egui_rest, keep_modifiers, scroll_in_points);
    app.add_systems(PreUpdate, systems.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
}

/// `bevy_egui` reports the modifier keys in every frame, and any event makes egui ask for another frame.
fn let_egui_rest(mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
}

/// `bevy_egui` gives a key the modifiers that are held when the frame ends, so in a slow frame Ctrl+N arrives as N.
fn keep_modifiers(
    egui: Single<(&mut EguiInput, &mut EguiContext), With<PrimaryEguiContext>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    let (mut input, mut context) = egui.into_inner();
    let command = if context.get_mut().os().is_mac() {
        [KeyCode::SuperLeft, KeyCode::SuperRight]
    } else {
        [KeyCode::ControlLeft, KeyCode::ControlRight]
    };
    input.events.retain(|event| !(matches!(event, egui::Event::Text(_)) && keys.any_just_released(command)));
    for event in &mut input.events {
        if let egui::Event::Key { pressed: true, modifiers, .. } = event {
            modifiers.command |= keys.any_just_released(command);
            modifiers.shift |= keys.any_just_released([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
        }
    }
}

/// A trackpad scrolls in the screen's pixels, which `bevy_egui` passes on as points: twice too far on a Retina screen.
fn scroll_in_points(egui: Single<(&mut EguiInput, &mut EguiContext), With<PrimaryEguiContext>>) {
    let (mut input, mut context) = egui.into_inner();
    for event in &mut input.events {
        if let egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } = event {
            *delta /= context.get_mut().pixels_per_point();
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use egui::MouseWheelUnit::{Line, Point};

    use super::*;

    #[test]
    fn a_trackpad_scrolls_as_far_on_a_retina_screen() {
        let scroll = |unit, y| egui::Event::MouseWheel {
            unit,
            delta: egui::vec2(0.0, y),
            phase: egui::TouchPhase::Move,
            modifiers: default(),
        };
        let (mut world, mut context, mut input) = (World::new(), EguiContext::default(), EguiInput::default());
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point = Some(2.0);
        context.get_mut().begin_pass(input.0.clone());
        input.events = vec![scroll(Point, 40.0), scroll(Line, 1.0)];
        let entity = world.spawn((PrimaryEguiContext, context, input)).id();
        world.run_system_once(scroll_in_points).unwrap();
        assert_eq!(world.get::<EguiInput>(entity).unwrap().events, [scroll(Point, 20.0), scroll(Line, 1.0)]);
    }
}
