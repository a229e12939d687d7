//! The comments of a pull request.

use serde::Deserialize;
use serde_json::json;

use super::users::User;
use crate::github::client::Client;
use crate::github::error::{ApiError, optional};
use crate::github::request::Request;

/// A comment in a pull request's conversation.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Comment {
    pub(crate) id: u64,
    /// Its id in GraphQL.
    pub(super) node_id: Option<String>,
    body: Option<String>,
    /// A deleted account has none.
    pub(crate) user: Option<User>,
    created_at: Option<String>,
    updated_at: Option<String>,
}

impl Comment {
    pub(crate) fn body(&self) -> &str {
        self.body.as_deref().unwrap_or_default()
    }

    pub(super) fn was_updated(&self) -> bool {
        self.created_at != self.updated_at
    }
}

impl Client {
    /// Oldest first.
    pub(crate) fn comments(&self, pull: u64) -> Result<Vec<Comment>, ApiError> {
        self.list(self.in_repository(&format!("issues/{pull}/comments"), "pull-requests: write"))
    }

    /// `is_wanted` is asked before each attempt. A create that failed may still have taken effect,
    /// so each further attempt also looks for a comment with this body that is newer than `after`.
    pub(crate) fn create_comment_if(
        &self,
        pull: u64,
        body: &str,
        after: u64,
        mut is_wanted: impl FnMut() -> Result<bool, ApiError>,
    ) -> Result<(), ApiError> {
        let request = self
            .in_repository(&format!("issues/{pull}/comments"), "pull-requests: write")
            .post(json!({ "body": body }));
        let is_this =
            |comment: &Comment| comment.id > after && comment.body().trim_end() == body.trim_end();
        let mut is_retry = false;
        let written = self.write_if(&request, || {
            let exists =
                std::mem::replace(&mut is_retry, true) && self.comments(pull)?.iter().any(is_this);
            Ok(!exists && is_wanted()?)
        });
        written.map(drop)
    }

    /// `is_wanted` is asked before each attempt.
    pub(crate) fn edit_comment_if(
        &self,
        id: u64,
        body: &str,
        is_wanted: impl FnMut() -> Result<bool, ApiError>,
    ) -> Result<(), ApiError> {
        let request = self.one_comment(id).patch(json!({ "body": body }));
        self.write_if(&request, is_wanted).map(drop)
    }

    /// One that is gone already is no error.
    pub(crate) fn delete_comment(&self, id: u64) -> Result<(), ApiError> {
        let request = self.one_comment(id).method(http::Method::DELETE);
        let deleted = self.typed(&request, async |github, owner, name| {
            github.issues(owner, name).delete_comment(id.into()).await
        });
        optional(deleted).map(drop)
    }

    fn one_comment(&self, id: u64) -> Request {
        self.in_repository(&format!("issues/comments/{id}"), "pull-requests: write")
    }
}
