//! What a reviewer should know before trusting the plan.

use super::Inputs;
use crate::render::budget::Budget;
use crate::render::outline::group_by;
use crate::render::phrase::{Phrase, prose, text};
use crate::render::words::count;
use crate::report::{FailedCheck, Root};

/// How many roots, or messages of one check, a warning spells out.
const NAMED: usize = 5;

pub(super) fn warnings(inputs: &Inputs<'_>, budget: &mut Budget) -> Vec<Phrase> {
    let roots = &inputs.report.plans;
    let names = |keep: fn(&Root) -> bool| {
        roots
            .iter()
            .filter(|root| keep(root))
            .map(|root| &root.name)
            .collect::<Vec<_>>()
    };
    let plan = |names: &[&String]| {
        if roots.len() > 1 {
            text("The plan of ").names(names, NAMED)
        } else {
            text("The plan")
        }
    };
    let mut general: Vec<_> = inputs.run.notes.iter().map(|note| prose(note)).collect();

    let errored = names(|root| root.errored);
    if !errored.is_empty() {
        general.push(
            plan(&errored).text(" stopped at an error, so changes are missing from this review."),
        );
    }
    let partial = names(|root| !root.errored && (root.incomplete || !root.deferred.is_empty()));
    if !partial.is_empty() {
        general.push(
            plan(&partial)
                .text(" ")
                .prose("is partial, through `-target` or deferral. A later plan may show more."),
        );
    }
    let with_outputs = names(|root| !root.outputs.is_empty());
    if roots.len() > 1 && !with_outputs.is_empty() {
        let lead = text("Outputs of ").names(&with_outputs, NAMED);
        general
            .push(lead.text(" change. Roots that read them were planned against the old values."));
    }

    let mut warnings: Vec<_> = general
        .into_iter()
        .filter_map(|warning| budget.take(1, "warning", || warning))
        .collect();
    for root in roots {
        let checks = root.failed_checks.iter();
        warnings.extend(checks.filter_map(|check| {
            budget.take(1, "failed check", || inputs.about(root, failure(check)))
        }));
    }
    warnings
}

fn failure(check: &FailedCheck) -> Phrase {
    let lead = text("The check of ")
        .code(&check.address)
        .text(if check.messages.is_empty() {
            " failed."
        } else {
            " failed:"
        });
    let others = check.messages.len().saturating_sub(NAMED);
    let others = (others > 0).then(|| text(format!("({} left out.)", count(others, "message"))));
    Phrase::join(
        [lead]
            .into_iter()
            .chain(
                check
                    .messages
                    .iter()
                    .take(NAMED)
                    .map(|message| prose(message)),
            )
            .chain(others),
        " ",
    )
}

/// Remarks on the review itself, each once for all the roots that share it.
pub(super) fn notes(inputs: &Inputs<'_>, budget: &mut Budget) -> Vec<Phrase> {
    let roots = &inputs.report.plans;
    let notes = roots
        .iter()
        .flat_map(|root| root.notes.iter().map(move |note| (note, &root.name)));
    let groups = group_by(notes, |(note, _)| *note).into_iter();
    let kept = groups.filter_map(|group| {
        let names: Vec<_> = group
            .iter()
            .map(|(_, name)| name)
            .take_while(|_| roots.len() > 1)
            .collect();
        budget.take(1, "note", || {
            Phrase::join(
                [Phrase::new().names(&names, NAMED), prose(group[0].0)],
                ": ",
            )
        })
    });
    kept.collect()
}

/// Accounts for the drift that Terraform lists and the review does not.
pub(super) fn mirrored_drift(roots: &[Root]) -> Option<Phrase> {
    let objects: usize = roots.iter().map(|root| root.mirrored_drift).sum();
    let (lead, noun) = if roots.iter().all(|root| root.drift.is_empty()) {
        ("Nothing was changed outside Terraform. ", "object")
    } else {
        ("", "more object")
    };
    (objects > 0).then(|| {
        text(format!(
            "{lead}The refresh only caught up with what the last apply did to {}.",
            count(objects, noun)
        ))
    })
}
