- id: azurerm/aks-upgrade-settings
  resources: [azurerm_kubernetes_cluster, azurerm_kubernetes_cluster_node_pool]
  path: ["default_node_pool[*].upgrade_settings[*]", "upgrade_settings[*]"]
  # One way only: an older pool without the block surges by one node.
  server-owned:
    max_surge: 10%
    max_unavailable: { $optional: "0" }
    drain_timeout_in_minutes: $zero
    node_soak_duration_in_minutes: $zero
  why: AKS gives a node pool without upgrade settings a surge of 10%, and keeps it when the block is removed.
  fix: Declare the default.
  fix-hcl: |
    upgrade_settings {
      max_surge = "10%"
    }
  reference: https://github.com/hashicorp/terraform-provider-azurerm/issues/24020
  examples:
    noise:
      - before: { default_node_pool: [{ name: system, upgrade_settings: [{ max_surge: 10%, drain_timeout_in_minutes: 0 }] }] }
        after: { default_node_pool: [{ name: system, upgrade_settings: [] }] }
    real:
      - before: { default_node_pool: [{ name: system, upgrade_settings: [{ max_surge: 33%, drain_timeout_in_minutes: 0 }] }] }
      - before: { default_node_pool: [{ name: system, upgrade_settings: [{ max_surge: 10%, drain_timeout_in_minutes: 60 }] }] }

- id: azurerm/aks-spot-pool
  resources: [azurerm_kubernetes_cluster_node_pool]
  explains:
    - path: node_taints[*]
      server-owned: kubernetes.azure.com/scalesetpriority=spot:NoSchedule
      when: { priority: Spot }
    - path: 'node_labels["kubernetes.azure.com/scalesetpriority"]'
      server-owned: spot
      when: { priority: Spot }
    - path: eviction_policy
      server-owned: Delete
      when: { priority: Spot }
  why: AKS gives every spot pool a taint, a label and the `Delete` eviction policy.
  fix: Declare all three beside your own taints and labels.
  fix-hcl: |
    eviction_policy = "Delete"
    node_labels     = { "kubernetes.azure.com/scalesetpriority" = "spot" }
    node_taints     = ["kubernetes.azure.com/scalesetpriority=spot:NoSchedule"]
  reference: https://github.com/hashicorp/terraform-provider-azurerm/pull/14024
  examples:
    noise:
      - before:
          priority: Spot
          eviction_policy: Delete
          node_labels: { kubernetes.azure.com/scalesetpriority: spot }
          node_taints: ["kubernetes.azure.com/scalesetpriority=spot:NoSchedule"]
        after: { priority: Spot, eviction_policy: null, node_labels: null, node_taints: null }
        replace: [eviction_policy, node_taints]
      - before: { priority: Spot, node_taints: ["batch=true:NoSchedule", "kubernetes.azure.com/scalesetpriority=spot:NoSchedule"] }
        after: { priority: Spot, node_taints: ["batch=true:NoSchedule"] }
    real:
      - before: { priority: Spot, eviction_policy: Deallocate, node_labels: null, node_taints: null }
      - before: { priority: Spot, node_taints: ["batch=true:NoSchedule", "kubernetes.azure.com/scalesetpriority=spot:NoSchedule"] }
        after: { priority: Spot, node_taints: [] }
        replace: [node_taints]

- id: azurerm/aks-empty-upgrade-settings
  resources: [azurerm_kubernetes_cluster, azurerm_kubernetes_cluster_node_pool]
  path: ["default_node_pool[*].upgrade_settings[*]", "upgrade_settings[*]"]
  server-owned: { $rest: $zero }
  why: AKS returns an `upgrade_settings` block with nothing in it for a pool that has no such settings.
  fix: Upgrade the provider, or declare the settings.
  fix-hcl: ""
  reference: https://github.com/Azure/terraform-azurerm-aks/issues/556
  examples:
    noise:
      - before: { default_node_pool: [{ name: system, upgrade_settings: [{ max_surge: "", drain_timeout_in_minutes: 0 }] }] }
        after: { default_node_pool: [{ name: system, upgrade_settings: [] }] }
    real:
      - before: { default_node_pool: [{ name: system, upgrade_settings: [{ max_surge: "2", drain_timeout_in_minutes: 0 }] }] }

- id: azurerm/aks-empty-access-profile
  resources: [azurerm_kubernetes_cluster]
  path: api_server_access_profile
  server-default: [{ $rest: $zero }]
  why: An access profile that restricts nothing is the same as none.
  fix: Make the block `dynamic`, and emit it only when it has address ranges.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-azurerm/issues/20037
  examples:
    noise:
      - before: { api_server_access_profile: [] }
        after: { api_server_access_profile: [{ authorized_ip_ranges: null, vnet_integration_enabled: false }] }
    real:
      - before: { api_server_access_profile: [{ authorized_ip_ranges: [203.0.113.0/24], vnet_integration_enabled: false }] }
      - before: { api_server_access_profile: [{ authorized_ip_ranges: [203.0.113.0/24] }] }
        after: { api_server_access_profile: [] }

- id: azurerm/aks-stock-profiles
  resources: [azurerm_kubernetes_cluster]
  explains:
    - path: windows_profile
      server-owned: [{ admin_username: azureuser }]
      when: { "network_profile[0].network_plugin": azure }
    # An add-on that is left out is off, but for the dashboard of old clusters.
    - path: addon_profile[*].*
      except-paths: ["addon_profile[*].kube_dashboard"]
      server-owned: [{ enabled: false, $rest: $zero }]
  why: AKS reports profiles that nobody asked for, such as a Windows profile with its stock user and no password.
  fix: Upgrade the provider, or declare the profile as AKS reports it.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-azurerm/issues/6287
  examples:
    noise:
      - before: { network_profile: [{ network_plugin: azure }], windows_profile: [{ admin_username: azureuser, admin_password: "" }] }
        after: { network_profile: [{ network_plugin: azure }], windows_profile: [] }
        replace: ["windows_profile[0].admin_username"]
      - before: { addon_profile: [{ azure_policy: [{ enabled: false }] }] }
        after: { addon_profile: [{ azure_policy: [] }] }
    real:
      - before: { network_profile: [{ network_plugin: azure }], windows_profile: [{ admin_username: azureuser, admin_password: example }] }
      - before: { addon_profile: [{ azure_policy: [{ enabled: true }] }] }
        after: { addon_profile: [{ azure_policy: [] }] }
        replace: []
