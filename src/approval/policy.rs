//! The `approval` key of the configuration.

use schemars::JsonSchema;
use serde::Deserialize;

/// Who may approve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ApprovalPolicy {
    /// The access that anyone needs. By default `write`.
    pub(crate) permission: Access,
    /// The access that the pull request's author needs as well. By default `admin`.
    pub(crate) author: Access,
}

impl Default for ApprovalPolicy {
    fn default() -> Self {
        Self {
            permission: Access::Write,
            author: Access::Admin,
        }
    }
}

/// The access that an approval takes, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Access {
    Write,
    Admin,
    Never,
}
