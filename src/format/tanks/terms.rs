//! What a scene's own fitness and success may be.

use crate::format::text::{FieldError, ensure, ensure_within};
use crate::sim::tank::{Goal, Task, Terms};

pub fn check(task: &Task) -> Result<(), FieldError> {
    for (field, terms, most) in [("fitness", task.fitness, 1000.0), ("success", task.success, 1.0)] {
        let Some(terms) = terms else { continue };
        for (name, value) in Terms::NAMES.into_iter().zip(terms.values()) {
            ensure_within(name, value, 0.0..=most).map_err(|error| error.inside(field))?;
            if let Some(lack) = lack(task, name).filter(|_| value > 0.0) {
                return Err(
                    FieldError::new(name, format_args!("`{name}` would always be 0, with no {lack}")).inside(field)
                );
            }
        }
        let cause = format_args!("`{field}` needs one of `{}` above 0", Terms::NAMES.join("`, `"));
        ensure(terms != Terms::default(), field, cause)?;
    }
    Ok(())
}

/// What a term measures, if the task has none of it.
fn lack(task: &Task, term: &str) -> Option<&'static str> {
    match term {
        "goal" | "time" if task.goal == Goal::Roam => Some("goal"),
        "arrival" | "nearness" if task.goal.course().0 == 0 => Some("waypoint"),
        "damage" if task.enemies.is_empty() => Some("enemy"),
        _ => None,
    }
}
