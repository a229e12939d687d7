//! The descriptions of our statuses. A command comes without a plan, so it reads them back.

use super::api::statuses::{State, Status};
use super::client::Client;
use super::error::ApiError;
use super::names::Sha;
use crate::render;
use crate::report::Report;

const UNAPPROVABLE: &str =
    "Blocked: a plan errored, may be missing or has an unknown action, which cannot be approved";

const UNCONFIRMED: &str =
    "The approval could not be confirmed; re-run the plan's job, which will count it";

/// Only a failure that an approval may lift carries the fingerprint.
pub(super) fn of(report: &Report) -> (State, String) {
    let gate = &report.gate;
    match (gate.blocked, gate.approvable) {
        (true, true) => {
            let blocked = render::status::blocked(report);
            let line = format!("/plansift approve {}", gate.fingerprint);
            (State::Failure, format!("{blocked}: {line}"))
        }
        (true, false) => (State::Failure, UNAPPROVABLE.to_owned()),
        (false, _) if !gate.approved_by.is_empty() => (
            State::Success,
            approved(&gate.fingerprint, &gate.approved_by.join(", ")),
        ),
        (false, _) if report.is_clean() => (State::Success, "No changes".to_owned()),
        (false, _) => (State::Success, render::status::passed(report)),
    }
}

pub(super) fn approved(fingerprint: &str, by: &str) -> String {
    format!("Approved {fingerprint} by {by}")
}

/// Whether a description has the whole fingerprint, and not merely a count that looks like one.
pub(super) fn carries(status: &Status, fingerprint: &str) -> bool {
    let words: Vec<&str> = status.description().split(' ').collect();
    words
        .windows(2)
        .any(|pair| matches!(pair, ["approve" | "Approved", word] if *word == fingerprint))
}

pub(super) fn is_unapprovable(status: &Status) -> bool {
    status.description().starts_with(UNAPPROVABLE)
}

/// Sets `success` in place of `failure`, and says whether it stands.
///
/// A status cannot be set on a condition, so a plan may have set another in between. That one is
/// put back. If we cannot find out, the gate is closed again, and in a way that no approval lifts.
pub(super) fn lift(
    client: &Client,
    head: &Sha,
    failure: &Status,
    success: &Status,
) -> Result<bool, ApiError> {
    let set_since = || {
        let found = client.statuses(head)?.into_iter().find(|it| {
            it.id > failure.id
                && it.context.eq_ignore_ascii_case(&failure.context)
                && it.description != success.description
        });
        Ok::<_, ApiError>(found)
    };
    let mut is_retry = false;
    let is_wanted = || Ok(!std::mem::replace(&mut is_retry, true) || set_since()?.is_none());
    let set = client.set_status_if(head, success, is_wanted);
    // A write that failed in another way may have taken effect.
    if set.as_ref().is_err_and(ApiError::is_forbidden) {
        return set.map(|()| false);
    }
    let confirmed = set.and_then(|()| match set_since()? {
        Some(later) if later.state != State::Success => {
            client.set_status(head, &later).map(|()| false)
        }
        _ => Ok(true),
    });
    confirmed.inspect_err(|_| {
        let unconfirmed = Status {
            state: State::Error,
            description: Some(UNCONFIRMED.to_owned()),
            ..failure.clone()
        };
        if let Err(error) = client.set_status(head, &unconfirmed) {
            tracing::warn!("the status may pass without cause; re-run the plan's job: {error}");
        }
    })
}
