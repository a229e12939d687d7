//! Short hashes that name blockers. Approvals are stored as these, so what goes into one must
//! never change.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::report::{Action, Change};

/// Noisy values stay out, so that a digest survives a new plan.
pub(super) fn of_change(root: &str, change: &Change) -> String {
    let mut forcing: Vec<&String> = change.forcing_paths.iter().collect();
    forcing.sort_unstable();
    // A change that destroys nothing blocks for what it sets, by a `protect` entry.
    let is_protected_edit = !matches!(change.action, Action::Replace | Action::Delete);
    let real = change
        .differences
        .iter()
        .filter(|d| d.rule.is_none() && (d.forces || is_protected_edit));
    let values: Vec<_> = real.map(|d| (&d.path, &d.before, &d.after)).collect();
    hash(
        &json!([
            root,
            change.address,
            change.deposed,
            change.action,
            forcing,
            values
        ])
        .to_string(),
    )
}

pub(super) fn of_error(root: &str) -> String {
    hash(&json!([root, "errored"]).to_string())
}

/// The hash of a set of digests, in whatever order they come.
pub(crate) fn fingerprint(digests: &[String]) -> String {
    let mut sorted: Vec<&str> = digests.iter().map(String::as_str).collect();
    sorted.sort_unstable();
    sorted.dedup();
    hash(&json!(sorted).to_string())
}

fn hash(text: &str) -> String {
    Sha256::digest(text)[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
