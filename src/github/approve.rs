//! Answers a command in a comment. There is no plan here, only the statuses that plans have left.

use std::collections::HashSet;

use super::api::pulls::Pull;
use super::api::statuses::{State, Status};
use super::api::users::User;
use super::approvers;
use super::client::Client;
use super::conversation::Conversation;
use super::error::ApiError;
use super::event::CommentEvent;
use super::names::{Key, Sha};
use super::sticky::{self, Reply};
use super::verdict;
use crate::approval::{self, ApprovalPolicy, Command, Refusal};
use crate::render::{banner, code};

const WAITING: &str = "No failed status on the latest commit has this fingerprint, so nothing changed yet. \
    The approval counts for the next plan whose blockers it covers. If a plan is running and ends blocked, comment again.";
const CLOSED: &str = "This pull request is closed, so no status changed. \
    The approval counts for a job that guards the apply: run that job again.";
const ALREADY: &str = "These changes are approved already.";

/// A comment on a pull request that is meant for us.
pub(crate) struct Instruction<'a> {
    event: &'a CommentEvent,
    user: &'a User,
    command: Command,
}

/// What came of a command.
enum Answer {
    /// The statuses that failed and now pass, each with the fingerprint that lifted it.
    Opened(Vec<(Status, String)>),
    /// It stands, but there is nothing to lift.
    Noted(&'static str),
    Refused(Refusal),
}

impl<'a> Instruction<'a> {
    /// `None` for all other talk, which costs no request. A bot hears back only about a real
    /// command, so that one which quotes our reply starts no loop.
    pub(crate) fn of(event: &'a CommentEvent) -> Option<Self> {
        let body = event.comment.body();
        if event.issue.pull_request.is_none()
            || event.action == "deleted"
            || sticky::is_marked(body)
        {
            return None;
        }
        let (user, command) = (event.comment.user.as_ref()?, Command::parse(body)?);
        (!user.is_bot() || matches!(command, Command::Approve(_))).then_some(Self {
            event,
            user,
            command,
        })
    }

    pub(crate) fn pull_number(&self) -> u64 {
        self.event.issue.number
    }

    /// Returns a sentence on what happened.
    pub(crate) fn carry_out(
        &self,
        client: &Client,
        pull: &Pull,
        policy: ApprovalPolicy,
    ) -> Result<String, ApiError> {
        let conversation = Conversation::read(client, pull.number)?;
        let id = self.event.comment.id;
        // A re-run keeps its payload, so the comment is judged as it stands now.
        let Some(comment) = conversation.comment(id) else {
            return Ok("The comment is gone.".to_owned());
        };
        let replies: Vec<Reply> = conversation
            .replies()
            .filter(|reply| reply.to == id)
            .collect();
        if replies.iter().any(|reply| reply.refuses) {
            return Ok("The comment was refused before.".to_owned());
        }
        let answer = match &self.command {
            Command::Quoted => Answer::Refused(Refusal::Quoted),
            Command::Unknown => Answer::Refused(Refusal::Unknown),
            Command::Approve(_) if comment.is_edited() || self.event.action == "edited" => {
                Answer::Refused(Refusal::Edited)
            }
            Command::Approve(fingerprints) => {
                match approval::objection(client, policy, approvers::commenter(self.user, pull))? {
                    Some(refusal) => Answer::Refused(refusal),
                    None if pull.is_closed() => Answer::Noted(CLOSED),
                    None => self.open(client, &conversation, &pull.head.sha, fingerprints)?,
                }
            }
        };

        let who = code(&self.user.login);
        let (text, refuses) = match answer {
            Answer::Opened(lifted) => match self.announce(client, pull, &lifted) {
                Ok(true) => return Ok(format!("Approved by {who}.")),
                Ok(false) => (
                    format!(
                        "Approved by {who}. If the plan's job failed and is required, re-run it."
                    ),
                    false,
                ),
                Err(error) => {
                    return Ok(format!(
                        "Approved by {who}, but the comment does not say so: {error}"
                    ));
                }
            },
            Answer::Noted(text) => (format!("{who}: {text}"), false),
            Answer::Refused(refusal) => (
                format!("The approval by {who} does not count: {refusal}"),
                true,
            ),
        };
        if refuses || replies.is_empty() {
            conversation.add(&Reply { to: id, refuses }.body(&text))?;
        }
        Ok(text)
    }

    fn open(
        &self,
        client: &Client,
        conversation: &Conversation<'_>,
        head: &Sha,
        fingerprints: &[String],
    ) -> Result<Answer, ApiError> {
        let statuses = latest(client.statuses(head)?);
        let carried = |status: &Status| {
            fingerprints
                .iter()
                .find(|fingerprint| verdict::carries(status, fingerprint))
        };
        let mut lifted = Vec::new();
        for status in statuses
            .iter()
            .filter(|status| status.state == State::Failure)
        {
            let Some(fingerprint) = carried(status) else {
                continue;
            };
            let description = Some(verdict::approved(fingerprint, &self.user.login));
            let success = Status {
                state: State::Success,
                description,
                ..status.clone()
            };
            if verdict::lift(client, head, status, &success)? {
                lifted.push((success, fingerprint.clone()));
            }
        }
        if !lifted.is_empty() {
            return Ok(Answer::Opened(lifted));
        }

        let is_shown = || {
            let mut shown = conversation
                .stickies()
                .filter_map(|(_, sticky)| sticky.memory.fingerprint);
            shown.any(|fingerprint| fingerprints.contains(&fingerprint))
        };
        let is_decided = |status: &Status| matches!(status.state, State::Success | State::Failure);
        Ok(
            match statuses.iter().find(|status| carried(status).is_some()) {
                Some(status) if status.state == State::Success => Answer::Noted(ALREADY),
                Some(_) => Answer::Noted(WAITING),
                None if is_shown() || !statuses.iter().any(is_decided) => Answer::Noted(WAITING),
                None if statuses.iter().any(verdict::is_unapprovable) => {
                    Answer::Refused(Refusal::Errored)
                }
                None => Answer::Refused(Refusal::Old),
            },
        )
    }

    /// Puts the news on top of each review that it concerns, and says whether there was one.
    fn announce(
        &self,
        client: &Client,
        pull: &Pull,
        lifted: &[(Status, String)],
    ) -> Result<bool, ApiError> {
        // Read again, so that a review written meanwhile is not put back as it was.
        let conversation = Conversation::read(client, pull.number)?;
        let mut announced = false;
        for (status, fingerprint) in lifted {
            let sticky = Key::of_context(&status.context).and_then(|key| conversation.sticky(&key));
            let Some((id, sticky)) =
                sticky.filter(|(_, it)| it.memory.fingerprint.as_ref() == Some(fingerprint))
            else {
                continue;
            };
            let failed_run = sticky.memory.failed_run;
            let run_url = failed_run.map(|run| client.server.run_url(run));
            let banner = banner::approved(&self.user.login, &status.context, run_url.as_deref());
            conversation.edit(id, &sticky.body_under(&banner))?;
            announced = true;
        }
        Ok(announced)
    }
}

/// The newest status of each of our contexts, from a list that has the newest first.
fn latest(mut statuses: Vec<Status>) -> Vec<Status> {
    let mut seen = HashSet::new();
    statuses.retain(|status| {
        Key::of_context(&status.context).is_some() && seen.insert(status.context.to_lowercase())
    });
    statuses
}
