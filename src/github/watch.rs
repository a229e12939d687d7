//! Keeps track of what other runs and people do while we review.
//!
//! GitHub cannot write a status or a comment on a condition. So we look just before each write,
//! again after every wait, and once more afterwards.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::api::pulls::Pull;
use super::api::statuses::{State, Status};
use super::client::Client;
use super::concurrent::both;
use super::error::ApiError;
use super::names::Sha;
use super::order::{self, Job};

/// A look that is older than this is taken again. It covers one write at GitHub's usual speed.
pub(super) const FRESH: Duration = Duration::from_millis(1500);

/// The commit's statuses and its pull request at one moment.
pub(super) struct Snapshot {
    taken: Instant,
    /// The client's count of waits when it was begun.
    waits: u32,
    /// Those of our context, newest first. None if they could not be read.
    statuses: Vec<Status>,
    pull: Result<Option<Pull>, ApiError>,
}

/// Watches one context on one commit.
pub(super) struct Watch<'a> {
    client: &'a Client,
    commit: &'a Sha,
    /// As it was when we began.
    pull: Option<&'a Pull>,
    context: String,
    job: Option<Job>,
    last: Mutex<Option<Arc<Snapshot>>>,
    after_verdict: OnceLock<Arc<Snapshot>>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(
        client: &'a Client,
        commit: &'a Sha,
        pull: Option<&'a Pull>,
        context: String,
        job: Option<Job>,
    ) -> Self {
        Self {
            client,
            commit,
            pull,
            context,
            job,
            last: Mutex::default(),
            after_verdict: OnceLock::new(),
        }
    }

    fn in_context(&self, mut statuses: Vec<Status>) -> Vec<Status> {
        let context = self.context.to_lowercase();
        statuses.retain(|status| status.context.to_lowercase() == context);
        statuses
    }

    fn at_start(&self) -> Option<Vec<Status>> {
        let statuses = self.client.statuses_at_start(self.commit).ok()?;
        Some(self.in_context(statuses))
    }

    fn last_seen(&self) -> u64 {
        self.at_start()
            .map_or(u64::MAX, |statuses| statuses.first().map_or(0, |it| it.id))
    }

    /// Takes back an older verdict on the commit, so that a run which is killed leaves no stale
    /// success, and no failure for an approval to lift. A commit without one is blocked anyway.
    pub(super) fn withdraw(&self) -> Result<(), ApiError> {
        let is_due = self.at_start().is_none_or(|statuses| {
            let is_verdict = |it: &Status| matches!(it.state, State::Success | State::Failure);
            statuses.first().is_some_and(is_verdict)
                && self.newer_in(&statuses, State::Pending).is_none()
        });
        if is_due {
            let pending = self.status(State::Pending, "Reviewing the plan".to_owned());
            self.client.set_status(self.commit, &pending)?;
        }
        Ok(())
    }

    fn status(&self, state: State, description: String) -> Status {
        Status::new(self.context.clone(), state, description, self.url())
    }

    fn url(&self) -> Option<String> {
        self.job.map(|job| job.status_url(&self.client.server))
    }

    /// Sets the status, unless a newer run has.
    pub(super) fn set(&self, state: State, description: String) -> Result<(), ApiError> {
        let status = self.status(state, description);
        let is_wanted = || Ok(self.newer(&self.recent(), state).is_none());
        self.client.set_status_if(self.commit, &status, is_wanted)
    }

    /// The look that follows our verdict, taken once.
    pub(super) fn confirm(&self, ours: State) -> Arc<Snapshot> {
        Arc::clone(self.after_verdict.get_or_init(|| {
            let now = self.look();
            if let Err(error) = self.restore(&now, ours) {
                tracing::warn!("a newer run's status was not put back; re-run that job: {error}");
            }
            now
        }))
    }

    /// If one of our statuses has landed on top of a newer run's, puts that one back.
    fn restore(&self, now: &Snapshot, ours: State) -> Result<(), ApiError> {
        let (Some(newer), Some(top)) = (self.newer(now, ours), now.statuses.first()) else {
            return Ok(());
        };
        tracing::info!("a newer run has reviewed this commit, so its status stands");
        if top.id != newer.id
            && top.target_url.clone().unwrap_or_default() == self.url().unwrap_or_default()
        {
            self.client.set_status(self.commit, newer)?;
        }
        Ok(())
    }

    /// The last look if it still holds, or else a new one.
    pub(super) fn recent(&self) -> Arc<Snapshot> {
        let last = self
            .last
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        last.filter(|it| it.waits == self.client.waits() && it.taken.elapsed() < FRESH)
            .unwrap_or_else(|| self.look())
    }

    pub(super) fn look(&self) -> Arc<Snapshot> {
        let mut snapshot = self.read();
        // One half may be from before the wait.
        if snapshot.waits != self.client.waits() {
            snapshot = self.read();
        }
        let snapshot = Arc::new(snapshot);
        *self.last.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::clone(&snapshot));
        snapshot
    }

    fn read(&self) -> Snapshot {
        let waits = self.client.waits();
        let (statuses, pull) = both(
            || self.client.statuses(self.commit),
            || self.pull.map(|it| self.client.pull(it.number)).transpose(),
        );
        Snapshot {
            taken: Instant::now(),
            waits,
            statuses: self.in_context(statuses.unwrap_or_default()),
            pull,
        }
    }

    fn newer_in<'s>(&self, statuses: &'s [Status], ours: State) -> Option<&'s Status> {
        order::newer_status(self.client, statuses, self.job, self.last_seen(), ours)
    }

    fn newer<'s>(&self, now: &'s Snapshot, ours: State) -> Option<&'s Status> {
        self.newer_in(&now.statuses, ours)
    }

    /// Whether the comment belongs to another run: that of a later commit, or a newer one of this.
    pub(super) fn is_overtaken(&self, now: &Snapshot, ours: State) -> Result<bool, ApiError> {
        let pull = now.pull.as_ref().map_err(Clone::clone)?;
        let has_moved = pull.as_ref().is_some_and(|it| it.head.sha != *self.commit);
        Ok(has_moved || self.newer(now, ours).is_some())
    }

    /// Whether someone may have written a comment since we began: there are more or fewer, or
    /// another run or an approval has left a verdict.
    pub(super) fn has_activity(&self, now: &Snapshot) -> bool {
        let count = |pull: Option<&Pull>| pull.and_then(|pull| pull.comments);
        let last_seen = self.last_seen();
        let is_new_verdict = |it: &Status| it.id > last_seen && it.state != State::Pending;
        now.statuses.iter().any(is_new_verdict)
            || now
                .pull
                .as_ref()
                .is_ok_and(|it| count(it.as_ref()) != count(self.pull))
    }

    /// Whether the commit has more than one verdict, so that another run may be writing too.
    pub(super) fn has_company(&self, now: &Snapshot) -> bool {
        let verdicts = now.statuses.iter().filter(|it| it.state != State::Pending);
        verdicts.count() > 1
    }
}
