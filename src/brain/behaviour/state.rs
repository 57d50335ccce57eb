//! What a guard can be doing.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::brain::names::named_enum;

named_enum! {
    /// What a state counts as in the metrics.
    #[derive(serde::Deserialize)]
    pub enum Role as "role" {
        /// Going about its business.
        Calm = "calm",
        /// Showing that it has noticed something, which is the player's warning.
        Wary = "wary",
        /// After the target.
        Chasing = "chasing",
    }
}

named_enum! {
    /// What the guard's body does in a state.
    #[non_exhaustive]
    #[derive(serde::Deserialize)]
    pub enum Action as "action" {
        /// Walk to the next stop of the route.
        Patrol = "patrol",
        /// Stand, sweeping the gaze from side to side.
        Sweep = "sweep",
        /// Turn to the last known position, then walk there.
        Investigate = "investigate",
        /// Run to the target, or to its last known position.
        Chase = "chase",
        /// Strike the target.
        Attack = "attack",
        /// Walk from place to place around the last known position.
        Search = "search",
        /// Stand still, looking the same way.
        Stand = "stand",
        /// Walk to a random place near the route, whatever the level's `patrol` says.
        Wander = "wander",
        /// Stand, turning to the last known position.
        Watch = "watch",
        /// Watch, and call out.
        CallOut = "call_out",
    }
}

impl Action {
    /// What it counts as unless its state says otherwise.
    pub fn role(self) -> Role {
        match self {
            Self::Patrol | Self::Sweep | Self::Stand | Self::Wander => Role::Calm,
            Self::Investigate | Self::Search | Self::Watch | Self::CallOut => Role::Wary,
            Self::Chase | Self::Attack => Role::Chasing,
        }
    }

    /// Whether it goes anywhere, and so can arrive or fail.
    pub fn moves(self) -> bool {
        matches!(self, Self::Patrol | Self::Wander | Self::Investigate | Self::Chase | Self::Search)
    }
}

/// A state of a machine, or a leaf of a tree.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct State {
    /// What conditions, transitions and replays call it.
    pub name: String,
    pub action: Action,
    /// What that counts as.
    pub role: Role,
}

impl State {
    /// A state that is named after its action, and has that action's usual role.
    pub fn new(action: Action) -> Self {
        Self { name: action.name().to_owned(), action, role: action.role() }
    }

    /// The same state under another name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Its keys in a file, without those that go without saying.
    pub(super) fn write_keys<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        if self.name != self.action.name() {
            map.serialize_entry("name", &self.name)?;
        }
        map.serialize_entry("do", &self.action)?;
        if self.role != self.action.role() {
            map.serialize_entry("role", &self.role)?;
        }
        Ok(())
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == Self::new(self.action) {
            return self.action.serialize(serializer);
        }
        let mut map = serializer.serialize_map(None)?;
        self.write_keys(&mut map)?;
        map.end()
    }
}
