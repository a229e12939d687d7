# What holds data in the kubernetes, helm and kubectl providers.

- id: kubernetes/data/namespace
  resources: [kubernetes_namespace, kubernetes_namespace_v1, rancher2_namespace]
  risk:
    holds: All that is in the namespace, volume claims and secrets included.
    examples:
      loses: [{before: {}}]

- id: kubernetes/data/claim
  resources: [kubernetes_persistent_volume_claim, kubernetes_persistent_volume_claim_v1]
  risk:
    holds: The volume's contents, unless its reclaim policy is `Retain`.
    examples:
      loses: [{before: {}}]

- id: kubernetes/data/volume
  resources: [kubernetes_persistent_volume, kubernetes_persistent_volume_v1]
  risk:
    holds: The volume's contents.
    unless: [{"spec[0].persistent_volume_reclaim_policy": Retain}]
    examples:
      loses: [{before: {}}]
      harmless: [{before: {spec: [{persistent_volume_reclaim_policy: Retain}]}}]

- id: kubernetes/data/stateful-set
  resources: [kubernetes_stateful_set, kubernetes_stateful_set_v1]
  risk:
    holds: The volumes of its pods, as `when_deleted` is `Delete`.
    when: {"spec[0].persistent_volume_claim_retention_policy[0].when_deleted": Delete}
    in-place:
      - falls: spec[0].replicas
        when: {"spec[0].persistent_volume_claim_retention_policy[0].when_scaled": Delete}
        loses: The volumes of the pods past the first {after}, as `when_scaled` is `Delete`.
    examples:
      loses:
        - {before: {spec: [{persistent_volume_claim_retention_policy: [{when_deleted: Delete}]}]}}
        - before: {spec: [{persistent_volume_claim_retention_policy: [{when_scaled: Delete}], replicas: "3"}]}
          after: {spec: [{persistent_volume_claim_retention_policy: [{when_scaled: Delete}], replicas: "1"}]}
      harmless:
        - before: {spec: [{persistent_volume_claim_retention_policy: [{when_scaled: Delete}], replicas: "1"}]}
          after: {spec: [{persistent_volume_claim_retention_policy: [{when_scaled: Delete}], replicas: "3"}]}
        - {before: {spec: [{persistent_volume_claim_retention_policy: [{when_deleted: Retain}]}]}}

- id: kubernetes/data/manifest-namespace
  resources: kubernetes_manifest
  risk:
    holds: All that is in the namespace, volume claims and secrets included.
    when: {manifest.kind: Namespace}
    examples:
      loses: [{before: {manifest: {kind: Namespace}}}]

- id: kubernetes/data/manifest-claim
  resources: kubernetes_manifest
  risk:
    holds: The volume's contents, unless its reclaim policy is `Retain`.
    when: {manifest.kind: PersistentVolumeClaim}
    examples:
      loses: [{before: {manifest: {kind: PersistentVolumeClaim}}}]

- id: kubernetes/data/manifest-definition
  resources: kubernetes_manifest
  risk:
    holds: Every object of the kind that it defines.
    when: {manifest.kind: CustomResourceDefinition}
    examples:
      loses: [{before: {manifest: {kind: CustomResourceDefinition}}}]

- id: kubernetes/data/manifest-volume
  resources: kubernetes_manifest
  risk:
    holds: The volume's contents.
    when: {manifest.kind: PersistentVolume, manifest.spec.persistentVolumeReclaimPolicy: {$one-of: [Delete, Recycle]}}
    examples:
      loses: [{before: {manifest: {kind: PersistentVolume, spec: {persistentVolumeReclaimPolicy: Delete}}}}]

- id: kubernetes/data/kubectl
  resources: kubectl_manifest
  risk:
    holds: What the `{kind}` holds.
    when: {kind: {$one-of: [Namespace, PersistentVolumeClaim, CustomResourceDefinition]}}
    abandoned-when: [{apply_only: true}]
    examples:
      loses: [{before: {kind: Namespace}}]
      harmless: [{before: {kind: Namespace, apply_only: true}}]

- id: kubernetes/no-data/manifests
  resources: kubernetes_manifest
  risk:
    holds-no-data: true
    when:
      manifest.kind:
        $one-of:
          - ConfigMap
          - Deployment
          - DaemonSet
          - Job
          - CronJob
          - Service
          - ServiceAccount
          - Ingress
          - IngressClass
          - NetworkPolicy
          - Role
          - RoleBinding
          - ClusterRole
          - ClusterRoleBinding
          - HorizontalPodAutoscaler
          - PodDisruptionBudget
          - PriorityClass
          - StorageClass
          - LimitRange
          - ResourceQuota
          - Gateway
          - HTTPRoute
          - ServiceMonitor
          - PodMonitor
          - PrometheusRule
          - Issuer
          - ClusterIssuer
    examples:
      harmless: [{before: {manifest: {kind: ConfigMap}}}]

- id: kubernetes/no-data/kubectl
  resources: kubectl_manifest
  risk:
    holds-no-data: true
    when:
      kind:
        $one-of:
          - ConfigMap
          - Deployment
          - DaemonSet
          - Job
          - CronJob
          - Service
          - ServiceAccount
          - Ingress
          - IngressClass
          - NetworkPolicy
          - Role
          - RoleBinding
          - ClusterRole
          - ClusterRoleBinding
          - HorizontalPodAutoscaler
          - PodDisruptionBudget
          - PriorityClass
          - StorageClass
          - LimitRange
          - ResourceQuota
          - Gateway
          - HTTPRoute
          - ServiceMonitor
          - PodMonitor
          - PrometheusRule
          - Issuer
          - ClusterIssuer
    examples:
      harmless: [{before: {kind: ConfigMap}}]

- id: kubernetes/no-data/objects
  resources:
    - kubernetes_annotations
    - kubernetes_labels
    - kubernetes_env
    - kubernetes_node_taint
    - kubernetes_api_service*
    - kubernetes_certificate_signing_request*
    - kubernetes_cluster_role*
    - kubernetes_role*
    - kubernetes_config_map*
    - kubernetes_cron_job*
    - kubernetes_csi_driver*
    - kubernetes_daemon*
    - kubernetes_default_service_account*
    - kubernetes_deployment*
    - kubernetes_endpoint*
    - kubernetes_horizontal_pod_autoscaler*
    - kubernetes_ingress*
    - kubernetes_job*
    - kubernetes_limit_range*
    - kubernetes_mutating_*
    - kubernetes_validating_*
    - kubernetes_network_policy*
    - kubernetes_pod*
    - kubernetes_priority_class*
    - kubernetes_replication_controller*
    - kubernetes_resource_quota*
    - kubernetes_runtime_class*
    - kubernetes_service*
    - kubernetes_stateful_set*
    - kubernetes_storage_class*
    - kubernetes_token_request*
    - kubernetes_secret_v1_data
  risk:
    holds-no-data: true
    examples:
      harmless: [{before: {}}]

- id: kubernetes/names
  resources: kubernetes_*
  risk:
    unique: ["metadata[0].name", "metadata[0].namespace"]
    examples:
      clashes:
        - type: kubernetes_deployment_v1
          before: {metadata: [{name: a}]}
          after: {metadata: [{name: a}]}
          replace: true

- id: helm/data/release
  resources: helm_release
  risk:
    holds: What the chart installed, with any volume claims that it does not keep.
    unique: [name, namespace]
    examples:
      loses: [{before: {}}]
