//! What the page asks of the app between frames.

use std::cell::RefCell;

use crate::app::prelude::*;

thread_local! {
    static INBOX: RefCell<(Vec<Action>, Option<Workers>)> = RefCell::default();
}

pub(super) fn plugin(app: &mut App) {
    INBOX.with_borrow_mut(|inbox| inbox.1 = Some(app.world().resource::<Workers>().clone()));
    let take = |mut actions: ResMut<Actions>| {
        INBOX.with_borrow_mut(|inbox| inbox.0.drain(..).for_each(|action| actions.push(action)));
    };
    app.add_systems(PreUpdate, take.before(AppSystems::Actions));
}

/// Wakes the app, which does the action in its next frame.
pub(super) fn post(action: Action) {
    let workers = INBOX.with_borrow_mut(|(actions, workers)| {
        actions.push(action);
        workers.clone()
    });
    workers.inspect(|workers| workers.wake());
}
