//! The tip of a branch, and new commits on it. Gitea has routes of its own for both.

use serde::Deserialize;

use crate::github::client::{Client, Request};
use crate::github::error::ApiError;
use crate::github::names::{Sha, encode_path};

/// A commit or a tree.
#[derive(Deserialize)]
struct GitObject {
    #[serde(alias = "id")]
    sha: Sha,
}

#[derive(Deserialize)]
struct Branch {
    #[serde(alias = "commit")]
    object: GitObject,
}

impl Client {
    /// The commit at the tip of a branch when this run first asked. Asking for files by the
    /// branch's name could find a tag.
    pub(crate) fn tip(&self, branch: &str) -> Result<Sha, ApiError> {
        Ok(self.send::<Branch>(&self.branch(branch).once())?.object.sha)
    }

    fn branch(&self, name: &str) -> Request {
        let route = if self.server.is_gitea() {
            "branches"
        } else {
            "git/ref/heads"
        };
        self.in_repository(&format!("{route}/{}", encode_path(name)), "contents: read")
    }
}
