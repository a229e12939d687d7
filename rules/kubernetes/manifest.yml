# An edit to a computed field, such as a label, only turns part of `object` unknown; hence the condition.
- id: kubernetes/manifest-after-import
  resources: [kubernetes_manifest]
  path: manifest
  already-in: object
  when: { $before: $unset, object: $any }
  why: An import fills `object` but not `manifest`, and the cluster already holds all that the manifest asks for.
  fix: Apply once.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-kubernetes/issues/1435
  examples:
    noise:
      - before: { manifest: null, object: { kind: Role, rules: [{ resourceNames: null, verbs: [get, list] }] } }
        after: { manifest: { kind: Role, rules: [{ verbs: [get, list] }] }, object: { kind: Role, rules: [{ resourceNames: null, verbs: [get, list] }] } }
    real:
      - after: { manifest: { kind: Role, rules: [{ verbs: [get, delete] }] }, object: { kind: Role, rules: [{ resourceNames: null, verbs: [get, delete] }] } }
      - before: { manifest: { metadata: { labels: { team: web, tier: gold } } }, object: { metadata: { labels: { team: web, tier: gold } } } }
        after: { manifest: { metadata: { labels: { team: web } } }, object: { metadata: { labels: (computed) } } }

- id: kubernetes/manifest-quantity
  resources: [kubernetes_manifest]
  path:
    - "*.spec.hard.*"
    - "*.spec.limits.resources.*"
    - "*.spec.resources.limits.*"
    - "*.spec.resources.requests.*"
    - "*.spec.template.spec.containers[*].resources.limits.*"
    - "*.spec.template.spec.initContainers[*].resources.limits.*"
    - "*.spec.template.spec.containers[*].resources.requests.*"
    - "*.spec.template.spec.initContainers[*].resources.requests.*"
  same: quantity
  why: Kubernetes returns a quantity in its shortest form.
  fix: Write the quantity in the manifest as the cluster returns it.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-kubernetes/issues/2508
  examples:
    noise:
      - before: { object: { spec: { hard: { cpu: 1k } } } }
        after: { object: { spec: { hard: { cpu: "1000" } } } }
    real:
      - after: { object: { spec: { hard: { cpu: 1000m } } } }
