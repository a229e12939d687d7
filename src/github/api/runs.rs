//! Workflow runs.

use jiff::Timestamp;
use serde::Deserialize;

use crate::github::client::Client;

impl Client {
    /// When the run's latest attempt started, if the token may know.
    pub(crate) fn run_start(&self, run: u64) -> Option<Timestamp> {
        #[derive(Deserialize)]
        struct Started {
            run_started_at: String,
        }
        let request = self.in_repository(&format!("actions/runs/{run}"), "actions: read");
        let started: Started = self.send(&request.once()).ok()?;
        started.run_started_at.parse().ok()
    }
}
