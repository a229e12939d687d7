- id: azapi/location-name
  resources: [azapi_resource]
  path: location
  rewrite: [{ from: " ", to: "" }]
  same: case
  why: A region's display name and its short name mean the same.
  fix: Write the region as the state holds it, or upgrade to a provider that compares the two forms.
  reference: https://github.com/Azure/terraform-provider-azapi/issues/360
  examples:
    noise:
      - before: { location: East US }
        after: { location: eastus }
        replace: [location]
    real:
      - after: { location: eastus2 }

- id: azapi/inherited-location
  resources: [azapi_resource]
  path: location
  server-owned: $set
  when:
    type: { $regex: '(?i)Microsoft\.(Web/staticSites/linkedBackends|Relay/namespaces/[^@]+)@.*' }
  why: This type has no location of its own, yet Azure reports that of its parent.
  fix: Upgrade the provider, or set `location` together with `schema_validation_enabled = false`.
  reference: https://github.com/Azure/terraform-provider-azapi/issues/655
  examples:
    noise:
      - before: { type: Microsoft.Web/staticSites/linkedBackends@2022-09-01, location: East US 2 }
        after: { type: Microsoft.Web/staticSites/linkedBackends@2022-09-01, location: null }
        replace: [location]
    real:
      - before: { type: Microsoft.Web/staticSites@2022-09-01, location: East US 2 }
        after: { type: Microsoft.Web/staticSites@2022-09-01, location: null }

- id: azapi/id-case
  resources: [azapi_resource, azapi_update_resource, azapi_data_plane_resource]
  path:
    - parent_id
    - resource_id
    - identity[*].identity_ids[*]
    - body.properties.*Id
    - body.properties.*.id
    - body.properties.*.*Id
    - body.properties.*[*].id
    - body<json>.**.id
    - body<json>.**.*Id
  same: azure-id
  why: Azure ignores letter case in resource ids, and its APIs often return another case than they were sent.
  fix: Write the id in the case that Azure returns. For ids in the body, `ignore_casing = true` does too.
  reference: https://github.com/Azure/terraform-provider-azapi/issues/176
  examples:
    noise:
      - before: { body: { properties: { serverFarmId: /subscriptions/00000000-0000-0000-0000-000000000000/resourcegroups/app/providers/Microsoft.Web/serverfarms/plan } } }
        after: { body: { properties: { serverFarmId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/app/providers/Microsoft.Web/serverFarms/plan } } }
    real:
      - before: { body: { properties: { clientId: aB3x } } }
        after: { body: { properties: { clientId: Ab3X } } }

- id: azapi/identity-order
  resources: [azapi_resource]
  path: identity[*].identity_ids
  same: unordered
  why: Azure keeps user-assigned identities in a map, so they come back in any order.
  fix: Upgrade the provider, or list the ids in the order that the state holds.
  reference: https://github.com/Azure/terraform-provider-azapi/pull/893
  examples:
    noise:
      - before:
          identity:
            - identity_ids:
                - /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/app/providers/Microsoft.ManagedIdentity/userAssignedIdentities/logs
                - /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/app/providers/Microsoft.ManagedIdentity/userAssignedIdentities/vault
        after:
          identity:
            - identity_ids:
                - /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/app/providers/Microsoft.ManagedIdentity/userAssignedIdentities/vault
                - /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/app/providers/Microsoft.ManagedIdentity/userAssignedIdentities/logs
    real:
      - after:
          identity:
            - identity_ids:
                - /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/app/providers/Microsoft.ManagedIdentity/userAssignedIdentities/vault

- id: azapi/output-recomputed
  resources: [azapi_resource, azapi_update_resource]
  path: output
  recomputed: true
  # A change to a write-only body shows as nothing but an unknown `output`.
  when: { sensitive_body: $unconfigured }
  why: Only `output`, the copy of Azure's response, turns unknown; the request is the same.
  fix: Upgrade the provider.
  reference: https://github.com/Azure/terraform-provider-azapi/issues/1239
  examples:
    noise:
      - before: { body: { kind: MarketPlace }, output: {} }
        after: { body: { kind: MarketPlace }, output: (computed) }
    real:
      - after: { body: { kind: ServiceCatalog }, output: (computed) }
      - after: { body: { kind: MarketPlace }, output: (computed), sensitive_body: (unknown) }
