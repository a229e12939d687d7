- id: cloudflare/timestamps-recomputed
  resources: [cloudflare_*]
  # Records have a rule of their own. For the others, new unknowns may be a new secret or deployment.
  except-resources:
    - cloudflare_dns_record
    - cloudflare_*certificate*
    - cloudflare_*deployment
    - cloudflare_*key*
    - cloudflare_*secret*
    - cloudflare_*token
    - cloudflare_worker_version
    - cloudflare_workers_script
  path: [created_at, created_on, last_modified, modified_at, modified_on, updated_at, updated_on]
  recomputed: true
  why: The provider marks the timestamps and all else that Cloudflare computes as unknown, although no argument differs.
  fix: Upgrade the provider.
  reference: https://github.com/cloudflare/terraform-provider-cloudflare/issues/5891
  examples:
    noise:
      - type: cloudflare_zone
        before: { paused: false, status: active, modified_on: "2025-01-01T00:00:00Z" }
        after: { paused: false, status: (computed), modified_on: (computed) }
    real:
      - after: { paused: true, status: (computed), modified_on: (computed) }
      - after: { paused: (unknown), status: (computed), modified_on: (computed) }
      - type: cloudflare_zero_trust_access_service_token
