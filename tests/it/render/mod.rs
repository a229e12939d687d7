//! From plans to the comment and the terminal's text.

mod large;
mod released;
mod snapshots;
