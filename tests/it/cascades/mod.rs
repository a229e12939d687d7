//! Unknown values, traced with and without the source.

mod checkout;
mod foresight;
mod recorded;
mod shapes;

use serde_json::Value;

use crate::support::Run;

/// The first root of a JSON report.
struct Reviewed(Value);

impl Reviewed {
    #[track_caller]
    fn of(run: &Run) -> Self {
        Self(run.json()["plans"][0].take())
    }

    fn changes(&self) -> &[Value] {
        self.0["changes"].as_array().unwrap()
    }

    #[track_caller]
    fn change(&self, address: &str) -> &Value {
        self.changes()
            .iter()
            .find(|change| change["address"] == address)
            .unwrap()
    }

    /// `real`, `inferred` or `proven`.
    #[track_caller]
    fn standing(&self, address: &str) -> &str {
        let change = self.change(address);
        change[if change["verdict"] == "real" {
            "verdict"
        } else {
            "confidence"
        }]
        .as_str()
        .unwrap()
    }

    fn noise(&self) -> Vec<&str> {
        let noise = self
            .changes()
            .iter()
            .filter(|change| change["verdict"] == "noise");
        noise
            .map(|change| change["address"].as_str().unwrap())
            .collect()
    }

    fn notes(&self) -> String {
        self.0["notes"].to_string()
    }
}
