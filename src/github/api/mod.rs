//! The endpoints that we call, one file for each kind of thing.
//!
//! Most types here hold only the fields that we read. octocrab's models need every field that
//! GitHub sends, so one comment by a deleted account would fail a whole page, and Gitea's answers
//! would all fail. Its typed calls also follow no redirect and cap no answer's size. They serve
//! for small answers about our own repository that need not come from Gitea.

pub(super) mod artifacts;
pub(super) mod branches;
pub(super) mod comments;
pub(super) mod contents;
mod edits;
pub(super) mod files;
pub(super) mod pulls;
pub(super) mod queue;
pub(super) mod runs;
pub(super) mod statuses;
mod teams;
mod unapplied;
pub(super) mod users;
