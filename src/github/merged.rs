//! The run after the merge: which pull requests it applies, what their reviews showed, and telling
//! them when it stops.

use foldhash::HashSet;

use super::api::pulls::Pull;
use super::concurrent::each;
use super::error::ApiError;
use super::gatekeeper::{CommentError, Gatekeeper, Review};
use super::sticky::{Memory, Sticky};
use super::subject::Subject;
use crate::gate::{self, Record};
use crate::render::{self, quote, stopped};

/// A push of many merges tells only the pull requests with the highest numbers.
const MAX_TOLD: usize = 5;

/// The pull requests whose approvals and reviews count for a run.
pub(super) struct Pulls {
    /// Those that the run was started for.
    own: Vec<Pull>,
    /// Those of earlier pushes that were never applied.
    unapplied: Vec<Pull>,
}

impl Pulls {
    pub(super) fn all(&self) -> impl Iterator<Item = &Pull> {
        self.own.iter().chain(&self.unapplied)
    }
}

impl Subject {
    pub(crate) fn is_merged(&self) -> bool {
        matches!(self, Self::Push(_)) || self.pull().is_some_and(Pull::is_merged)
    }
}

impl Gatekeeper<'_> {
    pub(super) fn pulls(&self) -> Result<&Pulls, ApiError> {
        let found = self.pulls.get_or_init(|| {
            let own = self.subject.approving_pulls(self.client)?;
            let mut unapplied = self.unapplied_pulls().unwrap_or_else(|error| {
                tracing::warn!("only the pull requests of this push count, not those of cancelled runs: {error}");
                Vec::new()
            });
            let mut seen: HashSet<u64> = own.iter().map(|pull| pull.number).collect();
            unapplied.retain(|pull| seen.insert(pull.number));
            Ok(Pulls { own, unapplied })
        });
        found.as_ref().map_err(Clone::clone)
    }

    fn unapplied_pulls(&self) -> Result<Vec<Pull>, ApiError> {
        let (Subject::Push(push), Some(job)) = (self.subject, self.job) else {
            return Ok(Vec::new());
        };
        let Some(branch) = push.branch() else {
            return Ok(Vec::new());
        };
        let commits = self.client.unapplied_commits(job.run, branch)?;
        let mut pulls = Vec::new();
        for found in each(&commits, |commit| self.client.pulls_with(commit)) {
            pulls.extend(
                found?
                    .into_iter()
                    .filter(|pull| pull.is_merged() && pull.targets(Some(branch))),
            );
        }
        Ok(pulls)
    }

    /// `pull`'s reviews, under any key, that are as they were written for its last commit.
    pub(super) fn sealed_reviews(&self, pull: &Pull) -> Result<Vec<Sticky>, ApiError> {
        let conversation = self.conversation(pull.number)?;
        let statuses = self.client.statuses(&pull.head.sha)?;
        let stickies = conversation.stickies().map(|(_, sticky)| sticky);
        Ok(stickies
            .filter(|sticky| sticky.memory.sealed.is_sealed_by(&statuses))
            .collect())
    }

    /// Blocks what the reviews did not show. One that cannot be read showed nothing.
    pub(super) fn stop_unreviewed(&self, review: &mut Review, policy: &gate::Policy) {
        if !review
            .report
            .changes()
            .any(|(_, change)| gate::needs_review(change))
        {
            return;
        }
        let (mut record, mut doubts) = (Record::default(), Vec::new());
        let unread = |error: ApiError| {
            format!(
                "A review could not be read, so it does not count: {}",
                quote(&error.to_string())
            )
        };
        match self.pulls() {
            Ok(pulls) => {
                if pulls.all().next().is_none() {
                    doubts.push("No merged pull request brought this commit, so nothing in it was reviewed, and there is nowhere to approve it. Merge a pull request to have the changes reviewed and applied.".to_owned());
                }
                for pull in pulls.all() {
                    match self.sealed_reviews(pull) {
                        Ok(reviews) if reviews.is_empty() => doubts.push(format!(
                            "Pull request {} has no stored review of its last commit.",
                            pull.number
                        )),
                        Ok(reviews) => reviews
                            .iter()
                            .for_each(|it| record.add(&it.memory.sealed.reviewed)),
                        Err(error) => doubts.push(unread(error)),
                    }
                }
            }
            Err(error) => doubts.push(unread(error)),
        }
        gate::stop_unreviewed(&mut review.report, policy, &record);
        if review.report.changes().any(|(_, change)| change.unreviewed) {
            review.run.notes.extend(doubts);
        }
    }

    /// Tells the pull requests of a push what stopped its apply, or that nothing does any more.
    pub(crate) fn tell_merged(&self, review: &Review) -> Result<(), CommentError> {
        let key = self.key.of_apply();
        for pull in self.pulls()?.own.iter().rev().take(MAX_TOLD) {
            let conversation = self.conversation(pull.number)?;
            let (id, old) = conversation.sticky(&key).unzip();
            let body = match old {
                _ if review.report.is_blocked() => {
                    let old = old.map(|sticky| sticky.memory).unwrap_or_default();
                    let memory = Memory::default().with_blockers(
                        &review.report,
                        old,
                        &conversation.claimed(),
                    );
                    let mut sticky = Sticky::new(&key, memory.fit());
                    let blockers = stopped::only_blockers(&review.report);
                    let markdown =
                        review.markdown_of(&blockers, sticky.room(render::COMMENT_LIMIT))?;
                    sticky.review = stopped::notice(&markdown, &review.run);
                    sticky.body()
                }
                Some(old) => old.body_under(&stopped::resumed(&review.run)),
                None => continue,
            };
            match id {
                Some(id) => conversation.edit(id, &body)?,
                None => conversation.add(&body)?,
            }
        }
        Ok(())
    }
}
