//! Which of two runs on one commit is the newer. The newer one's verdict stands, whichever ends last.

use std::cmp::Ordering;

use super::api::statuses::{State, Status};
use super::client::Client;
use super::concurrent::both;
use super::server::Server;

/// One attempt of a workflow run. A re-run keeps the id, and counts `number` up from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    pub(crate) run: u64,
    pub(crate) number: u64,
}

/// The workflow run that we are part of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Job {
    pub(crate) run: u64,
    /// What made the plan: this run or, under `workflow_run`, the one that triggered it.
    pub(crate) planned_by: Attempt,
}

impl Job {
    /// The link on our statuses, from which other runs learn how old our plan is. It ends in
    /// `#plan-RUN-ATTEMPT`, unless that is the linked run's first attempt.
    pub(super) fn status_url(self, server: &Server) -> String {
        let url = server.run_url(self.run);
        match self.planned_by {
            Attempt { run, number: 1 } if run == self.run => url,
            Attempt { run, number } => format!("{url}#plan-{run}-{number}"),
        }
    }
}

impl Attempt {
    fn of(status: &Status) -> Option<Self> {
        let (_, end) = status.target_url.as_ref()?.rsplit_once("/actions/runs/")?;
        let (run, number) = match end.split_once("#plan-") {
            Some((_, attempt)) => attempt.split_once('-')?,
            None => (end, "1"),
        };
        Some(Self {
            run: run.parse().ok()?,
            number: number.parse().ok()?,
        })
    }

    /// By when they started; `Equal` if that is not known. Ids rise with time, but a re-run of an
    /// earlier run may have started at any time, which only the API knows.
    fn compare(self, other: Self, client: &Client) -> Ordering {
        let by_id = (self.run, self.number).cmp(&(other.run, other.number));
        let earlier = if by_id.is_lt() { self } else { other };
        if self.run == other.run || earlier.number == 1 {
            return by_id;
        }
        match both(
            || client.run_start(self.run),
            || client.run_start(other.run),
        ) {
            (Some(this), Some(other)) => this.cmp(&other),
            _ => Ordering::Equal,
        }
    }
}

/// The latest of `statuses` (one context's, newest first) that our verdict `ours` must not replace.
///
/// `last_seen` is the highest id that was there when we began. Where the order of two runs is not
/// known, a success gives way to a refusal that has come since.
pub(super) fn newer_status<'a>(
    client: &Client,
    statuses: &'a [Status],
    job: Option<Job>,
    last_seen: u64,
    ours: State,
) -> Option<&'a Status> {
    statuses.iter().find(|status| {
        let order = Attempt::of(status)
            .zip(job)
            .map_or(Ordering::Equal, |(theirs, job)| {
                theirs.compare(job.planned_by, client)
            });
        let is_new_refusal =
            status.id > last_seen && matches!(status.state, State::Failure | State::Error);
        order.is_gt() || (order.is_eq() && is_new_refusal && ours == State::Success)
    })
}
