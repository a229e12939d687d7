//! What blocks, and the fingerprint that an approval names.

mod digest;
mod policy;

use std::collections::{BTreeSet, HashMap};

pub(crate) use digest::fingerprint;
pub(crate) use policy::{BlockOn, Policy, Preset, Selector};

use crate::report::{Action, FORMAT_VERSION, Gate, Report, Root, Standing};

/// One person's word on a set of blockers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Approval {
    pub(crate) login: String,
    pub(crate) digests: Vec<String>,
}

/// Works the gate out afresh: whatever a merged report said about it is dropped.
pub(crate) fn decide(mut roots: Vec<Root>, policy: &Policy) -> Report {
    roots.sort_by(|a, b| a.name.cmp(&b.name));
    for root in &mut roots {
        for change in &mut root.changes {
            (change.blocks, change.standing) = policy.rule_on(&root.name, change);
            change.digest = change.blocks.then(|| digest::of_change(&root.name, change));
        }
    }
    let mut report = Report {
        format_version: FORMAT_VERSION,
        gate: Gate::default(),
        plans: roots,
    };
    let is_errored = report.plans.iter().any(|root| root.errored);
    let blockers = || report.changes().filter(|(_, change)| change.blocks);
    let blocked = is_errored || blockers().next().is_some();
    let approvable = !is_errored && blockers().all(|(_, change)| change.action != Action::Unknown);
    let would_pass = |preset: &Preset| {
        let selectors = preset.selectors();
        blockers().all(|(root, change)| {
            change.standing.is_none() && Selector::any(&selectors, &root.name, change)
        })
    };
    let preset_hint = Preset::ALL
        .into_iter()
        .filter(|_| blocked && approvable)
        .find(would_pass)
        .map(|preset| preset.name().to_owned());
    report.gate = Gate {
        blocked,
        fingerprint: fingerprint(&digests(&report)),
        approvable,
        approved_by: Vec::new(),
        preset_hint,
    };
    report
}

/// The sorted digests behind the fingerprint. An errored plan has one too, so that it never shares
/// a fingerprint with a plan that could be approved.
pub(crate) fn digests(report: &Report) -> Vec<String> {
    let errors = report
        .plans
        .iter()
        .filter(|root| root.errored)
        .map(|root| digest::of_error(&root.name));
    let digests: BTreeSet<String> = report
        .changes()
        .filter_map(|(_, change)| change.digest.clone())
        .chain(errors)
        .collect();
    digests.into_iter().collect()
}

/// Lifts each blocker that an approval covers. The fingerprint stays as it is.
pub(crate) fn approve(report: &mut Report, approvals: &[Approval]) {
    if !report.gate.approvable {
        return;
    }
    let mut approver: HashMap<&str, &str> = HashMap::new();
    for approval in approvals.iter().rev() {
        approver.extend(
            approval
                .digests
                .iter()
                .map(|digest| (digest.as_str(), approval.login.as_str())),
        );
    }
    let mut logins: BTreeSet<String> = std::mem::take(&mut report.gate.approved_by)
        .into_iter()
        .collect();
    for change in report
        .plans
        .iter_mut()
        .flat_map(|root| &mut root.changes)
        .filter(|change| change.blocks)
    {
        if let Some(login) = change
            .digest
            .as_deref()
            .and_then(|digest| approver.get(digest))
        {
            (change.blocks, change.standing) = (false, Some(Standing::Approved));
            logins.insert((*login).to_owned());
        }
    }
    report.gate.approved_by = logins.into_iter().collect();
    report.gate.blocked = report
        .plans
        .iter()
        .flat_map(|root| &root.changes)
        .any(|change| change.blocks);
    if !report.gate.blocked {
        report.gate.preset_hint = None;
    }
}
