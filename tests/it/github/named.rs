//! `approval.by` and `protect[].approvers`

use super::fake::{Answer, Fake, POLICY_TOKEN};
use super::story::*;

const TWO_PARTS: &str = "
approval: {by: '@Writer'}
protect: [{address: acme_database.orders, approvers: [acme/databases]}]";

/// `maintainer` is in the team, and `admin` has only been invited.
fn with(config: &str) -> Fake {
    let hub = Fake::start();
    hub.on_base(CONFIG, config);
    let members = [
        ("maintainer", "active"),
        ("reader", "active"),
        ("admin", "pending"),
    ];
    hub.world().teams.insert("databases", members.into());
    hub
}

fn plan(hub: &Fake, names: &[&str]) -> Ran {
    hub.job()
        .input("policy-token", POLICY_TOKEN)
        .plan(&replacing(names))
        .run()
}

fn approve(hub: &Fake, login: &str, fingerprint: &str) {
    let comment = hub.say(login, &format!("/plansift approve {fingerprint}"));
    let job = hub.job().input("policy-token", POLICY_TOKEN);
    job.on_comment("created", &comment).run().exits(0);
}

#[test]
fn only_someone_who_is_named_opens_the_gate_and_others_hear_who_can() {
    let hub = with("approval: {by: [acme/databases, carol]}");
    let fingerprint = plan(&hub, &["orders"]).exits(1).fingerprint();
    has(
        &hub.review(),
        "`carol` or someone in `acme/databases` comments `/plansift approve",
    );
    lacks(&hub.review(), "@");

    for (login, reply) in [
        ("writer", "`acme/databases`"),
        ("admin", "`carol`"),
        ("reader", "write access"),
    ] {
        approve(&hub, login, &fingerprint);
        has(&hub.reply(), reply);
        assert_eq!(hub.state(), "failure");
        hub.say(login, &format!("/plansift approve {fingerprint}"));
    }
    plan(&hub, &["orders"]).exits(1);

    approve(&hub, "maintainer", &fingerprint);
    assert_eq!(hub.state(), "success");
    plan(&hub, &["orders"]).exits(0);

    hub.world().teams.insert("databases", Vec::new());
    plan(&hub, &["orders"]).exits(1);
}

#[test]
fn where_changes_need_different_people_each_approves_their_part() {
    for plans_between in [false, true] {
        let hub = with(TWO_PARTS);
        let both = ["orders", "users"];
        let fingerprint = plan(&hub, &both).fingerprint();
        has(
            &hub.review(),
            "`acme_database.orders`: someone in `acme/databases`",
        );
        has(&hub.review(), "`acme_database.users`: `Writer`");

        approve(&hub, "writer", &fingerprint);
        has(
            &hub.reply(),
            "still needs an approval from someone in `acme/databases`",
        );
        assert_eq!(hub.state(), "failure");
        if plans_between {
            let changes = &plan(&hub, &both).exits(1).report["plans"][0]["changes"];
            assert_eq!(
                [&changes[0]["blocks"], &changes[1]["blocks"]],
                [true, false]
            );
        }

        approve(&hub, "maintainer", &fingerprint);
        assert_eq!(hub.state(), "success");
        hub.push();
        let ran = plan(&hub, &both).exits(0);
        assert_eq!(
            ran.report["gate"]["approved_by"],
            serde_json::json!(["maintainer", "writer"])
        );
    }
}

#[test]
fn a_team_that_cannot_be_read_keeps_the_gate_shut_and_the_permission_is_named() {
    for is_forbidden in [false, true] {
        let hub = with("approval: {by: acme/databases}");
        if is_forbidden {
            hub.refuse("GET /orgs", Answer::forbidden());
        }
        let fingerprint = hub.plan(&replacing(&["orders"])).fingerprint();
        has(&hub.review(), "`members: read`");
        hub.approve("maintainer", &fingerprint).exits(0);
        has(&hub.reply(), "`members: read`");
        assert_eq!(hub.state(), "failure");
        hub.plan(&replacing(&["orders"])).exits(1);

        // The approval was not refused, so it counts once the token is mended.
        hub.recover();
        plan(&hub, &["orders"]).exits(0);
    }
}

#[test]
fn a_comment_that_is_edited_or_gone_does_not_change_who_must_approve() {
    for is_deleted in [false, true] {
        let hub = with("protect: [{type: acme_database, approvers: maintainer}]");
        let fingerprint = plan(&hub, &["orders"]).fingerprint();
        if is_deleted {
            hub.world().comments.clear();
        } else {
            hub.edit(hub.ours()[0].id, |body| {
                body.replace("maintainer", "writer")
            });
        }
        approve(&hub, "writer", &fingerprint);
        assert_eq!(hub.state(), "failure");
        plan(&hub, &["orders"]).exits(1);
    }
}

#[test]
fn approvers_who_were_named_after_the_plan_are_heeded() {
    for config in [
        "approval: {by: maintainer}",
        "protect: [{type: acme_database, approvers: maintainer}]",
    ] {
        let hub = with("");
        let fingerprint = plan(&hub, &["orders"]).fingerprint();
        hub.on_base(CONFIG, config);
        approve(&hub, "writer", &fingerprint);
        assert_eq!(hub.state(), "failure");
        approve(&hub, "maintainer", &fingerprint);
        plan(&hub, &["orders"]).exits(0);
    }
}
