//! What to do about a block: the remedies first, then the ways to merge all the same.

use super::renames::{RENAMED, Rename, SHIFTED};
use super::verdict::all_in_baseline;
use crate::render::approvers;
use crate::render::phrase::{Phrase, prose, text};
use crate::report::{Action, Change, Report};

pub(super) fn next_steps(
    report: &Report,
    blockers: &[&Change],
    has_fixes: bool,
    renames: &[Rename],
) -> Vec<Phrase> {
    let mut steps = Vec::new();
    if report.gate.blocked {
        steps.extend(remedies(report, blockers, has_fixes, renames));
        steps.extend(overrides(report, blockers.len(), !steps.is_empty()));
    }
    let passes_unasked = |it: &Change| it.loses_data && !it.blocks && it.standing.is_none();
    if !report.gate.blocked && report.changes().any(|(_, it)| passes_unasked(it)) {
        steps.push(prose(
            "This loss does not block, since `block-on` lacks `data-loss`. Add that word to make such changes wait for an approval.",
        ));
    }
    if !report.gate.approved_by.is_empty() {
        let lead = if report.gate.blocked {
            "The changes marked as approved were accepted by "
        } else {
            "Approved by "
        };
        steps.push(text(lead).names(&report.gate.approved_by, 10).text("."));
    }
    steps
}

/// The ways to make the block go away.
fn remedies(
    report: &Report,
    blockers: &[&Change],
    has_fixes: bool,
    renames: &[Rename],
) -> Vec<Phrase> {
    let mut steps = Vec::new();
    if report.plans.iter().any(|root| root.errored) {
        steps.push(prose(
            "Fix the error that `plan` printed, and push again. A failed plan cannot be approved.",
        ));
    }
    if blockers
        .iter()
        .any(|change| change.action == Action::Unknown)
    {
        steps.push(prose(
            "Upgrade plansift. An action that it does not know cannot be approved.",
        ));
    }
    if has_fixes {
        steps.push(
            Phrase::new()
                .strong("Use the fix below")
                .text(" to stop the replacement that noise forces."),
        );
    }
    let is_offered = |title| renames.iter().any(|rename| rename.title == title);
    if is_offered(SHIFTED) {
        let lead = Phrase::new().strong("More would be destroyed than was removed from the list.");
        steps.push(lead.text(" The advice below keeps the rest."));
    }
    if is_offered(RENAMED) {
        let lead = Phrase::new().strong(RENAMED);
        steps.push(
            lead.text(", add the ")
                .code("moved")
                .text(" block below, and nothing that it covers is destroyed."),
        );
    }
    if all_in_baseline(blockers) && steps.is_empty() {
        let lead = Phrase::new().strong("Apply or revert this on the base branch first");
        steps.push(lead.text(", then plan again."));
    }
    steps
}

/// The ways to merge in spite of the block.
fn overrides(report: &Report, blockers: usize, has_remedy: bool) -> Vec<Phrase> {
    let gate = &report.gate;
    let mut steps = Vec::new();
    let this = if blockers == 1 { "this" } else { "these" };
    if gate.approvable {
        let lead = format!(
            "To accept {this}{}",
            if has_remedy { " as planned" } else { "" }
        );
        steps.extend(approvers::steps(report, &lead));
    }
    if let Some(preset) = &gate.preset_hint {
        let hint = text("If such changes are routine, let them pass: add ")
            .code(format!("presets: [{preset}]"));
        steps.push(
            hint.text(" to ")
                .code(".github/plansift.yml")
                .text(" on the base branch."),
        );
    }
    steps
}
