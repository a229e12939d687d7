//! Keeps `action.yml`, the command line and the manual in step.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::support::Workspace;

const SETTINGS: &str = include_str!("../../docs/configuration.md");
const GITHUB: &str = include_str!("../../docs/github.md");

#[derive(Deserialize)]
struct Action {
    inputs: BTreeMap<String, IgnoredAny>,
    outputs: BTreeMap<String, IgnoredAny>,
}

/// The code spans in one column of the first table whose header starts with `header`.
fn column(page: &str, header: &str, index: usize) -> BTreeSet<String> {
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with(&format!("| {header}")))
        .take_while(|line| line.starts_with('|'));
    let cells = table
        .skip(2)
        .map(|row| row.split('|').nth(index + 1).unwrap());
    cells
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .map(str::to_owned)
        .collect()
}

fn help(command: &[&str]) -> String {
    Workspace::new()
        .run(&[command, &["--help"]].concat())
        .stdout
}

fn flags(command: &str) -> BTreeSet<String> {
    let help = help(&[command]);
    let options = help
        .lines()
        .filter(|line| line.trim_start().starts_with('-'));
    let flags = options.filter_map(|line| {
        line.split_whitespace()
            .take(2)
            .find(|word| word.starts_with("--"))
    });
    flags
        .filter(|flag| *flag != "--help")
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_manual_lists_every_command_and_flag() {
    let help = help(&[]);
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: BTreeSet<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    let documented = column(SETTINGS, "Command", 0);
    assert_eq!(
        commands,
        documented
            .iter()
            .filter_map(|usage| usage.strip_prefix("plansift ")?.split(' ').next())
            .collect()
    );

    let mut documented = column(SETTINGS, "Flag", 0);
    documented.remove("PLAN");
    assert_eq!(
        ["report", "comment", "remember", "learn"]
            .into_iter()
            .flat_map(flags)
            .collect::<BTreeSet<_>>(),
        documented
    );
}

#[test]
fn the_manual_lists_every_input_and_output_and_the_configuration_takes_them() {
    let action: Action = serde_saphyr::from_str(include_str!("../../action.yml")).unwrap();
    assert_eq!(
        action.inputs.keys().cloned().collect::<BTreeSet<_>>(),
        column(GITHUB, "Input", 0)
    );
    assert_eq!(
        action.outputs.keys().cloned().collect::<BTreeSet<_>>(),
        column(GITHUB, "Output", 0)
    );

    let keys = column(SETTINGS, "Flag", 1);
    for input in action.inputs.keys().filter(|input| {
        ![
            "config",
            "github-token",
            "policy-token",
            "applied",
            "memory",
            "memory-key",
        ]
        .contains(&input.as_str())
    }) {
        assert!(
            keys.contains(input),
            "{input} is no key of the configuration"
        );
    }
    let workspace = Workspace::new();
    // A blank `extends` is an error, since it would drop an organisation's floor in silence.
    for key in keys.into_iter().filter(|key| key != "extends") {
        workspace.write(".github/plansift.yml", format!("{key}:"));
        let run = workspace.run(&["rules", "explain", "terraform/check-read"]);
        assert_eq!(run.code, 0, "{key}: {run:?}");
    }
}

/// GitHub's anchor for a heading.
fn anchor(heading: &str) -> String {
    let words = heading
        .trim_start_matches('#')
        .trim()
        .to_lowercase()
        .replace(' ', "-");
    words
        .chars()
        .filter(|c| c.is_alphanumeric() || "-_".contains(*c))
        .collect()
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [top.to_owned(), top.join("docs")]
        .into_iter()
        .flat_map(|directory| std::fs::read_dir(directory).unwrap());
    let mut broken = Vec::new();
    for page in files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|e| e == "md"))
    {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose: String = text
            .split("```")
            .step_by(2)
            .flat_map(|part| part.split('`').step_by(2))
            .collect();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let has_heading = || {
                std::fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            if !target.exists() || !(wanted.is_empty() || has_heading()) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
