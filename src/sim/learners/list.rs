//! The list of learners, as enums: a call costs a jump, and a copy needs no box.

/// Makes `LearnerKind`, `Engine` and `Memory`, each with a variant for every learner.
macro_rules! list {
    ($($(#[$doc:meta])* $kind:ident($type:ty) = $name:literal,)*) => {
        /// The algorithms that a [`Learner`] can run.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename = "Kind")]
        pub enum LearnerKind { $($(#[$doc])* $kind),* }

        impl LearnerKind {
            /// Every kind, in the order in which menus and tables list them.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name),* }
            }
        }

        #[derive(Serialize, Deserialize)]
        enum Memory { $($kind(<$type as LearningAlgorithm>::Memory)),* }

        impl Memory {
            fn kind(&self) -> LearnerKind {
                match self { $(Self::$kind(_) => LearnerKind::$kind),* }
            }
        }

        #[derive(Clone, Debug)]
        enum Engine { $($kind($type)),* }

        impl Engine {
            fn new(kind: LearnerKind, task: Dimensions, settings: &mut LearnerSettings, random: &mut Random) -> Self {
                match kind { $(LearnerKind::$kind => Self::$kind(LearningAlgorithm::new(task, settings, random))),* }
            }
            fn kind(&self) -> LearnerKind {
                match self { $(Self::$kind(_) => LearnerKind::$kind),* }
            }
            fn values(&self, input: Input) -> Values {
                match self { $(Self::$kind(it) => it.values(input)),* }
            }
            fn explore(&self, input: Input, random: &mut Random) -> Option<ActionIndex> {
                match self { $(Self::$kind(it) => it.explore(input, random)),* }
            }
            fn learn(&mut self, experience: &Experience, random: &mut Random) {
                match self { $(Self::$kind(it) => it.learn(experience, random)),* }
            }
            fn rule_summaries(&self) -> Vec<RuleSummary> {
                match self { $(Self::$kind(it) => it.rule_summaries()),* }
            }
            fn refill(&mut self, count: usize, random: &mut Random) {
                match self { $(Self::$kind(it) => it.refill(count, random)),* }
            }
            fn save(&self) -> Memory {
                match self { $(Self::$kind(it) => Memory::$kind(it.save())),* }
            }
            fn swap(&mut self, other: &mut Self, action: ActionIndex) {
                match (self, other) {
                    $((Self::$kind(it), Self::$kind(other)) => it.swap(other, action),)*
                    _ => unreachable!("kinds are compared first"),
                }
            }
            fn restore(&mut self, memory: Memory) -> Result<(), String> {
                match (self, memory) {
                    $((Self::$kind(it), Memory::$kind(memory)) => it.restore(memory),)*
                    _ => unreachable!("the engine is made for the memory's kind"),
                }
            }
        }
    };
}
pub(super) use list;
