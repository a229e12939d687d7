//! The top of a review: whether it may merge, and what to do next.

use serde::Serialize;

use super::Inputs;
use crate::render::inert::head;
use crate::render::outline::{group_by, is_in_table};
use crate::render::phrase::{Phrase, prose, text};
use crate::render::words::{breakdown, count, number, participle, series, tally};
use crate::report::{self, Action, Change, Report, Root, Standing};

/// The state of the gate, and whether to look twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::render) enum Status {
    Blocked,
    Approved,
    /// Not blocked, but something is destroyed, a check fails or the plan is partial.
    Warning,
    Passed,
}

/// The answer to "can it merge, and what next".
#[derive(Serialize)]
pub(in crate::render) struct Verdict {
    pub(in crate::render) status: Status,
    pub(in crate::render) headline: Phrase,
    pub(in crate::render) summary: Option<Phrase>,
    pub(in crate::render) replaced_by_noise: Option<Phrase>,
    pub(in crate::render) since_last_push: Option<Phrase>,
    pub(in crate::render) next_steps: Vec<Phrase>,
    real: usize,
    noise: usize,
    blocking: usize,
}

pub(super) fn verdict(inputs: &Inputs<'_>, has_fixes: bool, has_renames: bool) -> Verdict {
    let report = inputs.report;
    let blockers = changes(report, |change| change.blocks);
    let (status, headline) = headline(report, &blockers);
    let mut next_steps = Vec::new();
    if report.gate.blocked {
        next_steps.extend(remedies(report, &blockers, has_fixes, has_renames));
        next_steps.extend(overrides(report, blockers.len(), !next_steps.is_empty()));
    }
    if !report.gate.approved_by.is_empty() {
        let lead = if report.gate.blocked {
            "The changes marked as approved were accepted by "
        } else {
            "Approved by "
        };
        next_steps.push(text(lead).names(&report.gate.approved_by, 10).text("."));
    }
    Verdict {
        status,
        headline: text(headline),
        summary: Some(summary(inputs)).filter(|summary| !summary.is_empty()),
        replaced_by_noise: replaced_by_noise(report),
        since_last_push: inputs.outline.since_last_push.clone(),
        next_steps,
        real: report.real(),
        noise: report.noise(),
        blocking: blockers.len(),
    }
}

fn changes(report: &Report, keep: impl Fn(&Change) -> bool) -> Vec<&Change> {
    report
        .changes()
        .map(|(_, change)| change)
        .filter(|change| keep(change))
        .collect()
}

fn all_in_baseline(blockers: &[&Change]) -> bool {
    !blockers.is_empty() && blockers.iter().all(|change| change.in_baseline)
}

/// "2 resources would be replaced and 1 deleted".
fn fate(changes: &[&Change]) -> String {
    let tally = tally(changes.iter().map(|change| change.action));
    let parts = tally
        .into_iter()
        .enumerate()
        .map(|(index, (action, times))| match index {
            0 => format!(
                "{} would be {}",
                count(times, "resource"),
                participle(action)
            ),
            _ => format!("{} {}", number(times), participle(action)),
        });
    series(&parts.collect::<Vec<_>>())
}

fn headline(report: &Report, blockers: &[&Change]) -> (Status, String) {
    if report.gate.blocked {
        return (
            Status::Blocked,
            format!("Blocked: {}", obstacle(report, blockers)),
        );
    }
    let listed = changes(report, is_in_table);
    if listed
        .iter()
        .any(|change| change.standing == Some(Standing::Approved))
    {
        return (Status::Approved, format!("Approved: {}", fate(&listed)));
    }
    if !listed.is_empty() {
        return (Status::Warning, format!("May merge, but {}", fate(&listed)));
    }
    let total = |size: fn(&Root) -> usize| report.plans.iter().map(size).sum::<usize>();
    let failed = total(|root| root.failed_checks.len());
    if failed > 0 {
        return (
            Status::Warning,
            format!("May merge, but {} failed", count(failed, "check")),
        );
    }
    if report
        .plans
        .iter()
        .any(|root| root.incomplete || !root.deferred.is_empty())
    {
        return (Status::Warning, "May merge, but the plan is partial".into());
    }
    let (invocations, outputs) = (
        total(|root| root.invocations.len()),
        total(|root| root.outputs.len()),
    );
    let headline = match (report.real(), report.noise()) {
        _ if report.plans.is_empty() => "No root is affected".into(),
        (1.., _) => "May merge: no destructive edits".into(),
        _ if invocations > 0 => format!(
            "May merge: {} would be invoked",
            count(invocations, "action")
        ),
        (_, 1..) if outputs > 0 => "May merge: only noise and outputs change".into(),
        (_, 1..) => "May merge: only noise".into(),
        _ if outputs > 0 => "May merge: only outputs change".into(),
        _ => "No changes".into(),
    };
    (Status::Passed, headline)
}

fn obstacle(report: &Report, blockers: &[&Change]) -> String {
    let unknown = blockers
        .iter()
        .filter(|change| change.action == Action::Unknown)
        .count();
    match report.plans.iter().filter(|root| root.errored).count() {
        1 if report.plans.len() == 1 => "the plan failed".into(),
        errored @ 1.. => format!("{} failed", count(errored, "plan")),
        0 if unknown > 0 => format!("{} that plansift does not know", count(unknown, "action")),
        0 if all_in_baseline(blockers) => {
            let (what, them) = (
                breakdown(blockers.iter().map(|change| change.action)),
                if blockers.len() == 1 { "it" } else { "them" },
            );
            format!("the base branch already plans {what}, and merging still applies {them}")
        }
        0 => fate(blockers),
    }
}

/// "3 real changes (…) and 14 noisy in 2 of 9 roots at `4f1c9ab`".
fn summary(inputs: &Inputs<'_>) -> Phrase {
    let report = inputs.report;
    let real = changes(report, |change| change.verdict == report::Verdict::Real);
    let noisy = count(report.noise(), "noisy change");
    let counts = match (real.len(), report.noise()) {
        (0, 0) => Phrase::new(),
        (0, _) => Phrase::new()
            .strong("No real changes")
            .text(format!(", {noisy}")),
        (_, noise) => Phrase::new()
            .strong(count(real.len(), "real change"))
            .text(format!(
                " ({})",
                breakdown(real.iter().map(|change| change.action))
            ))
            .text(if noise > 0 {
                format!(", {noisy}")
            } else {
                String::new()
            }),
    };
    let changed = report.plans.iter().filter(|root| !root.is_clean()).count();
    let mut place = Vec::new();
    match report.plans.len() {
        0 | 1 => {}
        all if changed == 0 || changed == all => {
            place.push(text(format!("in {}", count(all, "root"))))
        }
        all => place.push(text(format!(
            "in {} of {}",
            number(changed),
            count(all, "root")
        ))),
    }
    place.extend(
        inputs
            .run
            .commit
            .iter()
            .map(|commit| text("at ").code(head(commit, 7))),
    );
    let subject = if counts.is_empty() && !place.is_empty() {
        text("No resource changes")
    } else {
        counts
    };
    Phrase::join([subject, Phrase::join(place, " ")], ", ")
}

/// Names the noisy replacements that the gate lets through, one of each type, so that many files
/// cannot hide one cluster.
fn replaced_by_noise(report: &Report) -> Option<Phrase> {
    let replaced = changes(report, |change| {
        change.action == Action::Replace && !is_in_table(change)
    });
    let types = group_by(replaced, |change| &change.resource_type);
    let firsts = types.iter().map(|changes| &changes[0].address);
    let names: Vec<_> = firsts
        .chain(
            types
                .iter()
                .flat_map(|changes| &changes[1..])
                .map(|change| &change.address),
        )
        .collect();
    (!names.is_empty()).then(|| {
        text("Noise replaces ")
            .names(&names, types.len().clamp(2, 6))
            .text(".")
    })
}

/// The ways to make the block go away.
fn remedies(
    report: &Report,
    blockers: &[&Change],
    has_fixes: bool,
    has_renames: bool,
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
    if has_renames {
        steps.push(
            Phrase::new()
                .strong("If this is a rename")
                .text(", add the ")
                .code("moved")
                .text(" block below to keep the object."),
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
        steps.extend(crate::render::approvers::steps(report, &lead));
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
