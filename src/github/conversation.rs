//! A pull request's comments, sorted into ours and the approvals of others.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;

use super::api::comments::Comment;
use super::api::users::User;
use super::client::Client;
use super::error::ApiError;
use super::names::Key;
use super::sticky::{self, Reply, Sticky};
use crate::approval::Command;

/// Who the token is. Anyone can paste our marker, so a comment is ours only under our login.
#[derive(Default)]
pub(super) struct Identity {
    told: OnceCell<Option<Vec<String>>>,
    status_creator: RefCell<Option<User>>,
}

impl Identity {
    /// The creator of a status that we set, for a server that does not say who we are.
    pub(super) fn observe(&self, creator: Option<User>) {
        self.status_creator.replace(creator);
    }

    fn is(&self, client: &Client, user: &User) -> bool {
        match self.told.get_or_init(|| client.own_logins()) {
            Some(logins) => logins.iter().any(|login| user.is(login)),
            None => {
                user.is("github-actions[bot]")
                    || self
                        .status_creator
                        .borrow()
                        .as_ref()
                        .is_some_and(|creator| user.is(&creator.login))
            }
        }
    }
}

/// The comments of one pull request, as they stood when read.
pub(super) struct Conversation<'a> {
    client: &'a Client,
    identity: &'a Identity,
    pull: u64,
    comments: Vec<Comment>,
}

impl<'a> Conversation<'a> {
    pub(super) fn read(
        client: &'a Client,
        identity: &'a Identity,
        pull: u64,
    ) -> Result<Self, ApiError> {
        Ok(Self {
            client,
            identity,
            pull,
            comments: client.comments(pull)?,
        })
    }

    pub(super) fn comment(&self, id: u64) -> Option<&Comment> {
        self.comments.iter().find(|comment| comment.id == id)
    }

    fn ours(&self) -> impl Iterator<Item = &Comment> {
        self.comments.iter().filter(|comment| {
            sticky::is_marked(comment.body())
                && comment
                    .user
                    .as_ref()
                    .is_some_and(|user| self.identity.is(self.client, user))
        })
    }

    /// Our reviews, under every key, each with its comment's id.
    pub(super) fn stickies(&self) -> impl Iterator<Item = (u64, Sticky)> {
        self.ours()
            .filter_map(|comment| Some((comment.id, Sticky::parse(comment.body())?)))
    }

    pub(super) fn sticky(&self, key: &Key) -> Option<(u64, Sticky)> {
        self.stickies()
            .filter(|(_, sticky)| sticky.is_for(key))
            .last()
    }

    pub(super) fn replies(&self) -> impl Iterator<Item = Reply> {
        self.ours()
            .filter_map(|comment| Reply::parse(comment.body()))
    }

    /// Each approval that still stands, with its fingerprint, before any check of who gave it.
    /// Our own review shows the line too, and with a personal token its author is a person.
    pub(super) fn claims(&self) -> Vec<(&User, String)> {
        let refused: HashSet<u64> = self
            .replies()
            .filter(|reply| reply.refuses)
            .map(|reply| reply.to)
            .collect();
        let standing = self.comments.iter().filter(|comment| {
            !comment.is_edited()
                && !refused.contains(&comment.id)
                && !sticky::is_marked(comment.body())
        });
        let mut claims = Vec::new();
        for comment in standing {
            if let (Some(user), Some(Command::Approve(fingerprints))) =
                (&comment.user, Command::parse(comment.body()))
            {
                claims.extend(
                    fingerprints
                        .into_iter()
                        .map(|fingerprint| (user, fingerprint)),
                );
            }
        }
        claims
    }

    pub(super) fn add(&self, body: &str) -> Result<(), ApiError> {
        let newest = self.comments.iter().map(|comment| comment.id).max();
        self.client
            .create_comment(self.pull, body, newest.unwrap_or_default())
    }
}
