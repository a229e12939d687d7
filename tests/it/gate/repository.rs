//! A repository with one configuration and one plan.

use serde_json::Value;

use crate::support::{Run, Workspace, plan};

/// A repository whose root `prod` plans `changes`.
pub fn repository(config: &str, changes: impl IntoIterator<Item = Value>) -> Workspace {
    let workspace = Workspace::new();
    workspace.write(".github/plansift.yml", config);
    workspace.write("prod/plan.json", plan(changes).to_string());
    workspace
}

pub fn review(config: &str, changes: impl IntoIterator<Item = Value>) -> Run {
    repository(config, changes).report(&["prod/plan.json"])
}

/// The names of the resources that block, sorted.
#[track_caller]
pub fn blockers(run: &Run) -> String {
    let report = run.json();
    let changes = report["plans"][0]["changes"].as_array().unwrap();
    let mut names: Vec<&str> = changes
        .iter()
        .filter(|change| change["blocks"] == true)
        .map(|change| {
            change["address"]
                .as_str()
                .unwrap()
                .split_once('.')
                .unwrap()
                .1
        })
        .collect();
    assert_eq!(run.code, i32::from(!names.is_empty()));
    names.sort_unstable();
    names.join(" ")
}
