//! Everything that knows GitHub: its API, its events and its runner. docs/github.md is the manual.
//!
//! `client` sends requests and `api` names them. `subject` says what a run reviews, `gatekeeper`
//! publishes the review, and `approve` answers a command in a comment.

mod api;
mod approve;
mod approvers;
mod artifact;
mod client;
mod conversation;
mod error;
mod event;
mod gatekeeper;
mod names;
mod policy_files;
mod retry;
pub(crate) mod runner;
mod server;
mod sticky;
mod subject;
mod verdict;

pub(crate) use approve::Instruction;
pub(crate) use artifact::download;
pub(crate) use client::Client;
pub(crate) use error::{ApiError, ConnectError};
pub(crate) use event::{Event, Run};
pub(crate) use gatekeeper::{Gatekeeper, Review};
pub(crate) use names::{Key, Repository, Sha};
pub(crate) use server::Server;
pub(crate) use subject::Subject;
