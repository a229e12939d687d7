//! The recipes' scripts, run as they are printed.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use super::fake::{Fake, REPOSITORY, TOKEN};
use super::story::*;

#[test]
fn atlantis_plans_a_blocked_change_but_applies_it_only_once_it_is_approved() {
    let (hub, server) = (Fake::start(), tempfile::tempdir().unwrap());
    let project = server.path().join("project");
    std::fs::create_dir(&project).unwrap();
    let script = include_str!("../../../examples/atlantis/review");
    std::fs::write(server.path().join("review"), script).unwrap();
    std::fs::write(server.path().join("plansift.yml"), "").unwrap();
    std::fs::create_dir(project.join(".github")).unwrap();
    std::fs::write(project.join(CONFIG), "block-on: none").unwrap();

    let binary = Path::new(env!("CARGO_BIN_EXE_plansift"));
    let (owner, name) = REPOSITORY.split_once('/').unwrap();
    let review = |step: &str, plan: &str| {
        std::fs::write(project.join("default.json"), plan).unwrap();
        let path = format!("{}:/usr/bin:/bin", binary.parent().unwrap().display());
        let output = Command::new("/bin/bash")
            .arg(server.path().join("review"))
            .arg(step)
            .current_dir(&project)
            .env_clear()
            .envs([
                ("DIR", &project),
                ("SHOWFILE", &project.join("default.json")),
            ])
            .envs([
                ("PATH", path.as_str()),
                ("GITHUB_API_URL", &hub.url),
                ("GITHUB_TOKEN", TOKEN),
                ("BASE_REPO_OWNER", owner),
                ("BASE_REPO_NAME", name),
                ("PULL_NUM", "1"),
                ("HEAD_COMMIT", &hub.head()),
                ("REPO_REL_DIR", "prod"),
                ("WORKSPACE", "default"),
            ])
            .output();
        output.unwrap().status.code().unwrap()
    };

    let plan = replacing(&["orders"]);
    assert_eq!((review("plan", &plan), review("apply", &plan)), (0, 1));
    let status = hub.status_of(&hub.head(), "plansift/prod/default").unwrap();
    assert_eq!(status.state, "failure");

    hub.say(
        "maintainer",
        status.description.rsplit_once(": ").unwrap().1,
    );
    assert_eq!(review("apply", &plan), 0);
    assert_eq!(review("plan", "{"), 2);
}
