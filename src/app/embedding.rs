//! In a slide or a course page, only the world, the hierarchy and the play controls are shown.

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let is_embedded = |settings: Res<Settings>| settings.is_embedded;
    app.configure_sets(Panels, (Area::Toolbar, Area::LessonBar, Area::Title).run_if(not(is_embedded)))
        .add_systems(Update, hide_the_rest.run_if(is_embedded).in_set(AppSystems::Show));
}

/// A scene or a lesson's step may have asked for other panels.
fn hide_the_rest(mut shown: ResMut<Shown>) {
    shown.set_lower(None);
    shown.insert(Panel::Hierarchy);
}
