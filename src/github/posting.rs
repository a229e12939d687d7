//! Writes the one comment of a key, though other runs may be writing it too.

use std::time::Instant;

use super::api::statuses::State;
use super::client::Client;
use super::concurrent::both;
use super::conversation::Conversation;
use super::error::ApiError;
use super::names::Key;
use super::sticky::Sticky;
use super::watch::{FRESH, Watch};
use crate::render::failure;

/// Puts `body` in the comment unless we have been overtaken. `state` is our verdict.
pub(super) fn post(
    client: &Client,
    watch: &Watch<'_>,
    conversation: &Conversation<'_>,
    key: &Key,
    state: State,
    body: &str,
) -> Result<(), ApiError> {
    let is_wanted = || Ok(!watch.is_overtaken(&watch.recent(), state)?);
    if !is_wanted()? {
        tracing::info!("a newer commit or run has come, so the comment is left to it");
        return Ok(());
    }
    let existing = ids(conversation, key);
    let write = || match existing.last() {
        None => conversation.add_if(body, is_wanted),
        Some(&id) => match client.edit_comment_if(id, body, is_wanted) {
            // Someone deleted it meanwhile.
            Err(error) if error.is_not_found() => conversation.add_if(body, is_wanted),
            edited => edited,
        },
    };
    let (started, waits) = (Instant::now(), client.waits());
    let (written, now) = both(write, || watch.confirm(state));
    written?;

    let was_slow = started.elapsed() > FRESH || client.waits() != waits;
    let now = if was_slow { watch.look() } else { now };
    let is_overtaken = watch.is_overtaken(&now, state).unwrap_or(false);
    let may_have_twin = existing.is_empty() && (was_slow || watch.has_company(&now));
    let tidied = if is_overtaken || may_have_twin {
        let again = conversation.read_again();
        again.and_then(|again| reconcile(client, &again, key, body, is_overtaken))
    } else {
        delete_twins(client, &existing)
    };
    if let Err(error) = tidied {
        tracing::warn!("the comment was written, but not checked against other runs: {error}");
    }
    Ok(())
}

/// Oldest first. There is more than one only after two runs have both been the first.
fn ids(conversation: &Conversation<'_>, key: &Key) -> Vec<u64> {
    let stickies = conversation.stickies().filter(|(_, it)| it.is_for(key));
    stickies.map(|(id, _)| id).collect()
}

/// Leaves one comment, which does not pass an overtaken review off as current. Every run keeps the
/// last comment, so that two which do this at once agree.
fn reconcile(
    client: &Client,
    conversation: &Conversation<'_>,
    key: &Key,
    ours: &str,
    is_overtaken: bool,
) -> Result<(), ApiError> {
    let ids = ids(conversation, key);
    let body = |id: &u64| conversation.comment(*id).map(|comment| comment.body());
    let is_ours = |body: &str| body.trim_end() == ours.trim_end();
    let Some((kept, twins)) = ids.split_last() else {
        return Ok(());
    };
    let replacement = match (is_overtaken, body(kept).is_some_and(is_ours)) {
        (false, false) if !twins.is_empty() => Some(ours.to_owned()),
        (true, true) => {
            let theirs = twins.iter().filter_map(body).rfind(|it| !is_ours(it));
            let marked = || {
                Sticky::parse(ours).map(|it| it.body_under(&failure::superseded(&key.context())))
            };
            theirs.map(str::to_owned).or_else(marked)
        }
        _ => None,
    };
    if let Some(body) = replacement {
        conversation.edit(*kept, &body)?;
    }
    delete_twins(client, &ids)
}

fn delete_twins(client: &Client, ids: &[u64]) -> Result<(), ApiError> {
    let mut twins = ids.iter().rev().skip(1);
    twins.try_for_each(|id| client.delete_comment(*id))
}
