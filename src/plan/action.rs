//! What a change does, and the reason that Terraform gives.

use serde::Deserialize;

/// What applying does to one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Action {
    NoOp,
    Create,
    Read,
    Update,
    /// A delete and a create, in either order.
    Replace,
    Delete,
    /// Dropped from the state, not destroyed.
    Forget,
    /// A new object is created and the old one forgotten, in either order.
    CreateAndForget,
    /// An import with no other change.
    Import,
    /// A move with no other change.
    Move,
    /// OpenTofu opens an ephemeral resource.
    Open,
    /// An action list that we do not know. It always blocks.
    #[serde(other)]
    Unknown,
}

impl Action {
    pub(super) fn from_list(actions: &[impl AsRef<str>]) -> Self {
        let actions: Vec<&str> = actions.iter().map(AsRef::as_ref).collect();
        match actions[..] {
            ["no-op"] => Self::NoOp,
            ["create"] => Self::Create,
            ["read"] => Self::Read,
            ["update"] => Self::Update,
            ["delete", "create"] | ["create", "delete"] => Self::Replace,
            ["delete"] => Self::Delete,
            ["forget"] => Self::Forget,
            ["create", "forget"] | ["forget", "create"] => Self::CreateAndForget,
            ["open"] => Self::Open,
            _ => Self::Unknown,
        }
    }
}

/// The plan's `action_reason`. The list is open-ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    ReplaceBecauseCannotUpdate,
    ReplaceBecauseTainted,
    ReplaceByRequest,
    ReplaceByTriggers,
    DeleteBecauseNoResourceConfig,
    DeleteBecauseCountIndex,
    DeleteBecauseEachKey,
    DeleteBecauseNoModule,
    DeleteBecauseNoMoveTarget,
    DeleteBecauseWrongRepetition,
    DeleteBecauseEnabledFalse,
    ReadBecauseDependencyPending,
    ReadBecauseConfigUnknown,
    ReadBecauseCheckNested,
    #[serde(other)]
    Other,
}
