//! What the JSON report says that a change could cost. In its prose, backticks mark code.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Data that a change destroys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Loss {
    /// The id of the entry that found it.
    pub(crate) rule: String,
    /// A sentence, such as "Events older than 30 days."
    pub(crate) what: String,
    /// Sentences on the safety net that the old values give, or on its absence.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) safety: Vec<String>,
    /// For a loss in place: how the paths of the differences that cause it start.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) paths: Vec<String>,
}

/// One edit of the code's structure that lies behind several changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Refactoring {
    pub(crate) kind: RefactoringKind,
    /// The module's old address, or that of the counted block without an index.
    pub(crate) from: String,
    /// The module's new address.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) to: Option<String>,
    /// The addresses of the changes that it covers.
    #[serde(default)]
    pub(crate) changes: Vec<String>,
    /// What was meant to happen, and what would.
    #[serde(default)]
    pub(crate) summary: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) advice: Option<String>,
    /// The `moved` blocks that go with the advice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) hcl: Option<String>,
}

/// What was done to the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RefactoringKind {
    /// An element left a list under `count`, and those after it changed their indexes.
    ShiftedList,
    /// A module has a new name and no `moved` block.
    RenamedModule,
    /// A module has a new name and a `moved` block.
    MovedModule,
}
