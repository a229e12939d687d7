//! Whether comments were edited. Any writer can edit any comment, so an edited one may not be its
//! author's words.

use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};

use super::comments::Comment;
use crate::github::client::Client;

/// GraphQL looks up at most this many ids at once.
const MAX_IDS: usize = 100;

impl Client {
    /// The ids of those of `comments` that were edited.
    ///
    /// Only GraphQL's `lastEditedAt` is documented to tell. REST's `updated_at` also moves when a
    /// comment is hidden, and can differ from `created_at` from the start; it serves where GraphQL
    /// does not answer.
    pub(crate) fn edited(&self, comments: &[&Comment]) -> HashSet<u64> {
        let ids: Vec<&str> = comments
            .iter()
            .filter_map(|it| it.node_id.as_deref())
            .collect();
        let told: HashMap<String, bool> = ids
            .chunks(MAX_IDS)
            .filter_map(|ids| self.edits_of(ids))
            .flatten()
            .collect();
        let is_edited = |comment: &Comment| {
            let told = comment.node_id.as_ref().and_then(|id| told.get(id));
            told.copied().unwrap_or_else(|| comment.was_updated())
        };
        comments
            .iter()
            .filter(|it| is_edited(it))
            .map(|it| it.id)
            .collect()
    }

    fn edits_of(&self, ids: &[&str]) -> Option<Vec<(String, bool)>> {
        let query = format!(
            "query {{ nodes(ids: {}) {{ ... on IssueComment {{ id lastEditedAt }} }} }}",
            json!(ids)
        );
        let answer: Value = self.send(&self.graphql(&query)).ok()?;
        let read = |node: &Value| {
            Some((
                node.get("id")?.as_str()?.to_owned(),
                !node.get("lastEditedAt")?.is_null(),
            ))
        };
        Some(
            answer
                .pointer("/data/nodes")?
                .as_array()?
                .iter()
                .filter_map(read)
                .collect(),
        )
    }
}
