//! The pull request's edits as evidence. An edit overturns every explanation of the attribute that
//! it feeds, and never explains anything.

use std::cell::RefCell;

use super::weigh::strongest;
use super::{Case, Claim, Evidence, Objection, Status};
use crate::plan::{Action, Plan};
use crate::source::{BaseFiles, Edit, Edits, Source};

/// What the pull request edited in one root.
pub(super) struct PullRequest<'a>(RefCell<Edits<'a>>);

impl<'a> PullRequest<'a> {
    pub(super) fn new(plan: &'a Plan, source: &'a Source, base: &'a BaseFiles<'a>) -> Self {
        Self(RefCell::new(Edits::new(plan, source, base)))
    }
}

fn objection(edit: Edit) -> Claim {
    Claim::Objection(Objection::Edit(edit))
}

impl Evidence for PullRequest<'_> {
    fn object(&self, case: &mut Case<'_>) {
        let change = case.change;
        let is_explained = matches!(strongest(case.claims()), Some(Claim::Explanation(_)));
        let has_old_block = change.previous_address.is_none() && change.importing.is_none();
        let is_comparable =
            is_explained || matches!(change.action, Action::Update | Action::Replace);
        if !has_old_block || !is_comparable {
            return;
        }
        let mut all = self.0.borrow_mut();
        let mut edits = all.of(change);

        if let Some(edit) = edits.of_all().cloned() {
            case.claim(objection(edit));
            case.claim_each(|point| {
                let is_explained = matches!(point.status(), Status::Explained(_));
                is_explained.then_some(Claim::Objection(Objection::WithoutNote))
            });
            return;
        }
        case.claim_each(|point| edits.at(&point.difference.path).map(objection));
        for edit in edits.beside_attributes() {
            case.claim(objection(edit));
        }
        if !case.points().iter().any(|point| point.status().is_real())
            && let Some(edit) = edits.behind_arguments()
        {
            case.claim(objection(Edit {
                paths: Vec::new(),
                ..edit
            }));
        }
    }
}
