//! The files that a pull request, a merge group or a push changes, and the commit before it.

use super::api::files::FileList;
use super::api::pulls::Pull;
use super::client::Client;
use super::error::ApiError;
use super::names::Sha;
use super::subject::Subject;

impl Subject {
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
