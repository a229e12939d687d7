- id: rancher2/bookkeeping-metadata
  resources: ["rancher2_*"]
  path:
    - 'annotations["cattle.io/status"]'
    - 'annotations["lifecycle.cattle.io/create.*"]'
    - 'labels["cattle.io/creator"]'
  server-owned: $set
  why: Rancher keeps its own status and bookkeeping in an object's annotations and labels.
  fix: Upgrade the provider, which then leaves these keys alone.
  fix-hcl: ""
  reference: https://github.com/rancher/terraform-provider-rancher2/issues/27
  examples:
    noise:
      - type: rancher2_namespace
        before: { labels: { cattle.io/creator: norman, team: data } }
        after: { labels: { team: data } }
    real:
      - before: { labels: { field.cattle.io/projectId: p-aa11, team: data } }
        after: { labels: { team: data } }

- id: rancher2/cluster-provider-label
  resources: [rancher2_cluster]
  path: labels["provider.cattle.io"]
  server-owned: $set
  why: Rancher labels a cluster with its distribution, and puts the label back when it is removed.
  fix: Declare the label.
  reference: https://github.com/rancher/terraform-provider-rancher2/issues/840
  examples:
    noise:
      - before: { labels: { provider.cattle.io: rke2, env: prod } }
        after: { labels: { env: prod } }
    real:
      - after: { labels: {} }

- id: rancher2/quantity
  resources: [rancher2_cluster, rancher2_cluster_v2]
  path: ["**.override_resource_requirements[*].*_limit", "**.override_resource_requirements[*].*_request"]
  same: quantity
  why: Rancher returns the same amount in another unit.
  fix: Write the amount as Rancher returns it.
  reference: https://github.com/rancher/terraform-provider-rancher2/issues/1318
  examples:
    noise:
      - before: { cluster_agent_deployment_customization: [{ override_resource_requirements: [{ memory_limit: 1Gi }] }] }
        after: { cluster_agent_deployment_customization: [{ override_resource_requirements: [{ memory_limit: 1024Mi }] }] }
    real:
      - after: { cluster_agent_deployment_customization: [{ override_resource_requirements: [{ memory_limit: 1000Mi }] }] }
