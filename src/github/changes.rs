//! The files that a pull request, a merge group or a push changes, and the commit before it.

use super::api::files::FileList;
use super::api::pulls::Pull;
use super::client::Client;
use super::error::ApiError;
use super::names::Sha;
use super::subject::Subject;

impl Subject {
    /// `None` when there is nothing to compare with, as on a manual run.
    pub(crate) fn changed_files(&self, client: &Client) -> Result<Option<FileList>, ApiError> {
        let compared = || Ok(self.comparison(client)?.and_then(|(_, files)| files));
        match self {
            Self::Pull { pull, commit } if pull.head.sha == *commit => {
                client.pull_files(pull.number).map(Some)
            }
            // The pull request's own list is that of a later commit, which may have undone an edit.
            Self::Pull { pull, .. } => compared()?.map_or_else(
                || client.pull_files(pull.number).map(Some),
                |it| Ok(Some(it)),
            ),
            _ => compared(),
        }
    }

    /// The commit at which the changed files are as they were before.
    pub(crate) fn merge_base(&self, client: &Client) -> Result<Option<Sha>, ApiError> {
        match self.pull().and_then(Pull::merge_base) {
            Some(told) => Ok(Some(told)),
            None => Ok(self.comparison(client)?.map(|(base, _)| base)),
        }
    }

    fn comparison(&self, client: &Client) -> Result<Option<(Sha, Option<FileList>)>, ApiError> {
        let (Some(base), Some(head)) = (self.base(Some(client))?, self.commit()) else {
            return Ok(None);
        };
        let (merge_base, files) = client.compare(&base, head)?;
        Ok(Some((merge_base.unwrap_or(base), files)))
    }
}
