//! Publishes one review: approvals in, then the status and the comment out.

use std::collections::HashSet;

use super::api::pulls::Pull;
use super::api::statuses::{State, Status};
use super::client::Client;
use super::conversation::{Conversation, Identity};
use super::error::ApiError;
use super::names::{Key, Sha};
use super::sticky::{Memory, Sticky};
use super::subject::Subject;
use super::{approvers, verdict};
use crate::approval::ApprovalPolicy;
use crate::gate;
use crate::render::{self, RenderError, Run, Templates, banner, quote};
use crate::report::Report;

/// A finished review, and what goes with it.
pub(crate) struct Review {
    pub(crate) report: Report,
    pub(crate) templates: Templates,
    pub(crate) run: Run,
    /// Why it may not merge whatever the gate says.
    pub(crate) objection: Option<String>,
    /// It is worth a comment even if the plan is clean.
    pub(crate) has_news: bool,
    /// A closed gate fails the job.
    pub(crate) fails_job: bool,
}

impl Review {
    /// The objection, to stand above the review.
    pub(crate) fn banner(&self) -> Option<String> {
        self.objection.as_deref().map(banner::broken_configuration)
    }

    /// A team's template that fails on this plan must not cost them the review.
    pub(crate) fn markdown(&self, limit: usize) -> Result<String, RenderError> {
        render::markdown(&self.report, &self.templates, &self.run, limit).or_else(|error| {
            let mut run = self.run.clone();
            run.notes.push(format!(
                "The built-in templates stand in for the team's: {}",
                quote(&error.to_string())
            ));
            render::markdown(&self.report, &Templates::new(&[])?, &run, limit)
        })
    }
}

/// Why the comment was not written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CommentError {
    #[error(transparent)]
    Api(#[from] ApiError),
    #[error(transparent)]
    Render(#[from] RenderError),
}

/// Speaks for one key on one subject.
pub(crate) struct Gatekeeper<'a> {
    client: &'a Client,
    subject: &'a Subject,
    key: Key,
    run: Option<u64>,
    identity: Identity,
}

impl<'a> Gatekeeper<'a> {
    pub(crate) fn new(
        client: &'a Client,
        subject: &'a Subject,
        key: Key,
        run: Option<u64>,
    ) -> Self {
        Self {
            client,
            subject,
            key,
            run,
            identity: Identity::default(),
        }
    }

    pub(crate) fn describe_run(&self) -> Run {
        let commit = self.subject.commit();
        Run {
            commit: commit.map(Sha::to_string),
            blob_url: commit.map(|commit| self.client.server.blob_url(commit)),
            run_url: self.run_url(),
            ..Run::default()
        }
    }

    /// Takes back an earlier verdict on the same commit, so that a run which is killed leaves no
    /// stale success, and no failure for an approval to lift. A commit without one is blocked anyway.
    pub(crate) fn withdraw(&self) {
        let Some(commit) = self.subject.gated_commit() else {
            return;
        };
        let context = self.key.context();
        let may_have_verdict = self.client.statuses(commit).map_or(true, |statuses| {
            let latest = statuses
                .iter()
                .find(|status| status.context.to_lowercase() == context.to_lowercase());
            latest.is_some_and(|status| matches!(status.state, State::Success | State::Failure))
        });
        if may_have_verdict
            && let Err(error) =
                self.set_status(commit, State::Pending, "Reviewing the plan".to_owned())
        {
            tracing::debug!("the earlier status stands for now: {error}");
        }
    }

    /// Lifts the blockers that are approved. On an error, none is.
    pub(crate) fn apply_approvals(
        &self,
        report: &mut Report,
        policy: ApprovalPolicy,
    ) -> Result<(), ApiError> {
        if !report.is_blocked() || !report.gate.approvable {
            return Ok(());
        }
        let digests = gate::digests(report);
        let mut approvals = Vec::new();
        for pull in self.subject.approving_pulls(self.client)? {
            let conversation = Conversation::read(self.client, &self.identity, pull.number)?;
            approvals.extend(approvers::collect(
                self.client,
                policy,
                &pull,
                &conversation,
                &digests,
            )?);
        }
        gate::approve(report, &approvals);
        Ok(())
    }

    pub(crate) fn set_verdict(&self, review: &Review) -> Result<(), ApiError> {
        let Some(commit) = self.subject.gated_commit() else {
            return Ok(());
        };
        let (state, description) = match review.objection {
            Some(_) => (
                State::Error,
                "This change breaks plansift's own configuration".to_owned(),
            ),
            None => verdict::of(&review.report),
        };
        self.set_status(commit, state, description)
    }

    /// Also tells `review` what the last push changed.
    pub(crate) fn comment(&self, review: &mut Review) -> Result<(), CommentError> {
        let Subject::Pull { pull, commit } = self.subject else {
            return Ok(());
        };
        let conversation = Conversation::read(self.client, &self.identity, pull.number)?;
        let (id, old) = conversation
            .sticky(&self.key)
            .map(|(id, sticky)| (id, sticky.memory))
            .unzip();
        let is_worth_starting = !review.report.is_clean() || review.has_news;
        if id.is_none() && !is_worth_starting {
            return Ok(());
        }

        let approved = conversation
            .claims()
            .into_iter()
            .map(|(_, fingerprint)| fingerprint)
            .collect();
        let memory = self.remember(review, commit, old.unwrap_or_default(), &approved);
        review.run.previous.clone_from(&memory.previous_keys);
        let mut sticky = Sticky::new(&self.key, memory.fit());
        sticky.review = review.markdown(sticky.room(render::COMMENT_LIMIT))?;
        let body = review
            .banner()
            .map_or_else(|| sticky.body(), |banner| sticky.body_under(&banner));

        if self.is_late(pull, commit)? {
            return Ok(());
        }
        match id.map(|id| self.client.edit_comment(id, &body)) {
            // Someone deleted it meanwhile.
            Some(Err(error)) if error.is_not_found() => Ok(conversation.add(&body)?),
            Some(edited) => Ok(edited?),
            None => Ok(conversation.add(&body)?),
        }
    }

    /// Closes the gate, and marks the last review as out of date. Returns what could not be done.
    pub(crate) fn report_error(&self, message: &str) -> Vec<String> {
        let commit = self
            .subject
            .commit()
            .filter(|_| !matches!(self.subject, Subject::Push(_)));
        let description = "The plan could not be reviewed; see the job's log".to_owned();
        let status =
            commit.and_then(|commit| self.set_status(commit, State::Error, description).err());
        let status = status.map(|error| format!("The commit status was not set: {error}"));
        let comment = self
            .mark_out_of_date(message)
            .err()
            .map(|error| format!("The comment was not updated: {error}"));
        status.into_iter().chain(comment).collect()
    }

    fn mark_out_of_date(&self, message: &str) -> Result<(), ApiError> {
        let Subject::Pull { pull, commit } = self.subject else {
            return Ok(());
        };
        let Some((id, sticky)) =
            Conversation::read(self.client, &self.identity, pull.number)?.sticky(&self.key)
        else {
            return Ok(());
        };
        if self.is_late(pull, commit)? {
            return Ok(());
        }
        let banner = banner::out_of_date(commit.short(), self.run_url().as_deref(), message);
        self.client.edit_comment(id, &sticky.body_under(&banner))
    }

    /// Asked just before writing, since the comment belongs to the newest commit.
    fn is_late(&self, pull: &Pull, commit: &Sha) -> Result<bool, ApiError> {
        let head = self.client.pull(pull.number)?.head.sha;
        if head != *commit {
            tracing::info!(
                "the pull request has moved on to {}, so the comment is left to that run",
                head.short()
            );
        }
        Ok(head != *commit)
    }

    /// An earlier set of blockers is kept only if it was approved while it was current.
    fn remember(
        &self,
        review: &Review,
        commit: &Sha,
        old: Memory,
        approved: &HashSet<String>,
    ) -> Memory {
        let report = &review.report;
        let current = Some(gate::digests(report))
            .filter(|digests| report.gate.approvable && !digests.is_empty());
        let earlier = old
            .verified_sets()
            .filter(|(it, _)| approved.contains(it) && *it != report.gate.fingerprint);
        Memory {
            commit: Some(commit.clone()),
            fingerprint: current.as_ref().map(|_| report.gate.fingerprint.clone()),
            failed_run: self.run.filter(|_| review.fails_job && report.is_blocked()),
            sets: current
                .into_iter()
                .chain(earlier.map(|(_, set)| set.clone()))
                .collect(),
            keys: Some(render::keys(report)),
            previous_keys: if old.commit.as_ref() == Some(commit) {
                old.previous_keys
            } else {
                old.keys
            },
        }
    }

    fn set_status(&self, commit: &Sha, state: State, description: String) -> Result<(), ApiError> {
        let status = Status::new(self.key.context(), state, description, self.run_url());
        self.identity
            .observe(self.client.set_status(commit, &status)?);
        Ok(())
    }

    fn run_url(&self) -> Option<String> {
        self.run.map(|run| self.client.server.run_url(run))
    }
}
