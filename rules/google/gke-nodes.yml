- id: google/gke-removed-default-pool
  resources: [google_container_cluster]
  path:
    - node_config[*].*
    - node_config[*].labels.*
    - node_config[*].metadata.*
    - node_config[*].resource_labels.*
  read-back-from:
    resource: google_container_node_pool
    link: { cluster: [name, id, self_link], location: [location] }
  when: { remove_default_node_pool: true }
  why: With the default pool removed, GKE reports the settings of a separate node pool as the cluster's own `node_config`.
  fix: Delete the `node_config` block from the cluster, where it only describes the pool that was removed, and keep node settings on `google_container_node_pool`.
  fix-hcl: |
    remove_default_node_pool = true
    initial_node_count       = 1
    # No node_config block here.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/2115
  examples:
    noise:
      - before: { name: main, location: europe-west1, remove_default_node_pool: true, node_config: [{ labels: { role: web }, tags: [web] }] }
        after: { name: main, location: europe-west1, remove_default_node_pool: true, node_config: [{ labels: null, tags: null }] }
        replace: ["node_config[0].labels", "node_config[0].tags"]
        state:
          - type: google_container_node_pool
            values: { cluster: main, location: europe-west1, node_config: [{ labels: { role: web }, tags: [web] }] }
    real:
      - before: { name: main, location: europe-west1, remove_default_node_pool: false, node_config: [{ labels: { role: web }, tags: [web] }] }
        after: { name: main, location: europe-west1, remove_default_node_pool: false, node_config: [{ labels: null, tags: null }] }
      - state:
          - type: google_container_node_pool
            values: { cluster: other, location: europe-west1, node_config: [{ labels: { role: web }, tags: [web] }] }
      - after: { name: main, location: europe-west1, remove_default_node_pool: true, node_config: [{ labels: { role: batch }, tags: null }] }

# One way only: adding the block to a pool that lacks it really turns the server on.
- id: google/gke-metadata-server
  resources: [google_container_cluster]
  path: ["node_config[*].workload_metadata_config", "node_pool[*].node_config[*].workload_metadata_config"]
  server-owned: &metadata-server
    - $one-of:
        - { node_metadata: GKE_METADATA_SERVER, mode: { $optional: GKE_METADATA } }
        - { mode: GKE_METADATA }
  when: { workload_identity_config: $set }
  why: GKE turns on its metadata server by itself once Workload Identity is enabled.
  fix: Declare the `workload_metadata_config` that GKE set, inside `node_config`.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/6652
  examples:
    noise:
      - before:
          workload_identity_config: [{ identity_namespace: example-project.svc.id.goog }]
          node_config: [{ workload_metadata_config: [{ node_metadata: GKE_METADATA_SERVER }] }]
        after:
          workload_identity_config: [{ identity_namespace: example-project.svc.id.goog }]
          node_config: [{ workload_metadata_config: [] }]
        replace: ["node_config[0].workload_metadata_config"]
    real:
      - before:
          workload_identity_config: [{ identity_namespace: example-project.svc.id.goog }]
          node_config: [{ workload_metadata_config: [{ node_metadata: SECURE }] }]
      - after:
          workload_identity_config: []
          node_config: [{ workload_metadata_config: [] }]

- id: google/gke-pool-metadata-server
  resources: [google_container_node_pool]
  explains:
    - path: node_config[*].workload_metadata_config
      server-owned: *metadata-server
      when:
        cluster: { $regex: "[^/]+" }
        $linked: { resource: google_container_cluster, link: { name: [cluster] }, when: { workload_identity_config: $set } }
    - path: node_config[*].workload_metadata_config
      server-owned: *metadata-server
      when:
        cluster: { $regex: "projects/.+" }
        $linked: { resource: google_container_cluster, link: { id: [cluster] }, when: { workload_identity_config: $set } }
  why: GKE turns on its metadata server in each new pool of a cluster that has Workload Identity.
  fix: Declare the `workload_metadata_config` that GKE set, inside `node_config`.
  reference: https://github.com/hashicorp/terraform-provider-google-beta/pull/2073
  examples:
    noise:
      - before: { cluster: main, node_config: [{ workload_metadata_config: [{ mode: GKE_METADATA }] }] }
        after: { cluster: main, node_config: [{ workload_metadata_config: [] }] }
        state: [{ type: google_container_cluster, values: { name: main, workload_identity_config: [{ workload_pool: example-project.svc.id.goog }] } }]
    real:
      - state: [{ type: google_container_cluster, values: { name: main, workload_identity_config: [] } }]
      - before: { cluster: main, node_config: [{ workload_metadata_config: [{ mode: GCE_METADATA }] }] }
      - before: { cluster: main, node_config: [{ workload_metadata_config: [] }] }
        after: { cluster: main, node_config: [{ workload_metadata_config: [{ mode: GKE_METADATA }] }] }
      - state: []

- id: google/gke-legacy-endpoints
  resources: &node-owners [google_container_node_pool, google_container_cluster]
  path: '**.node_config[*].metadata["disable-legacy-endpoints"]'
  server-owned: "true"
  why: GKE adds `disable-legacy-endpoints` to the metadata of every node pool.
  fix: Add the key to the pool's `metadata`.
  reference: https://github.com/wandb/terraform-google-wandb/pull/29
  examples:
    noise:
      - before: { node_config: [{ metadata: { disable-legacy-endpoints: "true", team: web } }] }
        after: { node_config: [{ metadata: { team: web } }] }
        replace: ["node_config[0].metadata"]
    real:
      - before: { node_config: [{ metadata: { disable-legacy-endpoints: "false", team: web } }] }
      - before: { node_config: [{ metadata: { block-project-ssh-keys: "true", team: web } }] }

- id: google/gke-pool-labels
  resources: *node-owners
  path:
    - '**.node_config[*].resource_labels["goog-gke-accelerator-type"]'
    - '**.node_config[*].resource_labels["goog-gke-node-pool-provisioning-model"]'
  server-owned: $set
  why: GKE labels each node pool with its provisioning model and accelerator type, and puts the labels back when they are removed.
  fix: Upgrade the provider, or add the label to `resource_labels`.
  reference: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/2371
  examples:
    noise:
      - before: { node_config: [{ resource_labels: { goog-gke-node-pool-provisioning-model: on-demand, team: web } }] }
        after: { node_config: [{ resource_labels: { team: web } }] }
    real:
      - after: { node_config: [{ resource_labels: {} }] }

- id: google/gke-gpu-taint
  resources: *node-owners
  explains:
    - path: "**.node_config[*].taint"
      same: unordered
    - path: "**.node_config[*].taint[*]"
      server-owned: { key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE }
      # Beside `effective_taints`, `taint` holds only what the configuration set.
      when: { ^.guest_accelerator: $set, ^.effective_taints: $unset }
  why: GKE taints GPU nodes by itself, and the order of taints means nothing.
  fix: Upgrade the provider to version 5 or later, which tracks only the taints that you declare.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-google/issues/7928
  examples:
    noise:
      - before:
          node_config:
            - guest_accelerator: [{ type: nvidia-tesla-t4, count: 1 }]
              taint: [{ key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE }, { key: team, value: ml, effect: NO_SCHEDULE }]
        after:
          node_config:
            - guest_accelerator: [{ type: nvidia-tesla-t4, count: 1 }]
              taint: [{ key: team, value: ml, effect: NO_SCHEDULE }]
    real:
      - after:
          node_config:
            - guest_accelerator: [{ type: nvidia-tesla-t4, count: 1 }]
              taint: [{ key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE }]
      - before: { node_config: [{ guest_accelerator: [{ count: 1 }], effective_taints: &gpu [{ key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE }], taint: *gpu }] }
        after: { node_config: [{ guest_accelerator: [{ count: 1 }], effective_taints: *gpu, taint: [] }] }

- id: google/gke-sandbox-marks
  resources: *node-owners
  explains:
    - path: '**.node_config[*].labels["sandbox.gke.io/runtime"]'
      server-owned: gvisor
      when: { ^.^.sandbox_config: $set }
    - path: "**.node_config[*].taint[*]"
      server-owned: { key: sandbox.gke.io/runtime, value: gvisor, effect: NO_SCHEDULE }
      when: { ^.sandbox_config: $set, ^.effective_taints: $unset }
  why: GKE labels and taints the nodes of a sandboxed pool by itself.
  fix: Upgrade the provider, or declare the label and the taint.
  reference: https://github.com/hashicorp/terraform/issues/22434
  examples:
    noise:
      - before:
          node_config:
            - sandbox_config: [{ sandbox_type: gvisor }]
              labels: { sandbox.gke.io/runtime: gvisor }
              taint: [{ key: sandbox.gke.io/runtime, value: gvisor, effect: NO_SCHEDULE }]
        after: { node_config: [{ sandbox_config: [{ sandbox_type: gvisor }], labels: {}, taint: [] }] }
    real:
      - after: { node_config: [{ sandbox_config: [], labels: {}, taint: [] }] }
      - before: { node_config: [{ sandbox_config: [{ sandbox_type: gvisor }], effective_taints: &sandbox [{ key: sandbox.gke.io/runtime, value: gvisor, effect: NO_SCHEDULE }], taint: *sandbox }] }
        after: { node_config: [{ sandbox_config: [{ sandbox_type: gvisor }], effective_taints: *sandbox, taint: [] }] }

- id: google/gke-node-feature-off
  resources: [google_container_node_pool, google_container_cluster]
  explains:
    - path: ["**.node_config[*].ephemeral_storage_config", "**.node_config[*].ephemeral_storage_local_ssd_config", "**.node_config[*].local_nvme_ssd_block_config"]
      server-owned: [{ $rest: $zero }]
    - path: ["**.node_config[*].linux_node_config", node_pool_auto_config]
      server-default: [{}]
  why: A node block that holds only zero values says the same as no block, and GKE returns one for the other.
  fix: Upgrade the provider and the module, or write the block as GKE returns it.
  reference: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/2465
  examples:
    noise:
      - before: { node_config: [{ ephemeral_storage_local_ssd_config: [{ data_cache_count: 0, local_ssd_count: 0 }] }] }
        after: { node_config: [{ ephemeral_storage_local_ssd_config: [] }] }
    real:
      - before: { node_config: [{ ephemeral_storage_local_ssd_config: [{ local_ssd_count: 1 }] }] }
      - before: { node_config: [{ kubelet_config: [{ cpu_cfs_quota: false }] }] }
        after: { node_config: [{ kubelet_config: [] }] }

- id: google/gke-location-policy
  resources: [google_container_node_pool, google_container_cluster]
  path: "**.autoscaling[*].location_policy"
  server-owned: BALANCED
  when: { "^.^.node_config[0].spot": $zero, "^.^.node_config[0].preemptible": $zero }
  why: GKE reports `BALANCED`, its default for nodes that are not Spot VMs, when no location policy is given.
  fix: Declare the default, or upgrade the provider.
  reference: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/1445
  examples:
    noise:
      - before: { autoscaling: [{ max_node_count: 3, location_policy: BALANCED }] }
        after: { autoscaling: [{ max_node_count: 3, location_policy: null }] }
    real:
      - before: { autoscaling: [{ max_node_count: 3, location_policy: ANY }] }
      - before: { autoscaling: [{ location_policy: BALANCED }], node_config: [{ spot: true }] }
        after: { autoscaling: [{ location_policy: null }], node_config: [{ spot: true }] }

- id: google/gke-image-streaming-off
  resources: [google_container_node_pool]
  path: node_config[*].gcfs_config
  server-default: [{ enabled: false }]
  when:
    $before: $unset
    cluster: { $regex: "[^/]+" }
    # A pool without the block follows its cluster's default.
    $linked:
      resource: google_container_cluster
      link: { name: [cluster] }
      when: { "node_pool_defaults[0].node_config_defaults[0].gcfs_config[0].enabled": $zero }
  why: Image streaming is off in a pool that has no `gcfs_config`, and the new block only says so.
  fix: Upgrade the provider and the module, or leave the block out.
  fix-hcl: ""
  reference: https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/2100
  examples:
    noise:
      - before: { cluster: main, node_config: [{ gcfs_config: [] }] }
        after: { cluster: main, node_config: [{ gcfs_config: [{ enabled: false }] }] }
        state: [{ type: google_container_cluster, values: { name: main } }]
    real:
      - before: { cluster: main, node_config: [{ gcfs_config: [{ enabled: true }] }] }
      - state: [{ type: google_container_cluster, values: { name: main, node_pool_defaults: [{ node_config_defaults: [{ gcfs_config: [{ enabled: true }] }] }] } }]
      - state: []
