//! One change, or several that are alike, with its diff.

use serde::Serialize;

use super::{Fold, Inputs};
use crate::render::address::name;
use crate::render::budget::Size;
use crate::render::markup::Caption;
use crate::render::novelty::Novelty;
use crate::render::outline::{Item, NAMED, group_by, has_foreseen_change, shown};
use crate::render::phrase::{Phrase, code, prose, text};
use crate::render::risk::{self, tier};
use crate::render::snippet::Snippet;
use crate::render::words::{count, number, series};
use crate::render::{diff, edits, statement, why};
use crate::report::{Action, Change, Standing};

/// The most reads shown under one change, and the bytes for the diff of each.
const READS: usize = 6;
const READ_ROOM: usize = 1200;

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
    /// The data sources that are read during apply for its sake.
    pub(in crate::render) reads: Option<Fold<ChangeView>>,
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
        let reads = self
            .reads
            .as_ref()
            .map_or(0, |fold| 100 + fold.items.size());
        heading + self.note.size() + self.diff.size() + reads + list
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
            reads: None,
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
    pub(super) fn real<'a>(inputs: &Inputs<'a>, group: &[Item<'a>]) -> Self {
        let Item {
            root,
            change,
            novelty,
            ..
        } = group[0];
        let edits = edits::sentence(group, inputs.run.blob_url.as_deref());
        let source = inputs.shared_source(group).filter(|_| edits.is_empty());
        let note = Phrase::join([edits, note(inputs, group)], " ");
        let is_ambiguous =
            |item: &Item<'_>| inputs.outline.ambiguous.contains(&*item.change.address);
        let root = inputs
            .root_name(root)
            .filter(|_| group.iter().any(is_ambiguous));
        let marks = [(change.blocks, "blocks"), (change.loses_data, "loses data")];
        let marks = marks
            .into_iter()
            .filter_map(|(is, mark)| is.then_some(mark));
        Self {
            marks: marks.chain(standing(change)).collect(),
            source,
            reads: reads(inputs, group),
            unlisted: if group.len() > NAMED { group.len() } else { 0 },
            count: group.len(),
            novelty,
            blocks: change.blocks,
            ..Self::new(change.action.word(), name_of(group)).with(
                root,
                Some(note).filter(|note| !note.is_empty()),
                diff(group, inputs.room),
            )
        }
    }

    /// About how many lines it takes on a screen.
    pub(super) fn height(&self) -> usize {
        2 + self.diff.as_ref().map_or(0, |diff| diff.lines().len() + 2)
    }
}

/// A small group has no list of addresses, so its name must have them all.
fn name_of(group: &[Item<'_>]) -> Phrase {
    match group.len() {
        2..=NAMED if group[0].accident().is_some() => Phrase::series(
            group
                .iter()
                .map(|item| code(&item.change.address))
                .collect(),
        ),
        _ => name(group),
    }
}

fn reads<'a>(inputs: &Inputs<'a>, group: &[Item<'a>]) -> Option<Fold<ChangeView>> {
    let all = group.iter().flat_map(|item| inputs.outline.origins(item).0);
    let all = group_by(all, |read| read.index);
    let view = |same: &Vec<Item<'_>>| {
        let read = &same[..1];
        let mut view = ChangeView::new("read", name(read));
        view.source = inputs.shared_source(read);
        let edits = edits::sentence(read, inputs.run.blob_url.as_deref());
        let notes = read[0]
            .change
            .notes
            .iter()
            .take(NOTES)
            .map(|note| prose(note));
        let note = Phrase::join([edits].into_iter().chain(notes), " ");
        view.with(
            None,
            Some(note).filter(|note| !note.is_empty()),
            diff(read, READ_ROOM),
        )
    };
    let mut title = format!("It waits for {} during apply", count(all.len(), "read"));
    if all.len() > READS {
        title += &format!(", of which {} fit here", number(READS));
    }
    (!all.is_empty()).then(|| Fold {
        title: Caption(text(title)),
        items: all.iter().take(READS).map(view).collect(),
    })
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

fn note<'a>(inputs: &Inputs<'a>, group: &[Item<'a>]) -> Phrase {
    let change = group[0].change;
    let mut parts = vec![statement::sentences(&shown(change))];
    match (group[0].moved_module(), &change.previous_address) {
        (Some(module), _) => parts.push(
            text("The module moved from ")
                .code(&module.from)
                .text(". Only addresses change; nothing is destroyed."),
        ),
        (None, Some(previous)) => parts.push(text("Moved from ").code(previous).text(".")),
        (None, None) => {}
    }
    if change.imported && change.action != Action::Import {
        parts.push(text("It is imported first."));
    }
    // The table has given the reason of whatever it lists.
    if tier(change).is_none() {
        parts.push(why::reason(change));
        // What made a value unknown is not why a known part of it changes.
        if !has_foreseen_change(change)
            && group
                .iter()
                .all(|item| item.change.follows == change.follows)
        {
            parts.push(why::follows(&inputs.outline.origins(&group[0]).1));
        }
    }
    let creates_first = change
        .actions
        .first()
        .is_some_and(|first| first == "create");
    // Neither a name that is taken nor lost data is helped by the order.
    if change.action == Action::Replace && creates_first && change.name_clash.is_none() {
        parts.push(text(if change.loses_data {
            "The new object is created first, but it does not get the old one's data."
        } else {
            "The new object is created before the old one is destroyed."
        }));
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

fn diff(group: &[Item<'_>], room: usize) -> Option<Snippet> {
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
    differences.sort_by_key(|it| {
        (
            !it.forces,
            risk::remark(change, it).is_none(),
            it.rule.is_some(),
        )
    });
    let mut snippet = diff::with_remarks(&differences, room, &|it| risk::remark(change, it));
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
