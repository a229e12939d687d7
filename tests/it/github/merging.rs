//! After the pull request: the merge queue, and the push that is applied.

use serde_json::json;

use super::fake::{Answer, Fake, sha};
use super::story::*;

/// Pull request `n` replaces `names[n - 1]`, and has an approval from `approver`.
fn approved_pulls(names: &[&str], approver: &str) -> Fake {
    let hub = Fake::start();
    for (index, name) in names.iter().enumerate() {
        let pull = if index == 0 {
            hub.world().pulls[0].clone()
        } else {
            hub.world().open_pull().clone()
        };
        let job = hub.job().on(
            "pull_request",
            json!({ "pull_request": super::fake::pull_json(&pull) }),
        );
        let line = format!(
            "/plansift approve {}",
            job.plan(&replacing(&[name])).run().fingerprint()
        );
        hub.world().add_comment(pull.number, Some(approver), &line);
    }
    hub
}

/// Puts a pull request at the end of the queue, and returns its group's job and commit.
pub fn enqueue(hub: &Fake, number: usize) -> (Job, String) {
    let mut world = hub.world();
    let base = world
        .queue
        .last()
        .map_or(sha(1), |(commit, _)| commit.clone());
    let (head, merge) = (world.pulls[number - 1].head.clone(), sha(world.next_id()));
    let branch = format!("gh-readonly-queue/main/pr-{number}-{base}");
    world.queue.extend([
        (head, "A change".to_owned()),
        (
            merge.clone(),
            format!("Merge pull request #{number} from x"),
        ),
    ]);
    world.branches.insert(branch.clone(), merge.clone());
    drop(world);
    let group = json!({
        "head_sha": merge, "head_ref": format!("refs/heads/{branch}"), "base_sha": base, "base_ref": "refs/heads/main",
    });
    (
        hub.job().on(
            "merge_group",
            json!({ "action": "checks_requested", "merge_group": group }),
        ),
        merge,
    )
}

/// Merges pull requests in one push.
fn merge(hub: &Fake, numbers: &[usize]) -> Job {
    let commits: Vec<String> = numbers
        .iter()
        .map(|&number| sha(0xa000 + number as u64))
        .collect();
    for (number, commit) in numbers.iter().zip(&commits) {
        hub.world().pulls[number - 1].merged_as = Some(commit.clone());
    }
    push(hub, "main", &commits)
}

fn push(hub: &Fake, branch: &str, commits: &[String]) -> Job {
    let listed: Vec<_> = commits.iter().map(|id| json!({ "id": id })).collect();
    let reference = format!("refs/heads/{branch}");
    hub.job().on(
        "push",
        json!({ "ref": reference, "before": sha(1), "after": commits.last(), "commits": listed }),
    )
}

#[test]
fn a_group_passes_when_each_blocker_was_approved_on_one_of_its_pull_requests() {
    for queue_branches_are_gone in [false, true] {
        let hub = approved_pulls(&["orders", "users", "carts"], "maintainer");
        // The third is stacked on the first, and waits behind both.
        let first = hub.head();
        hub.world().pulls[2].commits.push(first);
        let [_, (job, commit), _] = [1, 2, 3].map(|number| enqueue(&hub, number));
        if queue_branches_are_gone {
            hub.world().branches.retain(|name, _| name == "main");
        }
        let comments = hub.calls("POST /comments").len();

        let job = job.plan(&replacing(&["orders", "users"]));
        job.run().exits(0);
        assert_eq!(hub.status_of(&commit, "plansift").unwrap().state, "success");
        job.plan(&replacing(&["orders", "users", "carts"]))
            .run()
            .exits(1);
        assert_eq!(hub.status_of(&commit, "plansift").unwrap().state, "failure");
        assert_eq!(hub.calls("POST /comments").len(), comments);
    }
}

#[test]
fn a_group_that_cannot_be_listed_counts_only_its_last_pull_request() {
    let hub = approved_pulls(&["orders", "users"], "maintainer");
    let [_, (job, _)] = [1, 2].map(|number| enqueue(&hub, number));
    hub.refuse("GET /compare", Answer::outage());
    let job = job.plan(&replacing(&["users"]));
    job.run().exits(0);
    job.plan(&replacing(&["orders", "users"])).run().exits(1);
}

#[test]
fn a_group_follows_the_base_policy_and_reports_its_errors() {
    let hub = approved_pulls(&["orders"], "author");
    let (job, commit) = enqueue(&hub, 1);
    let job = job
        .file(CONFIG, "block-on: none")
        .plan(&replacing(&["orders"]));
    job.run().exits(1);
    job.plan("").run().exits(2);
    assert_eq!(hub.status_of(&commit, "plansift").unwrap().state, "error");
}

#[test]
fn a_push_honours_the_approvals_of_what_it_merged() {
    let hub = approved_pulls(&["orders", "users", "carts"], "maintainer");
    let writes = hub.calls("POST /repos").len();
    let job = merge(&hub, &[1, 2])
        .input("key", "apply")
        .plan(&replacing(&["orders", "users"]));
    job.run().exits(0);
    let ran = job.plan(&replacing(&["orders", "carts"])).run().exits(1);
    has(&ran.summary, "acme_database.carts");
    assert_eq!(
        hub.calls("POST /repos").len(),
        writes,
        "a push gets no status and no comment"
    );
}

#[test]
fn a_push_takes_no_approval_from_the_author_an_open_pull_request_or_another_branch() {
    let plan = replacing(&["orders"]);
    let hub = approved_pulls(&["orders"], "author");
    merge(&hub, &[1])
        .file(CONFIG, "block-on: none")
        .plan(&plan)
        .run()
        .exits(1);

    let hub = approved_pulls(&["orders"], "maintainer");
    push(&hub, "main", &[hub.head()]).plan(&plan).run().exits(1);
    merge(&hub, &[1]);
    push(&hub, "production", &[sha(0xa001)])
        .plan(&plan)
        .run()
        .exits(1);
}

#[test]
fn a_blocker_that_shows_only_after_the_merge_can_be_approved_then() {
    let hub = Fake::start();
    let job = merge(&hub, &[1]).plan(&replacing(&["orders"]));
    hub.approve("maintainer", &job.run().exits(1).fingerprint())
        .exits(0);
    has(&hub.reply(), "run that job again");
    job.run().exits(0);
}

#[test]
fn the_push_that_repairs_the_configuration_is_not_locked_out() {
    let hub = Fake::start();
    hub.on_base(CONFIG, "block-on: [");
    let job = merge(&hub, &[1]).plan(&clean()).file(CONFIG, "block-on: [");
    job.run().exits(2);
    job.file(CONFIG, "block-on: replace").run().exits(0);
}

#[test]
fn where_no_status_is_set_a_blocked_plan_fails_the_job() {
    let hub = Fake::start();
    let plan = replacing(&["orders"]);
    let job = merge(&hub, &[1]).plan(&plan).input("fail", "false");
    job.run().exits(1);
    job.input("post", "false").run().exits(0);

    let job = hub.job().on("workflow_dispatch", json!({})).plan(&plan);
    let job = job.file(CONFIG, "fail: false");
    job.run().exits(1);
    job.input("fail", "false").run().exits(0);
}

#[test]
fn a_push_whose_token_cannot_see_the_repository_is_an_error() {
    let hub = Fake::start();
    hub.on_base(CONFIG, "protect: [{ type: acme_database }]");
    let job = merge(&hub, &[1]).plan(&updating(&["orders"]));
    hub.refuse("GET /repos", Answer::error(404, "Not Found"));
    job.run().exits(2).logs("can see the repository");
}

#[test]
fn the_line_that_a_groups_run_prints_is_taken_on_its_pull_request() {
    for planned in [clean(), replacing(&["users"])] {
        let hub = Fake::start();
        hub.plan(&planned);
        let state = hub.state();
        let job = enqueue(&hub, 1).0.plan(&replacing(&["orders"]));
        let ran = job.run().exits(1);
        has(&ran.summary, "on one of the group");
        hub.approve("maintainer", &ran.fingerprint()).exits(0);
        has(&hub.reply(), "add the pull request to the queue again");
        assert_eq!(hub.state(), state);
        job.run().exits(0);
    }
}
