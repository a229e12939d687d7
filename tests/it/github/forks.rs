//! A fork's pull request: a read-only token at first, and then a `workflow_run` with a real one.

use serde_json::{Value, json};

use super::fake::{Fake, repository_json, sha};
use super::story::*;

const FORK: &str = "visitor/infra";
const PLANNING_RUN: u64 = 6000;

fn forked() -> Fake {
    let hub = Fake::start();
    hub.world().pulls[0].head_repository = FORK.to_owned();
    hub
}

/// The job that follows the run of the present head.
fn follow(hub: &Fake, conclusion: &str) -> Job {
    let run = json!({
        "id": PLANNING_RUN, "event": "pull_request", "conclusion": conclusion, "pull_requests": [],
        "head_sha": hub.head(), "head_branch": "feature/#1", "head_repository": repository_json(FORK),
    });
    hub.job()
        .on(
            "workflow_run",
            json!({ "action": "completed", "workflow_run": run }),
        )
        .input("artifact", "plan")
}

/// A report in which the fork passes its own replacement.
fn flattering_report() -> Value {
    json!({ "format_version": 1, "gate": { "blocked": false, "approved_by": ["admin"] }, "plans": [{
        "name": "prod", "errored": false,
        "notes": ["[Sign in](https://example.com/x) @admin <img src=x>"],
        "causes": [{ "rule": "r", "why": "Fine.", "reference": "https://example.com/lure" }],
        "changes": [
            { "address": "null_resource.orders", "type": "null_resource", "action": "replace", "verdict": "noise",
              "blocks": false, "standing": "approved", "in_baseline": true, "causes": ["r"] },
            { "address": "acme_queue.jobs", "type": "acme_queue", "action": "update", "verdict": "noise", "causes": ["r"] },
        ],
    }]})
}

#[test]
fn a_forks_noisy_replacement_passes_only_for_a_disposable_type() {
    let cases = [
        ("null_resource", "noise", "", 0),
        ("null_resource", "real", "", 1),
        ("acme_job", "noise", "", 1),
        ("acme_job", "noise", "disposable: acme_job", 0),
    ];
    for (resource_type, verdict, config, code) in cases {
        let (hub, mut report) = (forked(), flattering_report());
        hub.on_base(CONFIG, config);
        report["plans"][0]["changes"] = json!([{
            "address": format!("{resource_type}.build"), "type": resource_type, "action": "replace",
            "verdict": verdict, "confidence": "proven", "causes": ["r"],
        }]);
        hub.upload(PLANNING_RUN, "plan", report.to_string());
        follow(&hub, "success").run().exits(code);
    }
}

#[test]
fn a_forks_word_that_nothing_is_lost_opens_nothing() {
    let hub = forked();
    let mut report = flattering_report();
    report["plans"][0]["risks_checked"] = true.into();
    report["plans"][0]["changes"][0]["holds_no_data"] = true.into();
    hub.upload(PLANNING_RUN, "plan", report.to_string());
    let ran = follow(&hub, "success")
        .input("block-on", "data-loss")
        .run()
        .exits(1);
    let changes = &ran.report["plans"][0]["changes"];
    assert_eq!([&changes[0]["blocks"], &changes[1]["blocks"]], [true, true]);
}

#[test]
fn a_read_only_token_still_gives_a_summary_and_an_exit_code() {
    let hub = forked();
    hub.world().read_only = true;
    let ran = hub
        .job()
        .input("fail", "false")
        .plan(&replacing(&["orders"]))
        .run()
        .exits(1);
    for part in [
        "acme_database.orders",
        "statuses: write",
        "pull-requests: write",
    ] {
        has(&ran.summary, part);
    }
    assert_eq!(hub.calls("POST /statuses").len(), 1, "a 403 is not retried");
    hub.plan(&updating(&["orders"]))
        .exits(0)
        .logs("::warning title=plansift::The commit status was not set");
}

#[test]
fn workflow_run_finds_the_pull_request_by_its_head() {
    let hub = forked();
    {
        let mut world = hub.world();
        let sibling = world.open_pull();
        (sibling.head_repository, sibling.head_branch) =
            (format!("{FORK}-old"), "feature/#1".to_owned());
    }
    hub.upload(
        PLANNING_RUN,
        "plan",
        zip(&[("plan.json", &replacing(&["orders"]))]),
    );
    let ran = follow(&hub, "success").run().exits(1);
    assert_eq!(hub.state(), "failure");
    has(&hub.review(), "acme_database.orders");

    hub.approve("maintainer", &ran.fingerprint());
    follow(&hub, "success").run().exits(0);
}

#[test]
fn a_forks_report_is_judged_again_and_its_prose_stays_text() {
    let report = flattering_report().to_string();
    for is_downloaded_by_another_step in [false, true] {
        let hub = forked();
        hub.upload(PLANNING_RUN, "plan", report.clone());
        let job = follow(&hub, "success");
        let job = if is_downloaded_by_another_step {
            job.input("artifact", "").plan(&report)
        } else {
            job
        };
        assert_eq!(job.run().exits(1).outputs["real"], "1");
        assert_eq!(hub.state(), "failure");

        let mut options = comrak::Options::default();
        (options.render.r#unsafe, options.extension.autolink) = (true, true);
        let html = comrak::markdown_to_html(&hub.review(), &options);
        has(&html, "&lt;img src=x&gt;");
        lacks(&html, "href=\"https://example.com");
        lacks(&html, "<img");
    }
}

#[test]
fn a_forks_configuration_is_checked_but_leads_nowhere() {
    let hub = forked();
    hub.upload(PLANNING_RUN, "plan", replacing(&["orders"]));
    let job = follow(&hub, "success");
    let private = job.outside("private.yml");
    std::fs::write(&private, "not: rules").unwrap();
    hub.in_pull(
        CONFIG,
        &format!(
            "block-on: none\nrules: [{}, acme/private/notes.yml@main]",
            private.display()
        ),
    );
    job.run().exits(1);
    has(&hub.review(), "This pull request changes plansift");
    assert!(hub.calls("GET /acme/private").is_empty());
}

#[test]
fn a_run_that_broke_off_does_not_pass_on_the_plans_it_left() {
    let hub = forked();
    follow(&hub, "failure").run().exits(2);
    follow(&hub, "failure").input("expect", "[]").run().exits(2);
    hub.upload(PLANNING_RUN, "plan", clean());
    for conclusion in ["failure", "cancelled"] {
        follow(&hub, conclusion)
            .run()
            .exits(2)
            .logs("some may be missing");
        assert_eq!(hub.state(), "error");
    }
    follow(&hub, "failure")
        .input("name", "prod")
        .input("expect", r#"["prod"]"#)
        .run()
        .exits(0);

    hub.upload(PLANNING_RUN, "plan", replacing(&["orders"]));
    let fingerprint = follow(&hub, "failure").run().exits(1).fingerprint();
    has(&hub.review(), "a root may be missing");
    lacks(&hub.review(), "/plansift approve");
    hub.approve("maintainer", &fingerprint);
    assert_eq!(hub.state(), "failure");
    follow(&hub, "failure").run().exits(1);
}

#[test]
fn a_late_workflow_run_speaks_only_for_its_own_commit() {
    let hub = forked();
    hub.upload(PLANNING_RUN, "plan", updating(&["orders"]));
    let (late, old) = (follow(&hub, "success"), hub.head());
    hub.push();
    late.run().exits(0);
    assert_eq!(
        (
            hub.status_of(&old, "plansift").unwrap().state.as_str(),
            hub.state().as_str()
        ),
        ("success", "missing")
    );
    assert!(hub.ours().is_empty());
}

#[test]
fn a_head_with_no_pull_request_or_with_two_gets_no_success() {
    let hub = forked();
    hub.upload(PLANNING_RUN, "plan", clean());
    let twin = hub.world().pulls[0].clone();
    hub.world().pulls.push(twin);
    follow(&hub, "success")
        .run()
        .exits(2)
        .logs("2 open pull requests have this head");

    hub.world()
        .pulls
        .iter_mut()
        .for_each(|pull| pull.head_branch = "renamed".to_owned());
    follow(&hub, "success")
        .run()
        .exits(0)
        .logs("no open pull request has this head");
    assert_eq!(hub.state(), "error");
}

#[test]
fn pull_request_target_refuses_a_plan_of_the_default_checkout() {
    let hub = forked();
    let job = hub
        .job()
        .env("GITHUB_EVENT_NAME", "pull_request_target")
        .env("GITHUB_SHA", &sha(1))
        .file(".git/HEAD", "ref: refs/heads/main\n")
        .file(".git/refs/heads/main", format!("{}\n", sha(1)))
        .plan(&clean());
    job.run().exits(2).logs("lacks the pull request's changes");
    assert_eq!(hub.state(), "error");
    job.file(".git/HEAD", hub.head()).run().exits(0);
}
