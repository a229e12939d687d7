- id: helm/metadata-recomputed
  resources: [helm_release]
  path: metadata
  recomputed: true
  # A version that is unknown too may be a newer chart.
  when: { version: $any }
  why: The provider marks the release's `metadata` unknown, although the chart, its version and its values are the same.
  fix: Upgrade the provider, and set `version` to the exact chart version or leave it null; an empty string trips the comparison.
  reference: https://github.com/hashicorp/terraform-provider-helm/issues/1236
  examples:
    noise:
      - before: { version: 2.0.0, metadata: [{ revision: 5 }] }
        after: { version: 2.0.0, metadata: (computed) }
    real:
      - after: { version: 2.0.1, metadata: (computed) }
      - before: { status: failed, metadata: [{ revision: 5 }] }
        after: { status: deployed, metadata: (computed) }
      - after: { version: (computed), metadata: (computed) }

- id: helm/values-layout
  resources: [helm_release]
  path: values[*]
  same: yaml
  why: Helm parses the values, so their layout, comments and line ends never reach the chart.
  fix: Apply once. If the diff comes back, give the values file the same line ends on every machine, or pass it through `yamlencode(yamldecode(...))`.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-helm/issues/543
  examples:
    noise:
      - before: { values: ["replicas: 2\r\ntag: \"1.10\"\r\n"], metadata: [{ revision: 5 }] }
        after: { values: ["tag: \"1.10\"\nreplicas: 2\n"], metadata: (computed) }
    real:
      - after: { values: ["tag: 1.10\nreplicas: 2\n"], metadata: (computed) }
      - before: { values: ["replicas: 2\n", "replicas: 3\n"] }
        after: { values: ["replicas: 3\n", "replicas: 2\n"] }

# Not `same: version`: to Helm, `1.2` is a range and may pick a later patch than `1.2.0`.
- id: helm/version-prefix
  resources: [helm_release]
  path: version
  rewrite: [{ from: '^v(\d+\.\d+\.\d+)', to: $1 }]
  why: Helm finds the same chart with or without a leading `v`, and stores the version as the chart spells it.
  fix: Spell the version as the chart does.
  reference: https://github.com/tetratelabs/tetrate-service-bridge-sandbox/pull/258
  examples:
    noise:
      - before: { version: v1.11.0 }
        after: { version: 1.11.0 }
    real:
      - after: { version: "1.11" }
