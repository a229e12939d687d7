//! Secret values in a memory.

use serde_json::{Value, json};

use super::{Team, retention, verdicts};
use crate::support::{plan, update};

const KEY: &str = "a key that is long enough";

fn marked(old: &str, new: &str) -> Value {
    let mut change = update("acme_vault.a", json!({"v": old}), json!({"v": new}));
    change["change"]["after_sensitive"] = json!({"v": true});
    change
}

/// One plain difference; then a marked value, a copy of it in a long text and in an address, and a named one.
fn changes() -> Vec<Value> {
    let script = |end: &str| json!({"script": format!("{} Xk29fh3a77 {end}", "echo;".repeat(100))});
    vec![
        retention("a", 365, 731),
        marked("Qp81zz0b44", "Xk29fh3a77"),
        update("acme_host.a", script("a"), script("b")),
        update(
            "acme_user.a[\"Xk29fh3a77\"]",
            json!({"n": 1}),
            json!({"n": 2}),
        ),
        update(
            "acme_user.b",
            json!({"password": "Zr55aa1c90"}),
            json!({"password": "Zr55aa1c91"}),
        ),
    ]
}

#[track_caller]
fn assert_no_secret(printed: &str) {
    for secret in ["Qp81zz0b44", "Xk29fh3a77", "Zr55aa1c9", "sha256"] {
        assert!(!printed.contains(secret), "{secret} in {printed}");
    }
}

#[test]
fn without_a_key_no_secret_is_remembered() {
    let team = Team::new();
    let run = team.remember_perpetual(&changes());
    assert_no_secret(&(run.stdout.clone() + &run.stderr));
    assert_eq!(
        run.json()["roots"][0]["differences"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert!(run.stderr.contains("there is no key"), "{run:?}");
    assert_eq!(
        team.verdicts(&changes()),
        ["noise", "real", "real", "real", "real"]
    );
}

#[test]
fn with_a_key_secrets_are_remembered_and_a_wrong_key_costs_only_them() {
    let mut team = Team {
        key: KEY,
        ..Team::new()
    };
    let run = team.remember_perpetual(&changes());
    assert_no_secret(&(run.stdout + &run.stderr));
    assert_eq!(team.verdicts(&changes()), ["noise"; 5]);
    assert_eq!(
        team.verdicts(&[marked("Qp81zz0b44", "Xk29fh3a78")]),
        ["real"]
    );
    for (key, note) in [
        ("another key that is long", "need another key"),
        ("", "none was given"),
    ] {
        team.key = key;
        let root = team.review(&plan(changes()));
        assert_eq!(verdicts(&root), ["noise", "real", "real", "real", "real"]);
        assert!(root["notes"].to_string().contains(note), "{root}");
    }
}

#[test]
fn hide_values_keeps_every_value_out() {
    let team = Team {
        key: KEY,
        ..Team::new()
    };
    let perpetual = || {
        plan([update(
            "acme_log.a",
            json!({"class": "warm"}),
            json!({"class": "chilly"}),
        )])
    };
    let run = team.remember(perpetual(), perpetual(), &["--hide-values"]);
    assert!(!(run.stdout + &run.stderr).contains("chilly"));
    assert_eq!(verdicts(&team.review(&perpetual())), ["noise"]);
}
