//! Whose approvals count, and which blockers they cover. A command in a comment and a later plan
//! both ask here. It knows no forge: who has what access comes through [`Directory`].

mod command;
mod policy;
mod refusal;

use std::collections::HashMap;

pub(crate) use command::Command;
pub(crate) use policy::ApprovalPolicy;
pub(crate) use refusal::Refusal;

use crate::gate::Approval;
use policy::Access;

/// What someone may do in the repository. Maintainers count as writers, and triagers as readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Reader,
    Writer,
    Admin,
}

/// Answers questions about people.
pub(crate) trait Directory {
    type Error;

    fn role_of(&self, login: &str) -> Result<Role, Self::Error>;
}

/// The writer of a comment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Commenter<'a> {
    pub(crate) login: &'a str,
    pub(crate) is_bot: bool,
    /// Of the pull request.
    pub(crate) is_author: bool,
}

/// Why `commenter` may approve nothing on this pull request, if so.
pub(crate) fn objection<D: Directory>(
    directory: &D,
    policy: ApprovalPolicy,
    commenter: Commenter<'_>,
) -> Result<Option<Refusal>, D::Error> {
    if commenter.is_bot {
        return Ok(Some(Refusal::Bot));
    }
    let role = directory.role_of(commenter.login)?;
    let as_author = commenter.is_author.then_some(policy.author);
    Ok(match (role, policy.permission, as_author) {
        (_, Access::Never, _) => Some(Refusal::Off),
        (Role::Reader, ..) => Some(Refusal::NotWriter),
        (_, _, Some(Access::Never)) => Some(Refusal::Author),
        (Role::Writer, Access::Admin, _) => Some(Refusal::NotAdmin),
        (Role::Writer, _, Some(Access::Admin)) => Some(Refusal::AuthorNotAdmin),
        _ => None,
    })
}

/// The `claims` that count. Each is a commenter and the fingerprint that they named; `sets` are the
/// sets of digests that a fingerprint may stand for.
pub(crate) fn collect<D: Directory>(
    directory: &D,
    policy: ApprovalPolicy,
    claims: &[(Commenter<'_>, String)],
    sets: &[Vec<String>],
) -> Result<Vec<Approval>, D::Error> {
    let sets: HashMap<String, &Vec<String>> = sets
        .iter()
        .map(|set| (crate::gate::fingerprint(set), set))
        .collect();
    let mut objections = HashMap::new();
    let mut approvals = Vec::new();
    for (commenter, fingerprint) in claims {
        let Some(&digests) = sets.get(fingerprint) else {
            continue;
        };
        let login = commenter.login;
        if !objections.contains_key(login) {
            objections.insert(login, objection(directory, policy, *commenter)?);
        }
        match objections[login] {
            Some(refusal) => tracing::info!("the approval by {login} does not count: {refusal}"),
            None => approvals.push(Approval {
                login: login.to_owned(),
                digests: digests.clone(),
            }),
        }
    }
    Ok(approvals)
}
