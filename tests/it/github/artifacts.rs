//! Plans and reports that other jobs uploaded.

use super::fake::{Answer, Fake, Fault};
use super::story::*;

fn roots(ran: &Ran) -> Vec<&str> {
    ran.report["plans"]
        .as_array()
        .unwrap()
        .iter()
        .map(|root| root["name"].as_str().unwrap())
        .collect()
}

#[test]
fn the_legs_of_a_matrix_become_one_comment() {
    let hub = Fake::start();
    for (name, plan) in [
        ("envs/prod", replacing(&["orders"])),
        ("envs/test", updating(&["users"])),
    ] {
        let leg = hub
            .job()
            .input("post", "false")
            .input("fail", "false")
            .input("name", name)
            .plan(&plan);
        let ran = leg.run().exits(0);
        let file = ran.outputs["report"].rsplit('/').next().unwrap();
        hub.upload(
            RUN,
            &format!("report-{}", &name[5..]),
            zip(&[(file, &ran.report.to_string())]),
        );
    }
    assert!(hub.calls("POST /repos").is_empty());

    let job = hub
        .job()
        .input("artifact", "report-*")
        .input("expect", r#"["envs/prod", "envs/test"]"#);
    assert_eq!(roots(&job.run().exits(1)), ["envs/prod", "envs/test"]);
    has(&hub.review(), "acme_database.orders");
    has(&hub.review(), "acme_database.users");

    hub.world().artifacts.remove(0);
    job.run().exits(2).logs("expected root `envs/prod`");
    assert_eq!(hub.state(), "error");
}

#[test]
fn artifacts_are_zipped_or_raw_and_name_their_roots() {
    let hub = Fake::start();
    let plan = updating(&["orders"]);
    hub.upload(
        RUN,
        "tf-eu",
        zip(&[("plan.json", &plan), ("notes.json", "{}"), ("tfplan", "PK")]),
    );
    hub.upload(RUN, "tf-us.plan.json", plan.clone());
    hub.upload(
        RUN,
        "tf-tree",
        zip(&[
            ("envs/a/tfplan.json", &plan),
            ("envs/a/.terraform/plan.json", "{"),
        ]),
    );
    hub.upload(RUN, "tf-asia", zip(&[("out.json", &plan)]));
    hub.upload(RUN, "coverage", "not a plan");
    hub.upload(RUN + 1, "tf-other-run", replacing(&["orders"]));
    let ran = hub.job().input("artifact", "tf-*").run().exits(0);
    assert_eq!(roots(&ran), ["envs/a", "tf-asia/out", "tf-eu", "tf-us"]);
}

#[test]
fn the_newest_of_a_name_is_found_on_any_page() {
    let hub = Fake::start();
    hub.upload(RUN, "plan", clean());
    (0..250).for_each(|n| hub.upload(RUN, &format!("log-{n}"), ""));
    hub.upload(RUN, "plan", replacing(&["orders"]));
    for _either_order in 0..2 {
        hub.job().input("artifact", "plan").run().exits(1);
        hub.world().artifacts.reverse();
    }
    assert_eq!(hub.calls("GET /storage").len(), 2);
}

#[test]
fn the_newest_is_the_last_uploaded_whatever_its_id() {
    let hub = Fake::start();
    hub.upload(RUN, "plan", replacing(&["orders"]));
    hub.upload(RUN, "plan", clean());
    hub.world().artifacts[0].minute = 9;
    hub.job().input("artifact", "plan").run().exits(1);
}

#[test]
fn the_storage_host_never_sees_the_token_and_each_try_has_a_new_url() {
    let hub = Fake::start();
    hub.upload(RUN, "plan", clean());
    hub.inject(
        "GET /storage",
        1,
        Fault::Refuse(Answer::error(403, "The signature has expired")),
    );
    hub.job()
        .env("RUNNER_DEBUG", "1")
        .input("artifact", "plan")
        .run()
        .exits(0);
    assert_eq!(hub.calls("GET /zip").len(), 2);
    assert!(
        hub.calls("GET /storage")
            .iter()
            .all(|call| call.header("authorization").is_none())
    );
}

#[test]
fn a_download_that_hangs_fails_without_showing_its_url() {
    let hub = Fake::start();
    hub.upload(RUN, "plan", clean());
    hub.inject("GET /zip", 3, Fault::Refuse(Answer::outage()));
    hub.inject("GET /storage", 1, Fault::Hang);
    let job = hub
        .job()
        .env("RUNNER_DEBUG", "1")
        .env("PLANSIFT_HTTP_TIMEOUT", "1");
    job.input("artifact", "plan")
        .run()
        .exits(2)
        .logs("no answer came in time");
}

#[test]
fn no_artifact_is_an_error_unless_no_root_is_expected() {
    let hub = Fake::start();
    let job = hub.job().input("artifact", "plan-*");
    job.run().exits(2).logs("no artifact that matches `plan-*`");
    assert_eq!(hub.state(), "error");
    job.input("expect", "[]").run().exits(0);
    assert_eq!(hub.state(), "success");
}

#[test]
fn an_artifact_that_cannot_be_used_is_never_skipped() {
    let whole = zip(&[("plan.json", &clean())]);
    let padded = " ".repeat(600_000) + &clean();
    for (bytes, cause) in [
        (whole[..60].to_vec(), "not a sound zip archive"),
        (zip(&[("tfplan", "binary")]), "has no JSON file"),
        (zip(&[("../plan.json", &clean())]), "leads out of it"),
        (zip(&[("plan.json", "")]), "the file is empty"),
        (
            zip(&[("a/plan.json", &padded), ("b/plan.json", &padded)]),
            "passes the limit of 1 MiB",
        ),
        (padded.repeat(2).into_bytes(), "passes the limit of 1 MiB"),
    ] {
        let hub = Fake::start();
        hub.on_base(CONFIG, "max-plan-size: 1");
        hub.upload(RUN, "plan-good", whole.clone());
        hub.upload(RUN, "plan-poor", bytes);
        hub.job()
            .input("artifact", "plan-*")
            .run()
            .exits(2)
            .logs(cause)
            .logs("plan-poor");
        assert_eq!(hub.state(), "error");
    }
}

#[test]
fn an_expired_artifact_does_not_give_way_to_an_older_one() {
    let hub = Fake::start();
    hub.upload(RUN, "plan", clean());
    hub.upload(RUN, "plan", replacing(&["orders"]));
    hub.world().artifacts[1].expired = true;
    hub.job()
        .input("artifact", "plan")
        .run()
        .exits(2)
        .logs("has expired");
}

#[test]
fn reading_artifacts_names_its_permission() {
    let hub = Fake::start();
    hub.refuse("GET /artifacts", Answer::forbidden());
    hub.job()
        .input("artifact", "plan")
        .input("expect", "[]")
        .run()
        .exits(2)
        .logs("add `actions: read`");
}
