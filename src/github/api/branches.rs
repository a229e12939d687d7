//! The tip of a branch, and new commits on it. Gitea has routes of its own for both.

use base64::Engine;
use octocrab::params::repos::Reference;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::github::client::Client;
use crate::github::error::ApiError;
use crate::github::names::{Sha, encode_path};
use crate::github::request::Request;

const WRITE: &str = "contents: write";

/// A file to add or replace.
pub(crate) struct NewFile {
    pub(crate) path: String,
    pub(crate) text: String,
    /// The id of the blob that it replaces.
    pub(crate) replaces: Option<String>,
}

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

#[derive(Deserialize)]
struct Commit {
    tree: GitObject,
}

impl Client {
    /// The commit at the tip of a branch when this run first asked. Asking for files by the
    /// branch's name could find a tag.
    pub(crate) fn tip(&self, branch: &str) -> Result<Sha, ApiError> {
        Ok(self.send::<Branch>(&self.branch(branch).once())?.object.sha)
    }

    pub(crate) fn tip_now(&self, branch: &str) -> Result<Sha, ApiError> {
        Ok(self.send::<Branch>(&self.branch(branch))?.object.sha)
    }

    fn branch(&self, name: &str) -> Request {
        let route = if self.server.is_gitea() {
            "branches"
        } else {
            "git/ref/heads"
        };
        self.in_repository(&format!("{route}/{}", encode_path(name)), "contents: read")
    }

    /// Adds one commit to a branch whose tip is `parent`, or starts the branch. It fails rather
    /// than undo what someone else has pushed meanwhile.
    pub(crate) fn commit(
        &self,
        branch: &str,
        parent: Option<&Sha>,
        message: &str,
        files: &[NewFile],
    ) -> Result<(), ApiError> {
        if self.server.is_gitea() {
            return self.commit_on_gitea(branch, parent.is_some(), message, files);
        }
        let entry = |file: &NewFile| json!({ "path": file.path, "mode": "100644", "type": "blob", "content": file.text });
        let mut tree = json!({ "tree": files.iter().map(entry).collect::<Value>() });
        if let Some(parent) = parent {
            let request = self.in_repository(&format!("git/commits/{parent}"), WRITE);
            tree["base_tree"] = json!(self.send::<Commit>(&request)?.tree.sha);
        }
        let create = |path: &str, body: Value| {
            self.send::<GitObject>(&self.in_repository(path, WRITE).post(body))
        };
        let tree = create("git/trees", tree)?.sha;
        let commit = json!({ "message": message, "tree": tree, "parents": parent.as_slice() });
        let commit = create("git/commits", commit)?.sha.to_string();

        let refs = |path: &str| self.in_repository(&format!("git/refs{path}"), WRITE);
        if parent.is_none() {
            let reference = Reference::Branch(branch.to_owned());
            self.typed(
                &refs("").method(http::Method::POST),
                async |github, owner, name| {
                    github
                        .git(owner, name)
                        .create_ref(&reference, &commit)
                        .await
                },
            )?;
        } else {
            let branch = encode_path(branch);
            let request = refs(&format!("/heads/{branch}")).method(http::Method::PATCH);
            let reference = Reference::Branch(branch);
            self.typed(&request, async |github, owner, name| {
                let git = github.git(owner, name);
                git.update_ref(&reference, &commit)
                    .force(false)
                    .send()
                    .await
            })?;
        }
        Ok(())
    }

    /// Gitea cannot make a commit without a parent, so a new branch starts from the default one.
    fn commit_on_gitea(
        &self,
        branch: &str,
        exists: bool,
        message: &str,
        files: &[NewFile],
    ) -> Result<(), ApiError> {
        let entry = |file: &NewFile| {
            json!({
                "operation": if file.replaces.is_some() { "update" } else { "create" },
                "path": file.path,
                "sha": file.replaces,
                "content": base64::engine::general_purpose::STANDARD.encode(&file.text),
            })
        };
        let mut body =
            json!({ "message": message, "files": files.iter().map(entry).collect::<Value>() });
        body[if exists { "branch" } else { "new_branch" }] = branch.into();
        self.send::<IgnoredAny>(&self.in_repository("contents", WRITE).post(body))
            .map(drop)
    }
}
