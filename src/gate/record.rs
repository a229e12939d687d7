//! What a review showed, in a form that is small enough to store in its comment.
//!
//! A record is a list of hashes of the redacted report, so it reveals nothing that the report does
//! not. Records outlive releases: what goes into a hash must never change.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use foldhash::HashSet;
use serde_json::json;

use super::digest::{self, Hash};
use crate::report::{Action, Change, Difference, Report, Verdict};

/// 32 kB, which is half of a comment. A change that is left out counts as not reviewed.
const MOST_CHANGES: usize = 3000;
/// The finer hashes are added only while the record is smaller than this.
const ROOM_FOR_DETAIL: usize = 1000;

/// The changes of one or more reviews.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record(HashSet<Hash>);

impl Record {
    /// The text to store for `report`.
    ///
    /// Each real change has a hash of its real differences. While there is room, each difference of
    /// an object that exists has one too. Those let a change pass when part of it has gone, or when
    /// the run after the merge cannot tell that part of it is noise.
    pub(crate) fn write(report: &Report) -> String {
        let real = report.changes().filter(|(_, change)| needs_review(change));
        let mut hashes: Vec<Hash> = real
            .map(|(root, change)| of_change(&root.name, change))
            .take(MOST_CHANGES)
            .collect();
        let edited = report
            .changes()
            .filter(|(_, change)| matches!(change.action, Action::Update | Action::Replace));
        let details = edited.flat_map(|(root, change)| {
            change
                .differences
                .iter()
                .map(move |difference| hash(&root.name, change, &[difference]))
        });
        hashes.extend(details.take(ROOM_FOR_DETAIL.saturating_sub(hashes.len())));
        hashes.sort_unstable();
        hashes.dedup();
        STANDARD_NO_PAD.encode(hashes.as_flattened())
    }

    /// Takes in a text from [`Record::write`]. One that is damaged adds nothing.
    pub(crate) fn add(&mut self, text: &str) {
        let bytes = STANDARD_NO_PAD.decode(text).unwrap_or_default();
        self.0.extend(bytes.as_chunks().0);
    }

    pub(super) fn has(&self, root: &str, change: &Change) -> bool {
        let real = real_differences(change);
        let is_shown =
            |difference: &&Difference| self.0.contains(&hash(root, change, &[difference]));
        self.0.contains(&of_change(root, change)) || (!real.is_empty() && real.iter().all(is_shown))
    }
}

/// Reading a data source changes nothing.
pub(crate) fn needs_review(change: &Change) -> bool {
    change.verdict == Verdict::Real && change.action != Action::Read
}

pub(super) fn of_change(root: &str, change: &Change) -> Hash {
    hash(root, change, &real_differences(change))
}

fn real_differences(change: &Change) -> Vec<&Difference> {
    change
        .differences
        .iter()
        .filter(|it| it.rule.is_none())
        .collect()
}

fn hash(root: &str, change: &Change, differences: &[&Difference]) -> Hash {
    let sides = |it: &Difference| json!([it.path, it.before, it.after]);
    // Two unknown values read the same, so what is known to go into them counts too.
    let with_foreseen = |it: &&Difference| {
        (
            sides(it),
            it.foreseen.iter().flatten().map(sides).collect::<Vec<_>>(),
        )
    };
    let values: Vec<_> = differences.iter().map(with_foreseen).collect();
    let object = (
        &change.address,
        &change.deposed,
        &change.previous_address,
        change.imported,
    );
    digest::hash(&json!(["reviewed", root, object, change.action, values]))
}
