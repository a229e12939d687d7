//! A plan of GKE clusters and their pools, in which every verdict needs a look at a linked resource.

use std::io::Result;
use std::path::Path;

use serde_json::{Value, json};

/// A cluster that reads its pool's labels back, and a pool whose metadata server its cluster set.
fn pair(number: usize) -> [(&'static str, Value, Value); 2] {
    let name = format!("cluster-{number}");
    let cluster = |labels: Value| {
        json!({
            "id": format!("projects/p/locations/europe-west1/clusters/{name}"), "name": name,
            "location": "europe-west1", "remove_default_node_pool": true,
            "workload_identity_config": [{"workload_pool": "p.svc.id.goog"}],
            "node_config": [{"labels": labels}],
        })
    };
    let pool = |metadata: Value| {
        json!({
            "id": format!("{name}/main"), "cluster": name, "location": "europe-west1",
            "node_config": [{"labels": {"pool": name}, "workload_metadata_config": metadata}],
        })
    };
    [
        (
            "google_container_cluster",
            cluster(json!({"pool": name})),
            cluster(Value::Null),
        ),
        (
            "google_container_node_pool",
            pool(json!([{"mode": "GKE_METADATA"}])),
            pool(json!([])),
        ),
    ]
}

pub fn write_plan(path: &Path, clusters: usize) -> Result<()> {
    let (mut changes, mut objects) = (Vec::new(), Vec::new());
    for number in 0..clusters {
        for (kind, before, after) in pair(number) {
            let header = format!(
                r#""address":"{kind}.main[{number}]","mode":"managed","type":"{kind}","name":"main","index":{number}"#
            );
            let change = json!({"actions": ["update"], "before": before, "after": after});
            changes.push(format!(r#"{{{header},"change":{change}}}"#));
            objects.push(format!(r#"{{{header},"values":{before}}}"#));
        }
    }
    let (changes, objects) = (changes.join(","), objects.join(","));
    let state = format!(r#"{{"values":{{"root_module":{{"resources":[{objects}]}}}}}}"#);
    let plan = format!(
        r#"{{"format_version":"1.2","resource_changes":[{changes}],"prior_state":{state}}}"#
    );
    std::fs::write(path, plan)
}
