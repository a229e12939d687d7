//! What lies outside the repository: its organisation's teams, and the runs of the apply workflow.

use serde_json::{Value, json};

use super::shapes::{self, Fill, TIME};
use super::world::World;
use super::{Answer, Call};

/// Reads teams and `acme/policy`, and nothing of `acme/infra`.
pub const POLICY_TOKEN: &str = "ghs_p0licyOfTheFake";

/// `None` leaves the request to the routes of the job's own token.
pub fn answer(world: &World, call: &Call, parts: &[&str]) -> Option<Answer> {
    let is_policy_token = call.header("authorization") == Some(&format!("Bearer {POLICY_TOKEN}"));
    let not_found = || Answer::error(404, "Not Found");
    match parts {
        ["orgs", "acme", "teams", rest @ ..] if is_policy_token => {
            Some(team(world, rest).map_or_else(not_found, |body| Answer::json(200, body)))
        }
        ["repos", "acme", "policy", "contents", path @ ..] if is_policy_token => {
            let found =
                super::routes::contents(world, "acme/policy", &call.query["ref"], &path.join("/"));
            Some(found.unwrap_or_else(not_found))
        }
        ["repos", "acme", "policy", ..] if world.policy_is_private => Some(not_found()),
        ["repos", "acme", "infra", "actions", "workflows", _, "runs"] => {
            let runs: Vec<Value> = world.pushes.iter().rev().map(run).collect();
            Some(Answer::json(
                200,
                json!({ "total_count": runs.len(), "workflow_runs": runs }),
            ))
        }
        ["repos", "acme", "infra", "actions", "runs", id] => {
            let push = world.pushes.iter().find(|push| push.0.to_string() == *id)?;
            Some(Answer::json(200, run(push)))
        }
        _ => None,
    }
}

fn team(world: &World, parts: &[&str]) -> Option<Value> {
    let (slug, rest) = parts.split_first()?;
    let members = world.teams.get(*slug)?;
    if let ["memberships", login] = rest {
        let (_, state) = members.iter().find(|(member, _)| member == login)?;
        return Some(json!({ "role": "member", "state": state }).urls(""));
    }
    let organisation = json!({ "login": "acme", "id": 1, "node_id": "n", "type": "Organization" })
        .fill("description archived_at", Value::Null)
        .fill("has_organization_projects has_repository_projects", false)
        .fill("public_repos public_gists followers following", 0)
        .fill("created_at updated_at", TIME)
        .urls("repos events hooks issues members public_members avatar html");
    let team = json!({ "id": 1, "node_id": "n", "name": slug, "slug": slug, "description": null, "permission": "pull", "type": "organization" });
    Some(
        team.fill("organization", organisation)
            .fill("members_count repos_count", members.len())
            .fill("created_at updated_at", TIME)
            .urls("members html repositories"),
    )
}

fn run((id, commit, conclusion): &(u64, String, &str)) -> Value {
    let conclusion = Some(*conclusion).filter(|word| !word.is_empty());
    shapes::workflow_run(*id, 0)
        .fill("head_sha", commit.as_str())
        .fill("conclusion", conclusion)
}
