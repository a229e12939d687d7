//! Which changes go together, and in what order of importance.

use std::collections::HashMap;
use std::hash::Hash;

use super::novelty::{LastPush, Novelty};
use super::phrase::Phrase;
use super::why;
use super::words::rank;
use crate::report::{Action, Change, Difference, Report, Root, Standing, Verdict};

/// The rows that the first screen has for what would be destroyed. With more, instances share rows.
pub(super) const FIRST_ROWS: usize = 8;

/// A change and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub(super) root: &'a Root,
    /// The root's place in the report.
    pub(super) root_index: usize,
    /// The change's place in its root.
    pub(super) index: usize,
    pub(super) change: &'a Change,
    pub(super) novelty: Option<Novelty>,
}

/// Changes of one root that are shown as one. Never empty.
pub(super) type Group<'a> = Vec<Item<'a>>;

/// A report's changes, arranged once for however many views it takes to fit a limit.
pub(super) struct Outline<'a> {
    pub(super) report: &'a Report,
    /// What would be destroyed, and whatever else the gate stops; blockers first.
    pub(super) destroyed: Vec<Group<'a>>,
    /// The real changes, with the one to shed first at the end.
    pub(super) real: Vec<Group<'a>>,
    /// The changes that each rule explains, wholly or in part.
    pub(super) causes: Vec<(&'a str, Vec<Item<'a>>)>,
    pub(super) since_last_push: Option<Phrase>,
}

impl<'a> Outline<'a> {
    pub(super) fn new(report: &'a Report, previous: Option<&[String]>) -> Self {
        let last_push = previous.map(LastPush::new);
        let mut items = Vec::new();
        for (root_index, root) in report.plans.iter().enumerate() {
            items.extend(root.changes.iter().enumerate().map(|(index, change)| {
                let novelty = last_push
                    .as_ref()
                    .and_then(|push| push.novelty(root, change));
                Item {
                    root,
                    root_index,
                    index,
                    change,
                    novelty,
                }
            }));
        }
        let real: Vec<_> = items
            .iter()
            .copied()
            .filter(|item| item.change.verdict == Verdict::Real)
            .collect();
        let novelties: Vec<_> = real.iter().map(|item| item.novelty).collect();
        Self {
            report,
            destroyed: destroyed(&items),
            real: entries(real),
            causes: causes(&items),
            since_last_push: last_push.and_then(|push| push.sentence(&novelties)),
        }
    }
}

/// `items` with equal keys together, in the order in which each key first occurs.
pub(super) fn group_by<T, K: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(item);
    }
    groups
}

/// `address` with `[*]` for each instance key.
pub(super) fn pattern(address: &str) -> String {
    let mut pattern = String::with_capacity(address.len());
    let mut chars = address.chars();
    while let Some(c) = chars.next() {
        pattern.push(c);
        if c != '[' {
            continue;
        }
        let mut is_quoted = false;
        while let Some(c) = chars.next() {
            match c {
                '"' => is_quoted = !is_quoted,
                '\\' => _ = chars.next(),
                ']' if !is_quoted => break,
                _ => {}
            }
        }
        pattern.push_str("*]");
    }
    pattern
}

/// Whether a change belongs on the first screen.
pub(super) fn is_in_table(change: &Change) -> bool {
    let destroys = matches!(change.action, Action::Replace | Action::Delete);
    let is_gated = change.blocks
        || matches!(
            change.standing,
            Some(Standing::Approved | Standing::Protected)
        );
    is_gated
        || (destroys
            && (change.verdict == Verdict::Real || change.standing == Some(Standing::Allowed)))
}

/// The differences that a real change shows: the real ones, and noise if that alone forces a replacement.
pub(super) fn shown(change: &Change) -> Vec<&Difference> {
    let all = || change.differences.iter();
    let is_really_forced = all().any(|difference| difference.forces && difference.rule.is_none());
    all()
        .filter(|difference| difference.rule.is_none() || (difference.forces && !is_really_forced))
        .collect()
}

/// All that a row or an entry says of a change, but for its address and its differences.
fn kind<'a>(item: &Item<'a>) -> impl Hash + Eq + use<'a> {
    let change = item.change;
    let gate = (
        change.blocks,
        change.standing,
        change.in_baseline,
        change.verdict,
    );
    let identity = (
        &change.deposed,
        &change.previous_address,
        &change.renamed_to,
        change.imported,
    );
    (
        item.root_index,
        item.novelty,
        &change.actions,
        change.action,
        change.reason,
        &change.notes,
        gate,
        identity,
    )
}

fn destroyed<'a>(items: &[Item<'a>]) -> Vec<Group<'a>> {
    let listed: Vec<_> = items
        .iter()
        .copied()
        .filter(|item| is_in_table(item.change))
        .collect();
    let mut rows = if listed.len() <= FIRST_ROWS {
        listed.into_iter().map(|item| vec![item]).collect()
    } else {
        group_by(listed, |item| {
            (
                kind(item),
                pattern(&item.change.address),
                why::gist(item.change),
            )
        })
    };
    rows.sort_by_key(|row| {
        let Item {
            change, novelty, ..
        } = row[0];
        (
            !change.blocks,
            change.in_baseline,
            novelty.is_none(),
            change.verdict == Verdict::Noise,
            rank(change.action),
        )
    });
    rows
}

fn entries(real: Vec<Item<'_>>) -> Vec<Group<'_>> {
    let many_deletions = real
        .iter()
        .filter(|item| item.change.action == Action::Delete)
        .count()
        > FIRST_ROWS;
    let groups = group_by(real, |item| {
        let change = item.change;
        // A deletion's differences only identify the object, so no two are alike.
        let differences = if many_deletions && change.action == Action::Delete {
            Vec::new()
        } else {
            shown(change)
        };
        // One edit, such as a default tag, may update resources of many blocks alike.
        let is_edit = change.action == Action::Update && !change.blocks && !differences.is_empty();
        (
            kind(item),
            (!is_edit).then(|| pattern(&change.address)),
            differences,
        )
    });
    // Blocks take turns, and so do roots, so that a rare change is not shed for a common one.
    let (mut of_block, mut of_root) = (HashMap::new(), HashMap::new());
    let next = |count: &mut usize| std::mem::replace(count, *count + 1);
    let mut ranked: Vec<_> = groups
        .into_iter()
        .map(|group| {
            let Item {
                change,
                root_index,
                novelty,
                ..
            } = group[0];
            let round = next(
                of_block
                    .entry((root_index, change.action, pattern(&change.address)))
                    .or_default(),
            );
            let turn = next(
                of_root
                    .entry((root_index, change.action, round))
                    .or_default(),
            );
            (
                (
                    !change.blocks,
                    rank(change.action),
                    round,
                    novelty.is_none(),
                    turn,
                ),
                group,
            )
        })
        .collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, group)| group).collect()
}

fn causes<'a>(items: &[Item<'a>]) -> Vec<(&'a str, Vec<Item<'a>>)> {
    let pairs = items.iter().flat_map(|item| {
        item.change
            .causes
            .iter()
            .map(move |rule| (rule.as_str(), *item))
    });
    let groups = group_by(pairs, |(rule, _)| *rule).into_iter();
    groups
        .map(|group| {
            (
                group[0].0,
                group.into_iter().map(|(_, item)| item).collect(),
            )
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::pattern;

    #[test]
    fn a_pattern_hides_keys_whatever_they_hold() {
        assert_eq!(
            pattern(r#"module.a["x]\"[y"].b.c[12]"#),
            "module.a[*].b.c[*]"
        );
        assert_eq!(pattern("b.c"), "b.c");
    }
}
