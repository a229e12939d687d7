- id: vault/durations
  resources: ["vault_*"]
  path:
    - ttl
    - "*_ttl"
    - period
    - not_before_duration
    - "tune[*].default_lease_ttl"
    - "tune[*].max_lease_ttl"
  same: seconds
  why: Vault returns a lifetime in its own unit, usually seconds, however it was written.
  fix: Write the lifetime as Vault returns it.
  reference: https://github.com/hashicorp/terraform-provider-vault/issues/1524
  examples:
    noise:
      - type: vault_pki_secret_backend_role
        before: { max_ttl: "86400" }
        after: { max_ttl: 24h }
      - type: vault_auth_backend
        before: { tune: [{ max_lease_ttl: 25h }] }
        after: { tune: [{ max_lease_ttl: 90000s }] }
    real:
      - after: { max_ttl: 24m }
      - type: vault_kv_secret
        before: { data: { ttl: "3600" } }
        after: { data: { ttl: 1h } }

- id: vault/bound-cidrs
  resources: ["vault_*"]
  path: ["token_bound_cidrs[*]", "secret_id_bound_cidrs[*]", "bound_cidrs[*]"]
  same: cidr
  why: Vault returns a range of one address without its prefix length.
  fix: Write a single address without `/32`.
  reference: https://github.com/hashicorp/terraform-provider-vault/issues/1322
  examples:
    noise:
      - type: vault_approle_auth_backend_role
        before: { token_bound_cidrs: [203.0.113.8] }
        after: { token_bound_cidrs: [203.0.113.8/32] }
    real:
      - after: { token_bound_cidrs: [203.0.113.8/29] }

- id: vault/policy-order
  resources: ["vault_*"]
  path: [policies, token_policies, allowed_policies, disallowed_policies]
  same: unordered
  why: Vault sorts the names of policies, and their order does not change what they grant.
  fix: Pass the names through `sort`, or upgrade the provider.
  reference: https://github.com/hashicorp/terraform-provider-vault/issues/436
  examples:
    noise:
      - type: vault_aws_auth_backend_role
        before: { policies: [admin, default] }
        after: { policies: [default, admin] }
    real:
      - after: { policies: [default, root] }

- id: vault/path-slash
  resources:
    - vault_namespace
    - vault_auth_backend
    - vault_mount
    - vault_audit
    - "vault_*_auth_backend"
    - "vault_*_secret_backend"
  path: path
  rewrite:
    - { from: /$, to: "" }
  why: Vault takes the path of a mount or namespace to be the same with and without a final slash.
  fix: Write the path without a final slash, and upgrade the provider if it reads one back.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-vault/issues/390
  examples:
    noise:
      - before: { path: team/ }
        after: { path: team }
    real:
      - after: { path: team/app }

- id: vault/kv-version-2
  resources: [vault_mount]
  explains:
    - differences:
        - { path: type, before: kv, after: kv-v2 }
        - { path: options.version, before: "2", after: null }
    - differences:
        - { path: type, before: kv, after: kv-v2 }
        - { path: options, before: { version: "2" }, after: null }
  why: >-
    `kv-v2` is shorthand that Vault stores as the type `kv` with the option `version = "2"`.
  fix: Write the type and the option as Vault stores them.
  fix-hcl: |
    type    = "kv"
    options = { version = "2" }
  reference: https://github.com/hashicorp/terraform-provider-vault/issues/907
  examples:
    noise:
      - before: { type: kv, options: { version: "2" } }
        after: { type: kv-v2, options: {} }
        replace: [type]
      - before: { type: kv, options: { version: "2" } }
        after: { type: kv-v2, options: null }
        replace: [type]
    real:
      - before: { type: kv, options: { version: "1" } }
        after: { type: kv-v2, options: {} }
      - before: { type: kv, options: {} }
        after: { type: kv-v2, options: {} }

- id: vault/kv-type-with-version
  resources: [vault_mount]
  path: type
  same: { synonyms: [[kv, kv-v2]] }
  when: { options.version: "2" }
  why: Vault reports a `kv-v2` mount as `kv`, and both sides already ask for version 2.
  fix: Set the type to `kv` and keep the option.
  reference: https://github.com/hashicorp/terraform-provider-vault/issues/412
  examples:
    noise:
      - before: { type: kv, options: { version: "2" } }
        after: { type: kv-v2, options: { version: "2" } }
        replace: [type]
    real:
      - before: { type: kv, options: { version: "1" } }
        after: { type: kv-v2, options: { version: "2" } }

- id: vault/pem-layout
  resources:
    - vault_jwt_auth_backend
    - vault_kubernetes_auth_backend_config
    - vault_cert_auth_backend_role
    - vault_ldap_auth_backend
  path:
    - "jwt_validation_pubkeys[*]"
    - oidc_discovery_ca_pem
    - jwks_ca_pem
    - "pem_keys[*]"
    - kubernetes_ca_cert
    - certificate
  same: pem
  why: Vault returns a public key or certificate without the newline at its end.
  fix: Pass the text through `trimspace`.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-vault/issues/1055
  examples:
    noise:
      - before:
          jwt_validation_pubkeys: ["-----BEGIN PUBLIC KEY-----\nQUJD\n-----END PUBLIC KEY-----"]
        after:
          jwt_validation_pubkeys: ["-----BEGIN PUBLIC KEY-----\nQUJD\n-----END PUBLIC KEY-----\n"]
    real:
      - after:
          jwt_validation_pubkeys: ["-----BEGIN PUBLIC KEY-----\nQUJE\n-----END PUBLIC KEY-----\n"]

- id: vault/pki-key-usage
  resources: [vault_pki_secret_backend_role]
  path: key_usage
  server-default: [DigitalSignature, KeyAgreement, KeyEncipherment]
  # A written `key_usage = []` gives the same diff, and asks for a role without key usages.
  when: { key_usage: $unconfigured }
  why: >-
    Vault gives a PKI role three default key usages when the configuration does not mention any.
  fix: Declare the three key usages, or upgrade the provider.
  reference: https://github.com/hashicorp/terraform-provider-vault/issues/748
  examples:
    noise:
      - before: { key_usage: [DigitalSignature, KeyAgreement, KeyEncipherment] }
        after: { key_usage: [] }
    real:
      - before: { key_usage: [DigitalSignature] }
        after: { key_usage: [] }
      - before: { key_usage: [] }
        after: { key_usage: [DigitalSignature, KeyAgreement, KeyEncipherment] }

- id: vault/auth-defaults
  resources: [vault_auth_backend, "vault_*_auth_backend*"]
  explains:
    - path: tune[*].token_type
      server-default: default-service
    - path: tune[*].listing_visibility
      server-default: hidden
    # One way only: a server can have another default than 32 days.
    - path: ["tune[*].default_lease_ttl", "tune[*].max_lease_ttl"]
      server-owned: { $one-of: [768h, 768h0m0s, 2764800s] }
    - path: token_type
      server-default: default
  why: Vault reports its own defaults for the settings that an auth method or role leaves out.
  fix: Declare the value that Vault reports.
  reference: https://github.com/hashicorp/terraform-provider-vault/issues/711
  examples:
    noise:
      - before: { tune: [{ token_type: default-service, max_lease_ttl: 768h }] }
        after: { tune: [{ token_type: "", max_lease_ttl: "" }] }
    real:
      - before: { tune: [{ token_type: batch, max_lease_ttl: 768h }] }
      - before: { tune: [{ token_type: default-service, max_lease_ttl: 1h }] }
