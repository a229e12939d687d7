//! The table of roots.

use serde::Serialize;

use super::Inputs;
use crate::render::budget::{Budget, Size};
use crate::render::markup::Caption;
use crate::render::outline::is_in_table;
use crate::render::phrase::{Phrase, code, text};
use crate::render::words::{breakdown, count, number};
use crate::report::{Root, Verdict};

/// A longer table is folded.
const OPEN_ROWS: usize = 12;

/// The roots that have something to show, and a count of the others.
#[derive(Serialize)]
pub(in crate::render) struct Table {
    pub(in crate::render) title: Caption,
    folded: bool,
    pub(in crate::render) rows: Vec<Row>,
}

/// How a root stands, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    Failed,
    Blocked,
    Destroys,
    Changes,
    Noise,
}

/// One root.
#[derive(Serialize)]
pub(in crate::render) struct Row {
    pub(in crate::render) name: Phrase,
    pub(in crate::render) state: &'static str,
    pub(in crate::render) changes: Phrase,
    pub(in crate::render) noise: usize,
}

impl Size for Row {
    fn size(&self) -> usize {
        self.name.size() + self.changes.size() + 30
    }
}

pub(super) fn table(inputs: &Inputs<'_>, budget: &mut Budget) -> Option<Table> {
    let all = &inputs.report.plans;
    let mut roots: Vec<_> = all
        .iter()
        .filter(|root| !root.is_clean())
        .map(|root| (state(root), root))
        .collect();
    if all.len() < 2 || roots.is_empty() {
        return None;
    }
    roots.sort_by_key(|(state, _)| *state);
    let blocked = roots
        .iter()
        .filter(|(state, _)| *state <= State::Blocked)
        .count();
    let parts = [
        (blocked, "blocked"),
        (roots.len() - blocked, "that may merge"),
        (all.len() - roots.len(), "with no changes"),
    ];
    let parts: Vec<_> = parts
        .iter()
        .filter(|(times, _)| *times > 0)
        .map(|(times, what)| format!("{} {what}", number(*times)))
        .collect();
    Some(Table {
        title: Caption(text(format!(
            "{}: {}",
            count(all.len(), "root"),
            parts.join(", ")
        ))),
        folded: roots.len() > OPEN_ROWS,
        rows: roots
            .iter()
            .filter_map(|(state, root)| budget.take(1, "root", || row(*state, root)))
            .collect(),
    })
}

fn state(root: &Root) -> State {
    if root.errored {
        State::Failed
    } else if root.changes.iter().any(|change| change.blocks) {
        State::Blocked
    } else if root.changes.iter().any(is_in_table) {
        State::Destroys
    } else if what_is_real(root).is_empty() {
        State::Noise
    } else {
        State::Changes
    }
}

/// "2 updates, 1 output".
fn what_is_real(root: &Root) -> String {
    let real = root
        .changes
        .iter()
        .filter(|change| change.verdict == Verdict::Real);
    let others = [
        (root.outputs.len(), "output"),
        (root.invocations.len(), "invoked action"),
        (root.deferred.len(), "deferred change"),
        (root.failed_checks.len(), "failed check"),
    ];
    let mut parts = vec![breakdown(real.map(|change| change.action))];
    parts.extend(
        others
            .into_iter()
            .filter(|(times, _)| *times > 0)
            .map(|(times, noun)| count(times, noun)),
    );
    parts.extend((root.incomplete && !root.errored).then(|| "partial plan".to_owned()));
    parts.retain(|part| !part.is_empty());
    parts.join(", ")
}

fn row(state: State, root: &Root) -> Row {
    let real = what_is_real(root);
    Row {
        name: code(&root.name),
        state: match state {
            State::Failed => "failed",
            State::Blocked => "blocked",
            State::Destroys => "destroys",
            State::Changes | State::Noise => "may merge",
        },
        changes: text(if real.is_empty() { "none" } else { &real }),
        noise: root
            .changes
            .iter()
            .filter(|change| change.verdict == Verdict::Noise)
            .count(),
    }
}
