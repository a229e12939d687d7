//! Which pull requests a merge group holds. The event names only the last.

use std::collections::BTreeSet;

use foldhash::HashSet;
use octocrab::models::repos::Object;
use serde::Deserialize;

use crate::github::client::Client;
use crate::github::error::{ApiError, optional};
use crate::github::names::{Sha, encode_path};

/// Each commit costs a request, so only the newest are looked up.
pub(crate) const MAX_COMMITS: usize = 100;

/// The base branch and the pull request that a queue's branch is named for, as in
/// `refs/heads/gh-readonly-queue/main/pr-104-SHA`.
pub(crate) fn entry(reference: &str) -> Option<(&str, u64)> {
    let name = reference
        .trim_start_matches("refs/heads/")
        .strip_prefix("gh-readonly-queue/")?;
    let (branch, last) = name.rsplit_once('/')?;
    Some((
        branch,
        last.strip_prefix("pr-")?.split('-').next()?.parse().ok()?,
    ))
}

#[derive(Deserialize)]
struct Comparison {
    commits: Vec<Commit>,
}

#[derive(Deserialize)]
pub(super) struct Commit {
    pub(super) sha: Sha,
    #[serde(default)]
    commit: GitCommit,
}

#[derive(Default, Deserialize)]
struct GitCommit {
    message: String,
}

impl Client {
    /// Those that `head` has and `base` lacks, oldest first.
    pub(super) fn commits_between(&self, base: &Sha, head: &Sha) -> Result<Vec<Commit>, ApiError> {
        let request = self.in_repository(&format!("compare/{base}...{head}"), "contents: read");
        self.pages(request, |page: Comparison| page.commits)
    }

    /// The pull requests whose work lies between the tip of `branch` and a group's commit.
    pub(crate) fn queued_pulls(
        &self,
        branch: &str,
        tip: &Sha,
        head: &Sha,
    ) -> Result<BTreeSet<u64>, ApiError> {
        let commits = self.commits_between(tip, head)?;
        let ahead: HashSet<&Sha> = commits.iter().map(|commit| &commit.sha).collect();

        // Each entry of the queue has a branch, and ours is built on those ahead of it.
        let prefix = format!("heads/gh-readonly-queue/{}", encode_path(branch));
        let request = self.in_repository(&format!("git/matching-refs/{prefix}"), "contents: read");
        let references = optional(self.typed(&request, async |github, owner, name| {
            github.git(owner, name).list_matching_refs(&prefix).await
        }))?;
        let is_ahead =
            |sha: &str| Sha::try_from(sha.to_owned()).is_ok_and(|it| ahead.contains(&it));
        let mut numbers: BTreeSet<u64> = references
            .iter()
            .flatten()
            .filter(|it| matches!(&it.object, Object::Commit { sha, .. } if is_ahead(sha)))
            .filter_map(|reference| entry(&reference.ref_field))
            .filter_map(|(base, number)| (base == branch).then_some(number))
            .collect();

        // The branches go when the queue moves on. A pull request that merely shares a commit with
        // the group is not in it: its head must be there, or a squashed commit must name it.
        for Commit { sha, commit } in commits.iter().rev().take(MAX_COMMITS) {
            let subject = commit.message.lines().next().unwrap_or_default();
            let mut pulls = optional(self.pulls_with(sha))?.unwrap_or_default();
            pulls.retain(|pull| {
                let is_named = subject.ends_with(&format!("(#{})", pull.number))
                    || subject.starts_with(&format!("Merge pull request #{} ", pull.number));
                pull.targets(Some(branch)) && (is_named || ahead.contains(&pull.head.sha))
            });
            numbers.extend(pulls.iter().map(|pull| pull.number));
        }
        Ok(numbers)
    }
}
