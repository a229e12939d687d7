//! One change, or several that are alike, with its diff.

use serde::Serialize;

use super::Inputs;
use crate::render::budget::Size;
use crate::render::diff;
use crate::render::novelty::Novelty;
use crate::render::outline::{Item, is_in_table, pattern, shown};
use crate::render::phrase::{Phrase, code, prose, text};
use crate::render::snippet::Snippet;
use crate::render::why;
use crate::render::words::{count, number, series};
use crate::report::{Action, Change, Standing};

/// A larger group is named by what its addresses have in common.
const NAMED: usize = 3;

/// The most notes shown of one change.
const NOTES: usize = 5;

/// A heading, with a diff and notes under it.
#[derive(Serialize)]
pub(in crate::render) struct ChangeView {
    pub(in crate::render) name: Phrase,
    /// Set where the entry's section does not name the root.
    pub(in crate::render) root: Option<Phrase>,
    pub(in crate::render) action: &'static str,
    pub(in crate::render) marks: Vec<&'static str>,
    pub(in crate::render) source: Option<Phrase>,
    pub(in crate::render) note: Option<Phrase>,
    pub(in crate::render) diff: Option<Snippet>,
    /// Empty when `name` has them all.
    pub(in crate::render) addresses: Vec<Phrase>,
    /// How many addresses did not fit.
    pub(in crate::render) unlisted: usize,
    pub(super) count: usize,
    novelty: Option<Novelty>,
    blocks: bool,
}

impl Size for ChangeView {
    fn size(&self) -> usize {
        let list = if self.count > NAMED {
            72 + self.addresses.size()
        } else {
            0
        };
        let heading =
            self.name.size() + self.root.size() + self.source.size() + 20 + 14 * self.marks.len();
        heading + self.note.size() + self.diff.size() + list
    }
}

impl ChangeView {
    /// An entry with only a heading.
    pub(super) fn new(action: &'static str, name: Phrase) -> Self {
        Self {
            name,
            root: None,
            action,
            marks: Vec::new(),
            source: None,
            note: None,
            diff: None,
            addresses: Vec::new(),
            unlisted: 0,
            count: 1,
            novelty: None,
            blocks: false,
        }
    }

    pub(super) fn with(
        self,
        root: Option<Phrase>,
        note: Option<Phrase>,
        diff: Option<Snippet>,
    ) -> Self {
        Self {
            root,
            note,
            diff: diff.filter(|diff| !diff.lines().is_empty()),
            ..self
        }
    }

    /// The entry of real changes that are alike. Its addresses are yet to be listed.
    pub(super) fn real(inputs: &Inputs<'_>, group: &[Item<'_>]) -> Self {
        let Item {
            change, novelty, ..
        } = group[0];
        let note = Some(note(group)).filter(|note| !note.is_empty());
        Self {
            marks: change
                .blocks
                .then_some("blocks")
                .into_iter()
                .chain(standing(change))
                .collect(),
            source: inputs.source(change).filter(|_| {
                group
                    .iter()
                    .all(|item| item.change.location == change.location)
            }),
            unlisted: if group.len() > NAMED { group.len() } else { 0 },
            count: group.len(),
            novelty,
            blocks: change.blocks,
            ..Self::new(change.action.word(), name(group)).with(None, note, diff(inputs, group))
        }
    }

    /// About how many lines it takes on a screen.
    pub(super) fn height(&self) -> usize {
        2 + self.diff.as_ref().map_or(0, |diff| diff.lines().len() + 2)
    }
}

/// A group's addresses, or what they have in common.
pub(super) fn name(group: &[Item<'_>]) -> Phrase {
    let first = group[0].change;
    let block = pattern(&first.address);
    let name = match group.len() {
        ..=NAMED => Phrase::new().names(
            &Vec::from_iter(group.iter().map(|item| &item.change.address)),
            NAMED,
        ),
        size if group
            .iter()
            .all(|item| pattern(&item.change.address) == block) =>
        {
            code(block).text(format!(" ×{}", number(size)))
        }
        size => code(&first.address).text(format!(" and {} more", number(size - 1))),
    };
    match &first.deposed {
        Some(key) => name.text(" (deposed ").code(key).text(")"),
        None => name,
    }
}

/// What sets a change apart from what its action alone would say.
pub(super) fn standing(change: &Change) -> impl Iterator<Item = &'static str> + use<> {
    let standing = change.standing.map(|standing| match standing {
        Standing::Allowed => "allowed",
        Standing::Protected => "protected",
        Standing::Approved => "approved",
    });
    standing
        .into_iter()
        .chain(change.in_baseline.then_some("on the base branch too"))
}

fn note(group: &[Item<'_>]) -> Phrase {
    let change = group[0].change;
    let mut parts = Vec::new();
    if let Some(previous) = &change.previous_address {
        parts.push(text("Moved from ").code(previous).text("."));
    }
    if change.imported && change.action != Action::Import {
        parts.push(text("It is imported first."));
    }
    // The table has given the reason of whatever it lists.
    if !is_in_table(change) {
        parts.push(why::reason(change));
        if group
            .iter()
            .all(|item| item.change.follows == change.follows)
        {
            parts.push(why::follows(change));
        }
    }
    if change.action == Action::Replace
        && change
            .actions
            .first()
            .is_some_and(|first| first == "create")
    {
        parts.push(text(
            "The new object is created before the old one is destroyed.",
        ));
    }
    parts.extend(change.notes.iter().take(NOTES).map(|note| prose(note)));
    if change.notes.len() > NOTES {
        parts.push(text(format!(
            "({} left out.)",
            count(change.notes.len() - NOTES, "note")
        )));
    }
    Phrase::join(parts, " ")
}

fn diff(inputs: &Inputs<'_>, group: &[Item<'_>]) -> Option<Snippet> {
    let change = group[0].change;
    let mut differences = shown(change);
    let is_mixed = || {
        group
            .iter()
            .any(|item| item.change.differences != change.differences)
    };
    // What identifies a forgotten object would read as its removal.
    if change.action == Action::Forget || (change.action == Action::Delete && is_mixed()) {
        return None;
    }
    differences.sort_by_key(|difference| (!difference.forces, difference.rule.is_some()));
    let mut snippet = diff::snippet(&differences, inputs.room);
    // Instances that are alike in what is real may differ in their noise.
    let most =
        |of: fn(&Change) -> usize| group.iter().map(|item| of(item.change)).max().unwrap_or(0);
    let noisy = most(|change| change.differences.len() - shown(change).len());
    let folded = [
        (noisy, "noisy attribute"),
        (most(|change| change.computed), "computed attribute"),
    ];
    let folded: Vec<_> = folded
        .into_iter()
        .filter(|(times, _)| *times > 0)
        .map(|(times, noun)| count(times, noun))
        .collect();
    if !folded.is_empty() && (noisy > 0 || !differences.is_empty()) {
        snippet.push(&format!("# {} not shown", series(&folded)));
    }
    Some(snippet)
}
