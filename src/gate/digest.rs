//! Short hashes that name blockers. Approvals are stored as these, so what goes into one must
//! never change.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::policy::destroys;
use super::record;
use crate::report::{Change, Difference};

pub(super) type Hash = [u8; 8];

/// Noisy values stay out, so that a digest survives a new plan. The exception is a value that loses
/// data: an approval of 30 days' retention must not cover one day, whatever a rule says of it.
pub(super) fn of_change(root: &str, change: &Change) -> String {
    let mut forcing: Vec<&String> = change.forcing_paths.iter().collect();
    forcing.sort_unstable();
    let counts = |difference: &&Difference| {
        if destroys(change) {
            difference.rule.is_none() && difference.forces
        } else {
            // A change that destroys nothing blocks for what it sets.
            let mut lost = change.losses.iter().flat_map(|loss| &loss.paths);
            difference.rule.is_none() || lost.any(|path| lie_in_line(path, &difference.path))
        }
    };
    let values: Vec<_> = change
        .differences
        .iter()
        .filter(counts)
        .map(|d| match d.compared.as_deref() {
            Some([before, after]) => (&d.path, before, after),
            None => (&d.path, &d.before, &d.after),
        })
        .collect();
    hex(hash(&json!([
        root,
        change.address,
        change.deposed,
        change.action,
        forcing,
        values
    ])))
}

/// Whether two paths are the same, or one holds the other.
fn lie_in_line(a: &str, b: &str) -> bool {
    let rest = a.strip_prefix(b).or_else(|| b.strip_prefix(a));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

/// This covers every real value, where [`of_change`] may cover only those that force a replacement.
/// So an approval from before the merge does not lift it.
pub(super) fn of_unreviewed(root: &str, change: &Change) -> String {
    let parts = [
        of_change(root, change),
        hex(record::of_change(root, change)),
    ];
    hex(hash(&json!(["unreviewed", parts])))
}

pub(super) fn of_error(root: &str) -> String {
    hex(hash(&json!([root, "errored"])))
}

/// The hash of a set of digests, in whatever order they come.
pub(crate) fn fingerprint(digests: &[String]) -> String {
    let mut sorted: Vec<&str> = digests.iter().map(String::as_str).collect();
    sorted.sort_unstable();
    sorted.dedup();
    hex(hash(&json!(sorted)))
}

pub(super) fn hash(value: &Value) -> Hash {
    let digest = Sha256::digest(value.to_string());
    std::array::from_fn(|index| digest[index])
}

fn hex(hash: Hash) -> String {
    format!("{:016x}", u64::from_be_bytes(hash))
}
