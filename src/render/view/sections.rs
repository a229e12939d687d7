//! The real changes: which of them fit, and the sections that they stand in.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{ChangeView, Inputs};
use crate::render::budget::Budget;
use crate::render::markup::Caption;
use crate::render::outline::{Group, Item, is_in_table, pattern};
use crate::render::phrase::{Phrase, code, text};
use crate::render::words::{breakdown, noun, number, rank};

/// The lines of diffs that stand open. Sections beyond them are folded.
const OPEN_LINES: usize = 120;

/// The addresses that a group lists before anything less important gets room.
const FIRST_ADDRESSES: usize = 3;

/// The entries of one root, or, where there is only one root, of one action.
#[derive(Serialize)]
pub(in crate::render) struct Section {
    /// None where a few changes need no sections.
    pub(in crate::render) title: Option<Caption>,
    folded: bool,
    pub(in crate::render) changes: Vec<ChangeView>,
}

/// The entries that have been given room so far.
pub(super) struct Chosen<'a> {
    inputs: &'a Inputs<'a>,
    waiting: &'a [Group<'a>],
    entries: Vec<(&'a Group<'a>, ChangeView)>,
}

impl<'a> Chosen<'a> {
    pub(super) fn new(inputs: &'a Inputs<'a>) -> Self {
        Self {
            inputs,
            waiting: &inputs.outline.real,
            entries: Vec::new(),
        }
    }

    /// Takes what the table lists, with all its addresses.
    pub(super) fn take_listed(&mut self, budget: &mut Budget) {
        self.take(
            self.waiting
                .iter()
                .take_while(|group| is_in_table(group[0].change))
                .count(),
            budget,
        );
        self.name_all(budget);
    }

    pub(super) fn take_rest(&mut self, budget: &mut Budget) {
        self.take(self.waiting.len(), budget);
    }

    fn take(&mut self, groups: usize, budget: &mut Budget) {
        let (now, later) = self.waiting.split_at(groups);
        self.waiting = later;
        for group in now {
            let entry = budget.take(group.len(), noun(group[0].change.action), || {
                let mut entry = ChangeView::real(self.inputs, group);
                entry.addresses.extend(
                    group
                        .iter()
                        .take(entry.unlisted.min(FIRST_ADDRESSES))
                        .map(|item| code(&item.change.address)),
                );
                entry.unlisted -= entry.addresses.len();
                entry
            });
            self.entries.extend(entry.map(|entry| (group, entry)));
        }
    }

    /// Lists the remaining addresses of each group, while there is room.
    pub(super) fn name_all(&mut self, budget: &mut Budget) {
        for (group, entry) in &mut self.entries {
            let unlisted = &group[group.len() - entry.unlisted..];
            let names: Vec<_> = unlisted
                .iter()
                .map_while(|item| budget.afford(|| code(&item.change.address)))
                .collect();
            entry.unlisted -= names.len();
            entry.addresses.extend(names);
        }
    }

    pub(super) fn into_sections(mut self) -> Vec<Section> {
        let inputs = self.inputs;
        let by_root = inputs.report.plans.len() > 1;
        self.entries.sort_by_cached_key(|(group, _)| {
            let Item { change, index, .. } = group[0];
            (
                !change.blocks,
                rank(change.action),
                pattern(&change.address),
                index,
            )
        });
        let height: usize = self.entries.iter().map(|(_, entry)| entry.height()).sum();
        if !by_root && (height <= OPEN_LINES || self.entries.len() == 1) {
            let changes: Vec<_> = self.entries.into_iter().map(|(_, entry)| entry).collect();
            return Vec::from_iter((!changes.is_empty()).then_some(Section {
                title: None,
                folded: false,
                changes,
            }));
        }

        let place = |group: &Group<'_>| {
            if by_root {
                group[0].root_index
            } else {
                rank(group[0].change.action)
            }
        };
        let mut parts: BTreeMap<usize, (Vec<&Group<'_>>, Vec<ChangeView>)> = BTreeMap::new();
        for group in &inputs.outline.real {
            parts.entry(place(group)).or_default().0.push(group);
        }
        for (group, entry) in self.entries {
            parts.entry(place(group)).or_default().1.push(entry);
        }
        let mut parts: Vec<_> = parts
            .into_values()
            .filter(|(_, entries)| !entries.is_empty())
            .collect();
        parts.sort_by_key(|(groups, _)| !groups[0][0].change.blocks);

        let mut lines = 0;
        let section = |(groups, changes): (Vec<&Group<'_>>, Vec<ChangeView>)| {
            lines += changes.iter().map(ChangeView::height).sum::<usize>();
            Section {
                title: Some(title(inputs, &groups, &changes)),
                folded: lines > OPEN_LINES,
                changes,
            }
        };
        parts.into_iter().map(section).collect()
    }
}

/// "`prod`: 1 replacement, 40 updates (12 shown)".
fn title(inputs: &Inputs<'_>, groups: &[&Group<'_>], entries: &[ChangeView]) -> Caption {
    let all = text(breakdown(
        groups
            .iter()
            .copied()
            .flatten()
            .map(|item| item.change.action),
    ));
    let shown = if entries.len() < groups.len() {
        text(format!(
            " ({} shown)",
            number(entries.iter().map(|entry| entry.count).sum())
        ))
    } else {
        Phrase::new()
    };
    Caption(inputs.about(groups[0][0].root, all.then(shown)))
}
