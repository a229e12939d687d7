//! Which files differ between two commits.

use serde::Deserialize;

use crate::github::client::Client;
use crate::github::error::ApiError;
use crate::github::names::Sha;

/// The list of a pull request's files stops here.
const MAX_IN_PULL: usize = 3000;
/// That of a comparison stops here.
const MAX_IN_COMPARISON: usize = 300;

/// A file that was added, changed, renamed or removed.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct ChangedFile {
    /// From the top of the repository.
    pub(crate) filename: String,
    previous_filename: Option<String>,
    #[serde(default)]
    status: String,
}

impl ChangedFile {
    /// The path at which the merge base has it, unless it is new.
    pub(crate) fn old_path(&self) -> Option<&str> {
        match self.status.as_str() {
            "added" | "copied" => None,
            "renamed" => self.previous_filename.as_deref().or(Some(&self.filename)),
            _ => Some(&self.filename),
        }
    }

    pub(crate) fn is_removed(&self) -> bool {
        // Gitea says `deleted`.
        matches!(self.status.as_str(), "removed" | "deleted")
    }
}

/// The files that the server names.
pub(crate) struct FileList {
    pub(crate) files: Vec<ChangedFile>,
    /// The list has reached the server's cap, so a file that is not in it may have changed too.
    pub(crate) is_cut: bool,
}

impl FileList {
    fn capped(files: Vec<ChangedFile>, cap: usize) -> Self {
        Self {
            is_cut: files.len() >= cap,
            files,
        }
    }
}

#[derive(Deserialize)]
struct Comparison {
    merge_base_commit: Option<Commit>,
    files: Option<Vec<ChangedFile>>,
    #[serde(default)]
    commits: Vec<Commit>,
}

#[derive(Deserialize)]
struct Commit {
    sha: Sha,
    files: Option<Vec<ChangedFile>>,
}

impl Client {
    pub(crate) fn pull_files(&self, pull: u64) -> Result<FileList, ApiError> {
        let request = self.in_repository(&format!("pulls/{pull}/files"), "pull-requests: read");
        Ok(FileList::capped(self.list(request.once())?, MAX_IN_PULL))
    }

    /// The paths that a pull request adds, changes or removes; `None` when the list may lack some.
    pub(crate) fn changed_paths(&self, pull: u64) -> Result<Option<Vec<String>>, ApiError> {
        let FileList { files, is_cut } = self.pull_files(pull)?;
        let is_whole = !is_cut && !files.is_empty();
        let paths = files
            .into_iter()
            .flat_map(|file| [Some(file.filename), file.previous_filename])
            .flatten();
        Ok(is_whole.then(|| paths.collect()))
    }

    /// The merge base of two commits, and the files that `head` has changed since, as far as the
    /// server tells. Gitea names no merge base, and lists the files commit by commit.
    pub(crate) fn compare(
        &self,
        base: &Sha,
        head: &Sha,
    ) -> Result<(Option<Sha>, Option<FileList>), ApiError> {
        let request = self.in_repository(&format!("compare/{base}...{head}"), "contents: read");
        // Only the commits are paged.
        let comparison: Comparison = self.send(&request.query("per_page", "1").once())?;
        let files = match comparison.files {
            Some(files) => Some(FileList::capped(files, MAX_IN_COMPARISON)),
            None => {
                let lists = comparison.commits.into_iter().filter_map(|it| it.files);
                let files = lists.reduce(|all, more| [all, more].concat());
                files.map(|files| FileList::capped(files, usize::MAX))
            }
        };
        Ok((comparison.merge_base_commit.map(|it| it.sha), files))
    }
}
