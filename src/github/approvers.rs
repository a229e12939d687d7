//! Gives [`crate::approval`] what it needs to know from GitHub.

use super::api::pulls::Pull;
use super::api::users::User;
use super::client::Client;
use super::conversation::Conversation;
use super::error::ApiError;
use crate::approval::{self, ApprovalPolicy, Commenter, Directory, Role};
use crate::gate::Approval;

impl Directory for Client {
    type Error = ApiError;

    fn role_of(&self, login: &str) -> Result<Role, ApiError> {
        self.role(login)
    }
}

pub(super) fn commenter<'a>(user: &'a User, pull: &Pull) -> Commenter<'a> {
    Commenter {
        login: &user.login,
        is_bot: user.is_bot(),
        // An author who is not named could be anyone.
        is_author: pull
            .user
            .as_ref()
            .is_none_or(|author| author.is(&user.login)),
    }
}

/// The approvals on one pull request. `current` is the set of blockers at hand; an earlier set is
/// known only from our own comments.
pub(super) fn collect(
    client: &Client,
    policy: ApprovalPolicy,
    pull: &Pull,
    conversation: &Conversation<'_>,
    current: &[String],
) -> Result<Vec<Approval>, ApiError> {
    let earlier = conversation
        .stickies()
        .flat_map(|(_, sticky)| sticky.memory.sets);
    let sets: Vec<Vec<String>> = earlier.chain([current.to_vec()]).collect();
    let claims: Vec<_> = conversation
        .claims()
        .into_iter()
        .map(|(user, fingerprint)| (commenter(user, pull), fingerprint))
        .collect();
    approval::collect(client, policy, &claims, &sets)
}
