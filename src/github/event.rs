//! The event that started a workflow, read from its payload.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::api::comments::Comment;
use super::api::pulls::{Pull, RepositoryName};
use super::api::queue;
use super::names::Sha;

/// Why the event is unknown.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EventError {
    #[error(
        "GITHUB_EVENT_PATH is not set; `plansift action` runs in GitHub Actions, and `plansift comment` elsewhere"
    )]
    Unset,
    #[error("cannot read the event at {0}: {1}")]
    Unreadable(String, std::io::Error),
    #[error("the event at {0} is not that of `{1}`: {2}")]
    Shape(String, String, serde_json::Error),
}

/// The events that mean something to the gate.
#[derive(Debug)]
pub(crate) enum Event {
    /// `pull_request`, and the other events that carry one.
    Pull(Box<Pull>),
    Comment(CommentEvent),
    Run(Run),
    Group(Group),
    Push(Push),
    Other,
}

/// `issue_comment`.
#[derive(Debug, Deserialize)]
pub(crate) struct CommentEvent {
    #[serde(default)]
    pub(super) action: String,
    pub(super) issue: Issue,
    pub(super) comment: Comment,
}

/// What a comment is on.
#[derive(Debug, Deserialize)]
pub(super) struct Issue {
    pub(super) number: u64,
    pub(super) pull_request: Option<IgnoredAny>,
}

/// The run that a `workflow_run` follows.
#[derive(Debug, Deserialize)]
pub(crate) struct Run {
    pub(crate) id: u64,
    pub(crate) run_attempt: Option<u64>,
    pub(crate) conclusion: Option<String>,
    pub(crate) head_sha: Sha,
    pub(super) event: Option<String>,
    pub(super) head_branch: Option<String>,
    pub(super) head_repository: Option<RepositoryName>,
}

/// `merge_group`.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Group {
    pub(super) head_sha: Sha,
    pub(super) head_ref: String,
    pub(super) base_sha: Sha,
}

/// `push`.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Push {
    #[serde(rename = "ref")]
    reference: Option<String>,
    pub(super) before: Option<Sha>,
    pub(super) after: Sha,
    /// Oldest first.
    #[serde(default)]
    pub(super) commits: Vec<Pushed>,
}

impl Push {
    pub(super) fn branch(&self) -> Option<&str> {
        Some(self.reference.as_ref()?.trim_start_matches("refs/heads/"))
    }
}

/// One commit of a push.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Pushed {
    pub(super) id: Sha,
}

#[derive(Deserialize)]
struct PullPayload {
    pull_request: Box<Pull>,
}

#[derive(Deserialize)]
struct RunPayload {
    workflow_run: Run,
}

#[derive(Deserialize)]
struct GroupPayload {
    merge_group: Group,
}

impl Event {
    /// The run that a `workflow_run` follows.
    pub(crate) fn trigger(&self) -> Option<&Run> {
        match self {
            Self::Run(run) => Some(run),
            _ => None,
        }
    }

    /// Whether the code at hand may be that of a pull request that has not merged.
    pub(crate) fn is_about_a_pull_request(&self) -> bool {
        match self {
            Self::Pull(_) | Self::Comment(_) | Self::Group(_) => true,
            Self::Run(run) => run.event.as_deref().is_none_or(|name| {
                name.starts_with("pull_request")
                    || matches!(name, "merge_group" | "issue_comment" | "workflow_run")
            }),
            Self::Push(push) => push
                .branch()
                .is_some_and(|branch| queue::entry(branch).is_some()),
            Self::Other => false,
        }
    }

    /// The event called `name`, whose payload is in the file at `path`.
    pub(crate) fn read(name: &str, path: Option<&str>) -> Result<Self, EventError> {
        Ok(match name {
            "issue_comment" => Self::Comment(payload(name, path)?),
            "workflow_run" => Self::Run(payload::<RunPayload>(name, path)?.workflow_run),
            "merge_group" => Self::Group(payload::<GroupPayload>(name, path)?.merge_group),
            "push" => Self::Push(payload(name, path)?),
            _ if name.starts_with("pull_request") => {
                Self::Pull(payload::<PullPayload>(name, path)?.pull_request)
            }
            _ => Self::Other,
        })
    }
}

fn payload<T: DeserializeOwned>(name: &str, path: Option<&str>) -> Result<T, EventError> {
    let path = path.ok_or(EventError::Unset)?.to_owned();
    let bytes =
        std::fs::read(&path).map_err(|error| EventError::Unreadable(path.clone(), error))?;
    serde_json::from_slice(&bytes).map_err(|error| EventError::Shape(path, name.to_owned(), error))
}
