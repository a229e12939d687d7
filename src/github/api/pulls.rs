//! Pull requests, and how to find one.

use serde::Deserialize;

use super::users::User;
use crate::github::client::Client;
use crate::github::error::{ApiError, optional};
use crate::github::names::Sha;

/// A pull request, as an event or the API gives it.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Pull {
    pub(crate) number: u64,
    /// The author.
    pub(crate) user: Option<User>,
    pub(crate) head: Side,
    pub(crate) base: Side,
    state: Option<String>,
    merged_at: Option<String>,
    /// How many its conversation has. A list of pull requests does not say.
    pub(crate) comments: Option<u64>,
    /// Only Gitea says, and it may be blank.
    merge_base: Option<String>,
}

/// The head or the base of a pull request.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Side {
    pub(crate) sha: Sha,
    #[serde(rename = "ref")]
    pub(crate) branch: Option<String>,
    /// A deleted fork has none.
    repo: Option<RepositoryName>,
}

/// A repository inside another object.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct RepositoryName {
    full_name: Option<String>,
}

impl Pull {
    pub(crate) fn is_closed(&self) -> bool {
        self.state.as_deref() == Some("closed")
    }

    pub(crate) fn is_merged(&self) -> bool {
        self.merged_at.is_some()
    }

    pub(crate) fn merge_base(&self) -> Option<Sha> {
        self.merge_base.clone()?.try_into().ok()
    }

    pub(crate) fn targets(&self, branch: Option<&str>) -> bool {
        branch
            .zip(self.base.branch.as_deref())
            .is_none_or(|(wanted, actual)| wanted == actual)
    }
}

impl Client {
    pub(crate) fn pull(&self, number: u64) -> Result<Pull, ApiError> {
        self.send(&self.in_repository(&format!("pulls/{number}"), "pull-requests: write"))
    }

    /// The open pull requests from a branch of `repository`, which may be a fork.
    pub(crate) fn pulls_from(
        &self,
        repository: &RepositoryName,
        branch: &str,
    ) -> Result<Vec<Pull>, ApiError> {
        let Some(name) = repository.full_name.as_deref() else {
            return Ok(Vec::new());
        };
        let owner = name.split('/').next().unwrap_or(name);
        let request = self.in_repository("pulls", "pull-requests: write");
        let mut pulls: Vec<Pull> = self.list(
            request
                .query("state", "open")
                .query("head", &format!("{owner}:{branch}")),
        )?;
        // The server ignores a filter that it cannot resolve, and an owner may have several forks.
        pulls.retain(|Pull { head, .. }| {
            let from = head
                .repo
                .as_ref()
                .and_then(|repo| repo.full_name.as_deref());
            head.branch.as_deref() == Some(branch)
                && from.is_some_and(|from| from.eq_ignore_ascii_case(name))
        });
        Ok(pulls)
    }

    /// The merged pull request that brought a commit in, or the open ones that hold it.
    pub(crate) fn pulls_with(&self, commit: &Sha) -> Result<Vec<Pull>, ApiError> {
        if self.server.is_gitea() {
            // It tells only of a merged one.
            let request =
                self.in_repository(&format!("commits/{commit}/pull"), "pull-requests: read");
            return Ok(Vec::from_iter(optional(self.send(&request))?));
        }
        self.list(self.in_repository(&format!("commits/{commit}/pulls"), "pull-requests: read"))
    }
}
