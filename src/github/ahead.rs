//! Starts the reads that a review will need, before it knows that it does.
//!
//! The client keeps each answer, failures too, for whoever asks next. So this changes only when a
//! request is sent, and a review waits for one round trip where it would wait for six.

use std::thread;

use super::client::Client;
use super::subject::Subject;

/// `subject` is what the event alone tells.
pub(crate) fn read_ahead(client: &Client, subject: &Subject, will_post: bool) {
    let Some(commit) = subject.gated_commit() else {
        return;
    };
    thread::scope(|scope| {
        scope.spawn(|| subject.base(Some(client)));
        if will_post {
            scope.spawn(|| client.statuses_at_start(commit));
        }
        if let Some(pull) = subject.pull() {
            scope.spawn(|| client.pull_files(pull.number));
            scope.spawn(|| subject.merge_base(client));
            if will_post {
                scope.spawn(|| client.own_logins());
            }
        }
    });
}
