- id: google/dataproc-labels
  resources: [google_dataproc_cluster]
  path:
    - labels["goog-dataproc-autozone"]
    - labels["goog-dataproc-cluster-name"]
    - labels["goog-dataproc-cluster-uuid"]
    - labels["goog-dataproc-location"]
    - labels["goog-drz-dataproc-uuid"]
  server-owned: $set
  why: Dataproc labels each cluster itself, and puts the labels back when they are removed.
  fix: Upgrade the provider to version 5 or later, which tracks only the labels that you declare.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-google/issues/10964
  examples:
    noise:
      - before: { labels: { goog-dataproc-cluster-name: spark, goog-dataproc-location: us-east4, team: data } }
        after: { labels: { team: data } }
    real:
      - after: { labels: {} }

- id: google/dataproc-required-scopes
  resources: [google_dataproc_cluster]
  path: cluster_config[*].gce_cluster_config[*].service_account_scopes[*]
  server-owned:
    $one-of:
      - https://www.googleapis.com/auth/cloud.useraccounts.readonly
      - https://www.googleapis.com/auth/devstorage.read_write
      - https://www.googleapis.com/auth/logging.write
  # A cluster that names no scope gets a wider set.
  when: { ^.service_account_scopes: $set }
  why: Dataproc adds the scopes that it needs to those that the cluster asks for.
  fix: Add those scopes to `service_account_scopes`.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-google/issues/14956
  examples:
    noise:
      - before: { cluster_config: [{ gce_cluster_config: [{ service_account_scopes: ["https://www.googleapis.com/auth/cloud-platform", "https://www.googleapis.com/auth/logging.write"] }] }] }
        after: { cluster_config: [{ gce_cluster_config: [{ service_account_scopes: ["https://www.googleapis.com/auth/cloud-platform"] }] }] }
    real:
      - after: { cluster_config: [{ gce_cluster_config: [{ service_account_scopes: ["https://www.googleapis.com/auth/logging.write"] }] }] }
      - before: { cluster_config: [{ gce_cluster_config: [{ service_account_scopes: ["https://www.googleapis.com/auth/logging.write"] }] }] }
        after: { cluster_config: [{ gce_cluster_config: [{ service_account_scopes: [] }] }] }

- id: google/dataflow-template-labels
  resources: [google_dataflow_job, google_dataflow_flex_template_job]
  path:
    - labels["goog-dataflow-provided-template-name"]
    - labels["goog-dataflow-provided-template-type"]
    - labels["goog-dataflow-provided-template-version"]
  server-owned: $set
  why: Google's Dataflow templates label the jobs that they start.
  fix: Upgrade the provider to version 5 or later, which tracks only the labels that you declare.
  fix-hcl: ""
  reference: https://github.com/terraform-google-modules/terraform-google-dataflow/issues/42
  examples:
    noise:
      - before: { labels: { goog-dataflow-provided-template-name: word_count, team: data } }
        after: { labels: { team: data } }
    real:
      - after: { labels: { team: web } }
