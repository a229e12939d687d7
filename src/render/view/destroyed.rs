//! The table of what would be destroyed, and why.

use serde::Serialize;

use super::change::{name, standing};
use super::{Fold, Inputs};
use crate::render::budget::{Budget, Size};
use crate::render::markup::Caption;
use crate::render::novelty::Novelty;
use crate::render::outline::{Group, Item};
use crate::render::phrase::{Phrase, prose, text};
use crate::render::why::explain;
use crate::render::words::{breakdown, number};
use crate::report::{Action, Standing, Verdict};

/// Code does not wrap in a table. Past this many characters side by side, GitHub scrolls the
/// reason out of sight.
const TABLE_WIDTH: usize = 84;
const LEAST_WHY_WIDTH: usize = 40;

/// One object, or the instances of one block.
#[derive(Serialize)]
pub(in crate::render) struct Row {
    pub(in crate::render) name: Phrase,
    pub(in crate::render) root: Option<Phrase>,
    pub(in crate::render) action: Action,
    pub(in crate::render) marks: Vec<&'static str>,
    pub(in crate::render) why: Phrase,
    pub(in crate::render) source: Option<Phrase>,
    novelty: Option<Novelty>,
    blocks: bool,
    count: usize,
    /// The table is too wide for the reason to stand beside the name.
    stacked: bool,
}

impl Size for Row {
    fn size(&self) -> usize {
        self.name.size()
            + self.root.size()
            + self.why.size()
            + self.source.size()
            + 24
            + 12 * self.marks.len()
    }
}

pub(super) fn rows(inputs: &Inputs<'_>, groups: &[Group<'_>], budget: &mut Budget) -> Vec<Row> {
    let mut rows: Vec<_> = groups
        .iter()
        .filter_map(|group| budget.afford(|| row(inputs, group)))
        .collect();
    let widest = |cell: fn(&Row) -> &Phrase| {
        rows.iter()
            .map(|row| cell(row).widest_code())
            .max()
            .unwrap_or(0)
    };
    let stacked =
        widest(|row| &row.name) + widest(|row| &row.why).max(LEAST_WHY_WIDTH) > TABLE_WIDTH;
    rows.iter_mut().for_each(|row| row.stacked = stacked);
    rows
}

/// The rows beyond the first screen.
pub(super) fn fold(
    inputs: &Inputs<'_>,
    groups: &[Group<'_>],
    budget: &mut Budget,
) -> Option<Fold<Row>> {
    if groups.is_empty() {
        return None;
    }
    let items = rows(inputs, groups, budget);
    let actions = groups.iter().flatten().map(|item| item.change.action);
    let mut title = text(format!("And {}", breakdown(actions)));
    if items.len() < groups.len() {
        let listed: usize = items.iter().map(|row| row.count).sum();
        title = title.text(format!(", of which {} fit here", number(listed)));
    }
    Some(Fold {
        title: Caption(title),
        items,
    })
}

fn row(inputs: &Inputs<'_>, group: &Group<'_>) -> Row {
    let Item {
        root,
        change,
        novelty,
        ..
    } = group[0];
    let mut why = vec![explain(change, group[1..].iter().map(|item| item.change))];
    let mut marks = Vec::new();
    if change.verdict == Verdict::Noise {
        marks.push("noise");
        why.extend(
            root.causes
                .iter()
                .find(|cause| change.causes.first() == Some(&cause.rule))
                .map(|cause| prose(&cause.why)),
        );
    }
    marks.extend(standing(change));
    if !change.blocks && change.standing.is_none() && inputs.report.gate.blocked {
        marks.push("does not block");
    }
    if change.standing == Some(Standing::Protected) {
        why.push(prose("The configuration's `protect` covers it."));
    }
    Row {
        name: name(group),
        root: inputs.root_name(root),
        action: change.action,
        marks,
        why: Phrase::join(why, " "),
        source: inputs.source(change),
        novelty,
        blocks: change.blocks,
        count: group.len(),
        stacked: false,
    }
}
