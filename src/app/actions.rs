//! What the user has asked for. It is done at the start of the next frame, so no panel sees half of a change.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::background::Workers;
use super::schedule::AppSystems;
use crate::format::text::Problem;

/// How an action ended. A problem is shown to the user.
pub type Attempt = Result<(), Problem>;

/// Something that went wrong, in words for the user.
#[derive(Message)]
pub struct Notice(pub String);

/// A system and its input, kept until the time comes to run it.
pub struct Action(Box<dyn FnOnce(&mut Commands) + Send + Sync>);

#[derive(Default, Resource)]
pub struct Actions(VecDeque<Action>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Actions>()
        .add_message::<Notice>()
        .add_systems(PreUpdate, run_next.in_set(AppSystems::Actions))
        .add_systems(Last, (|workers: Res<Workers>| workers.wake()).run_if(|it: Res<Actions>| !it.0.is_empty()));
}

impl Action {
    pub fn new<I, M: 'static>(
        system: impl IntoSystem<I, Attempt, M> + Send + Sync + 'static,
        input: I::Inner<'static>,
    ) -> Self
    where
        I: SystemInput<Inner<'static>: Send + Sync> + Send + 'static,
    {
        Self(Box::new(move |commands| commands.run_system_cached_with(system.pipe(report), input)))
    }

    /// For something that needs nothing of the app's.
    pub fn call(function: impl FnOnce() -> Attempt + Send + Sync + 'static) -> Self {
        Self(Box::new(|commands| commands.run_system_cached_with(report, function())))
    }

    pub fn nothing() -> Self {
        Self::call(|| Ok(()))
    }
}

impl Actions {
    pub fn push(&mut self, action: Action) {
        self.0.push_back(action);
    }

    pub fn run<I, M: 'static>(
        &mut self,
        system: impl IntoSystem<I, Attempt, M> + Send + Sync + 'static,
        input: I::Inner<'static>,
    ) where
        I: SystemInput<Inner<'static>: Send + Sync> + Send + 'static,
    {
        self.push(Action::new(system, input));
    }
}

/// An action may ask for others, which are done in the same frame.
fn run_next(mut actions: ResMut<Actions>, mut commands: Commands) {
    if let Some(action) = actions.0.pop_front() {
        action.0(&mut commands);
        commands.run_system_cached(run_next);
    }
}

fn report(In(attempt): In<Attempt>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(attempt.err().map(|problem| Notice(problem.to_string())));
}
