//! Verdicts. Each kind of evidence adds its claims to a change's [`Case`], and [`weigh`] turns the
//! case into a [`Judgement`]. Nothing else decides, and nothing alters a verdict afterwards.

mod baseline;
mod cascade;
mod case;
mod compare;
mod configured;
mod edits;
mod explainer;
mod judgement;
mod mechanisms;
mod memory;
mod plan_index;
mod weigh;

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use baseline::Baseline;
use cascade::Cascade;
use case::{Case, Claim, Evidence, Objection};
use edits::PullRequest;
pub(crate) use judgement::{Confidence, Explanation, Finding, Judgement, Status, Verdict};
use memory::Remembered;
pub(crate) use memory::may_hide_edit;
use plan_index::PlanIndex;
use weigh::weigh;

use crate::memory::Recall;
use crate::plan::Plan;
use crate::rules::RuleSet;
use crate::source::{BaseFiles, Source};

/// What is known of a root, beside its plan and the rules.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inputs<'a> {
    pub(crate) source: Option<&'a Source>,
    /// The source as it was before the pull request.
    pub(crate) base_source: Option<&'a BaseFiles<'a>>,
    /// The base branch's plan.
    pub(crate) baseline: Option<&'a Plan>,
    /// What came back after the last apply.
    pub(crate) memory: Option<&'a Recall<'a>>,
}

/// One judgement for each of the plan's changes, in their order.
pub(crate) fn classify(plan: &Plan, rules: &RuleSet, inputs: Inputs<'_>) -> Vec<Judgement> {
    let baseline = inputs.baseline.map(|base| Baseline::new(plan, base));
    let edits = (inputs.source.zip(inputs.base_source))
        .map(|(head, base)| PullRequest::new(plan, head, base));
    let memory = inputs.memory.map(|recall| Remembered::new(plan, recall));
    let mut evidence: Vec<&dyn Evidence> = Vec::new();
    evidence.extend(edits.as_ref().map(|it| it as &dyn Evidence));
    evidence.extend(baseline.as_ref().map(|it| it as &dyn Evidence));
    evidence.extend(memory.as_ref().map(|it| it as &dyn Evidence));

    // First the claims that need no other change's verdict.
    let index = PlanIndex::new(plan);
    let mut cases: Vec<Case<'_>> = plan
        .changes
        .par_iter()
        .map(|change| compare::with_rules(change, &index, rules))
        .collect();
    for case in &mut cases {
        evidence.iter().for_each(|kind| kind.explain(case));
    }

    // An unknown value is noise only if its causes are, so causes are judged first.
    let mut cascade = Cascade::trace(plan, rules, inputs.source, &mut cases);
    let mut judgements = vec![Judgement::default(); cases.len()];
    for (position, mut case) in cascade.causes_first(cases) {
        cascade.add_claims(position, &mut case, &judgements);
        evidence.iter().for_each(|kind| kind.object(&mut case));
        judgements[position] = cascade.annotate(position, weigh(case));
    }

    if let Some(baseline) = &baseline {
        baseline.mark_pending(&mut judgements);
    }
    judgements
}
