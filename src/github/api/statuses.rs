//! Commit statuses, which are the gate.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::users::User;
use crate::github::client::Client;
use crate::github::error::ApiError;
use crate::github::names::Sha;
use crate::github::request::Request;

pub(crate) const MAX_DESCRIPTION: usize = 140;

/// What a status says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum State {
    Pending,
    Success,
    Failure,
    #[serde(other)]
    Error,
}

/// One status of a commit. The newest of each context counts.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Status {
    #[serde(default)]
    pub(crate) id: u64,
    pub(crate) context: String,
    /// Gitea calls it `status`.
    #[serde(alias = "status")]
    pub(crate) state: State,
    pub(crate) description: Option<String>,
    pub(crate) target_url: Option<String>,
}

impl Status {
    pub(crate) fn new(
        context: String,
        state: State,
        description: String,
        target_url: Option<String>,
    ) -> Self {
        Self {
            id: 0,
            context,
            state,
            description: Some(description),
            target_url,
        }
    }

    pub(crate) fn description(&self) -> &str {
        self.description.as_deref().unwrap_or_default()
    }
}

impl Client {
    /// Newest first.
    pub(crate) fn statuses(&self, commit: &Sha) -> Result<Vec<Status>, ApiError> {
        self.list_statuses(self.statuses_of(commit))
    }

    /// As they were when this run first asked.
    pub(crate) fn statuses_at_start(&self, commit: &Sha) -> Result<Vec<Status>, ApiError> {
        self.list_statuses(self.statuses_of(commit).once())
    }

    fn statuses_of(&self, commit: &Sha) -> Request {
        self.in_repository(&format!("commits/{commit}/statuses"), "statuses: write")
    }

    fn list_statuses(&self, request: Request) -> Result<Vec<Status>, ApiError> {
        let mut statuses: Vec<Status> = self.list(request)?;
        // Gitea orders by a time in whole seconds.
        statuses.sort_by_key(|status| Reverse(status.id));
        Ok(statuses)
    }

    pub(crate) fn set_status(&self, commit: &Sha, status: &Status) -> Result<(), ApiError> {
        self.set_status_if(commit, status, || Ok(true))
    }

    /// `is_wanted` is asked before each attempt.
    pub(crate) fn set_status_if(
        &self,
        commit: &Sha,
        status: &Status,
        is_wanted: impl FnMut() -> Result<bool, ApiError>,
    ) -> Result<(), ApiError> {
        #[derive(Deserialize)]
        struct Created {
            creator: Option<User>,
        }
        let description: String = status.description().chars().take(MAX_DESCRIPTION).collect();
        let mut body =
            json!({ "state": status.state, "context": status.context, "description": description });
        if let Some(url) = status.target_url.as_deref().filter(|url| !url.is_empty()) {
            body["target_url"] = url.into();
        }
        let request = self
            .in_repository(&format!("statuses/{commit}"), "statuses: write")
            .post(body)
            .vital();
        let answer = self.write_if(&request, is_wanted)?;
        if let Some(creator) = answer.and_then(|it| it.json::<Created>().ok()?.creator) {
            self.status_creator.get_or_init(|| creator);
        }
        Ok(())
    }
}
