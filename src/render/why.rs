//! Why a change happens, in a line.

use std::hash::Hash;

use super::diff::{brief, is_unknown};
use super::phrase::{Phrase, code, prose, text};
use super::words::number;
use crate::report::{Action, Change, Difference, Kind, Reason, Verdict};

/// How many attributes or addresses a line names before it counts the rest.
const NAMED: usize = 2;

/// Why `change` happens, as plain text.
pub(crate) fn why(change: &Change) -> String {
    let why = explain(change, std::iter::empty());
    if change.verdict == Verdict::Noise && !change.forcing_paths.is_empty() {
        return why
            .text(" Forced by noise in ")
            .names(&change.forcing_paths, NAMED)
            .text(".")
            .plain();
    }
    why.plain()
}

/// Why `change` happens, in words that also hold for `others` with the same [`gist`].
pub(super) fn explain<'a>(
    change: &Change,
    mut others: impl Iterator<Item = &'a Change> + Clone,
) -> Phrase {
    if change.verdict == Verdict::Noise {
        return unasked(change);
    }
    let values = others
        .clone()
        .all(|other| decisive(other).eq(decisive(change)));
    let follows = others
        .all(|other| other.follows == change.follows)
        .then(|| follows(change));
    // Where no value shows an edit, a note may say what the source shows.
    let is_opaque = change.action == Action::Replace
        && decisive(change).all(|difference| is_unknown(&difference.after));
    let note = change
        .notes
        .first()
        .filter(|_| is_opaque)
        .map(|note| prose(note));
    let why = Phrase::join(
        [reason(change), attributes(change, values)]
            .into_iter()
            .chain(note.or(follows)),
        " ",
    );
    if why.is_empty() {
        text("The plan gives no reason.")
    } else {
        why
    }
}

/// The real differences that force a replacement, or all those of an update.
fn decisive(change: &Change) -> impl Iterator<Item = &Difference> {
    let real = change
        .differences
        .iter()
        .filter(|difference| difference.rule.is_none());
    real.filter(|difference| difference.forces || change.action == Action::Update)
}

/// What [`explain`] says of a change's attributes when it leaves their values out.
pub(super) fn gist(change: &Change) -> impl Hash + Eq {
    let places = decisive(change).map(|difference| {
        (
            &difference.path,
            difference.kind,
            is_unknown(&difference.after),
        )
    });
    (
        places.collect::<Vec<_>>(),
        &change.forcing_paths,
        change
            .causes
            .first()
            .filter(|_| change.verdict == Verdict::Noise),
    )
}

fn unasked(change: &Change) -> Phrase {
    let effect = if change.action == Action::Replace {
        "destroys"
    } else {
        "touches"
    };
    text(format!(
        "Nobody asked for this, but applying it {effect} the object."
    ))
}

/// What Terraform says beyond the attributes; often nothing.
pub(super) fn reason(change: &Change) -> Phrase {
    if let Some(new) = &change.renamed_to {
        return text("It looks renamed to ").code(new).text(".");
    }
    prose(match (change.action, change.reason) {
        (Action::Unknown, _) => {
            return text("plansift does not know the action ")
                .code(change.actions.join(", "))
                .text(".");
        }
        (Action::Forget, _) => "It leaves the state, and is not destroyed.",
        (Action::CreateAndForget, _) => "The old object leaves the state, and is not destroyed.",
        _ if change.deposed.is_some() => "It is left over from a replacement that did not finish.",
        (_, Some(Reason::ReplaceBecauseTainted)) => "It is tainted.",
        (_, Some(Reason::ReplaceByRequest)) => "The plan was made with `-replace`.",
        (_, Some(Reason::ReplaceByTriggers)) => "Its `replace_triggered_by` fired.",
        (_, Some(Reason::DeleteBecauseNoResourceConfig)) => {
            "Its block is gone from the configuration."
        }
        (_, Some(Reason::DeleteBecauseCountIndex)) => "Its index is beyond `count`.",
        (_, Some(Reason::DeleteBecauseEachKey)) => "Its key is gone from `for_each`.",
        (_, Some(Reason::DeleteBecauseNoModule)) => "Its module is gone from the configuration.",
        (_, Some(Reason::DeleteBecauseNoMoveTarget)) => {
            "It was moved to an address that has no block."
        }
        (_, Some(Reason::DeleteBecauseWrongRepetition)) => {
            "Its block changed its use of `count` or `for_each`."
        }
        (_, Some(Reason::DeleteBecauseEnabledFalse)) => "Its `enabled` is false.",
        (_, Some(Reason::ReadBecauseDependencyPending)) => {
            "It is read during apply, since a dependency changes."
        }
        (_, Some(Reason::ReadBecauseConfigUnknown)) => {
            "It is read during apply, since an argument is unknown."
        }
        _ => "",
    })
}

pub(super) fn follows(change: &Change) -> Phrase {
    if change.follows.is_empty() {
        return Phrase::new();
    }
    text("It follows from ")
        .names(&change.follows, NAMED)
        .text(".")
}

fn attributes(change: &Change, values: bool) -> Phrase {
    let mut real = decisive(change);
    let named: Vec<_> = real
        .by_ref()
        .take(NAMED)
        .map(|difference| attribute(difference, values))
        .collect();
    if named.is_empty() {
        if change.forcing_paths.is_empty() {
            return Phrase::new();
        }
        let is_noise = change
            .differences
            .iter()
            .any(|difference| difference.forces);
        let lead = if is_noise {
            "Forced by noise in "
        } else {
            "Forced by "
        };
        return text(lead).names(&change.forcing_paths, NAMED).text(".");
    }
    let named = Phrase::join(named, ", ");
    match real.count() {
        0 => named.text("."),
        others => named.text(format!(", and {} more.", number(others))),
    }
}

fn attribute(difference: &Difference, values: bool) -> Phrase {
    let path = code(&difference.path);
    let (before, after) = (
        brief(&difference.before).filter(|_| values),
        brief(&difference.after).filter(|_| values),
    );
    match (difference.kind, before, after) {
        _ if is_unknown(&difference.after) => path.text(" is unknown until apply"),
        (Kind::Changed, Some(before), Some(after)) if before != after => {
            path.text(": ").code(before).text(" → ").code(after)
        }
        (Kind::Added, _, Some(after)) => path.text(" is set to ").code(after),
        (Kind::Added, ..) => path.text(" is added"),
        (Kind::Removed, ..) => path.text(" is removed"),
        (Kind::Reordered, ..) => path.text(" is reordered"),
        (Kind::Changed, ..) => path.text(" changes"),
    }
}
