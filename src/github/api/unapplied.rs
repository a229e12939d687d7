//! The pushes before this one that were never applied.
//!
//! A `concurrency` group keeps one run waiting and cancels the one that waited before it. The next
//! run then applies that push's changes too, though its event does not list them.

use serde::Deserialize;

use super::queue::MAX_COMMITS;
use crate::github::client::Client;
use crate::github::error::ApiError;
use crate::github::names::Sha;

/// How far back to look, so that a workflow which never succeeds does not keep approvals for ever.
const MAX_RUNS: usize = 20;

#[derive(Deserialize)]
struct WorkflowRun {
    id: u64,
    workflow_id: u64,
    head_sha: Sha,
    conclusion: Option<String>,
}

#[derive(Deserialize)]
struct WorkflowRuns {
    workflow_runs: Vec<WorkflowRun>,
}

impl Client {
    /// The commits pushed to `branch` since `run`'s workflow last succeeded there, newest first.
    pub(crate) fn unapplied_commits(&self, run: u64, branch: &str) -> Result<Vec<Sha>, ApiError> {
        let ours: WorkflowRun =
            self.send(&self.in_repository(&format!("actions/runs/{run}"), "actions: read"))?;
        let request = self
            .in_repository(
                &format!("actions/workflows/{}/runs", ours.workflow_id),
                "actions: read",
            )
            .query("branch", branch)
            .query("event", "push")
            .query("per_page", "100");
        let mut earlier = self.send::<WorkflowRuns>(&request)?.workflow_runs;
        earlier.retain(|other| other.id < run);
        earlier.sort_by_key(|other| std::cmp::Reverse(other.id));
        earlier.truncate(MAX_RUNS);
        let last_success = earlier
            .iter()
            .position(|other| other.conclusion.as_deref() == Some("success"));
        match last_success {
            Some(0) => Ok(Vec::new()),
            // One push can hold several merges, so its last commit is not enough.
            Some(index) => {
                let commits =
                    self.commits_between(&earlier[index].head_sha, &earlier[0].head_sha)?;
                Ok(commits
                    .into_iter()
                    .rev()
                    .take(MAX_COMMITS)
                    .map(|commit| commit.sha)
                    .collect())
            }
            None => Ok(earlier.into_iter().map(|other| other.head_sha).collect()),
        }
    }
}
