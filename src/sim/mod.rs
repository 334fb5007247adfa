//! The two worlds and what trains them. Nothing here knows a file, a clock, a command line or a picture.
//!
//! # Subsumption
//! An agent's brain is a stack of *layers*, each a small controller with one job, such as seeking a flag or avoiding
//! walls. All of them run in every step. A layer that has nothing to react to proposes nothing, and a higher layer
//! that does propose an action *overrules* those below it. No layer plans, and none knows about the others.
//!
//! Both worlds play a step in the same five stages:
//!
//! 1. **Sense:** the agent reads the world.
//! 2. **Propose:** each layer asks for actions, or stays silent.
//! 3. **Arbitrate:** each actuator goes to the highest layer that asked for it and is not inhibited.
//! 4. **Act:** the winning actions are carried out.
//! 5. **Judge:** the step is scored, and the game may end.
//!
//! In [`tank`] the layers are neural networks whose weights [`evolve`], or rules written by hand. In [`animat`] they
//! are [`learners`], and [`gep`] evolves the hierarchy. Either world explains a step with a
//! [`Decision`](subsumption::Decision).
//!
//! # Example
//! A tank with two hand-written layers drives to a flag, past a disc that stands in the middle of the arena.
//!
//! ```
//! use overrule::sim::math::{Seed, Vectors};
//! use overrule::sim::tank::arena::{Arena, Ending, Workspace};
//! use overrule::sim::tank::Evaluator;
//! use overrule::sim::tank::{Condition, Drive, Obstacle, Reflex, Sense, Steer, TankLayer, Task};
//!
//! let steer = |when, way| Reflex { when, turn: Some(way), ..Reflex::default() };
//! let avoid = TankLayer::by_hand("avoid", vec![
//!     steer(Condition::Senses(Sense::RayLeft), Steer::Right),
//!     steer(Condition::Senses(Sense::RayAhead), Steer::Right),
//!     steer(Condition::Senses(Sense::RayRight), Steer::Left),
//! ]);
//! let seek = TankLayer::by_hand("seek", vec![
//!     steer(Condition::Below(Sense::WaypointBearing, 0.0), Steer::Left),
//!     steer(Condition::Above(Sense::WaypointBearing, 0.0), Steer::Right),
//!     Reflex { r#move: Some(Drive::Ahead), ..Reflex::default() },
//! ]);
//! let layers = [avoid, seek]; // From the top down.
//! let task = Task::default().with_obstacles(&[Obstacle::Disc { x: 300.0, y: 300.0, radius: 100.0 }]);
//!
//! // An arena plays many games at once, one in each lane. Watch one, and ask before each step who will win.
//! let (mut arena, lane) = (Arena::new(task.clone().into(), &layers, Vectors::default()), 0);
//! let (mut workspace, mut story) = (Workspace::default(), Vec::new());
//! arena.start(lane, Seed(1), 0);
//! while arena.playing().has(lane) {
//!     story.push(arena.preview(&layers, lane).explain());
//!     arena.step(&mut workspace);
//! }
//! assert!(story.iter().any(|step| step == "avoid overrules seek on turn; seek says ahead, unopposed."));
//! assert_eq!(arena.outcome(lane).ending, Ending::Arrived);
//!
//! // Over many games, the tank arrives more often with its top layer than without.
//! let success = |layers: &[TankLayer]| {
//!     Evaluator::new(task.clone().into(), layers.into(), Vectors::default()).play(Seed(1), 500).success_rate()
//! };
//! assert!(success(&layers) > success(&layers[1..]) + 0.1);
//! ```

pub mod animat;
pub mod evolve;
pub mod gep;
pub mod learners;
pub mod math;
pub mod message;
pub mod network;
pub mod peers;
pub mod replay;
pub mod subsumption;
pub mod tank;
