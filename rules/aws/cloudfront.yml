- id: aws/cloudfront-origin-shield-off
  resources: [aws_cloudfront_distribution]
  explains:
    - path: origin[*].origin_shield
      server-default: [{ enabled: false, origin_shield_region: $any }]
    - path: origin[*].origin_shield[*].origin_shield_region
      inert: true
      when: { ^.enabled: false }
  why: CloudFront does not return an origin shield that is switched off.
  fix: Emit the `origin_shield` block only when it is enabled.
  fix-hcl: |
    dynamic "origin_shield" {
      for_each = var.origin_shield_region == null ? [] : [var.origin_shield_region]
      content {
        enabled              = true
        origin_shield_region = origin_shield.value
      }
    }
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/33464
  examples:
    noise:
      - before: { origin: [{ origin_id: site, origin_shield: [] }] }
        after: { origin: [{ origin_id: site, origin_shield: [{ enabled: false }] }] }
    real:
      - after: { origin: [{ origin_id: site, origin_shield: [{ enabled: true, origin_shield_region: us-east-1 }] }] }

- id: aws/cloudfront-empty-origin-config
  resources: [aws_cloudfront_distribution]
  explains:
    - path: origin[*].s3_origin_config
      server-default: [{}]
    - path: origin[*].response_completion_timeout
      same: zero
  why: The provider does not read back an `s3_origin_config` that names no origin access identity.
  fix: Remove the empty `s3_origin_config` block; an origin access control does not need it.
  fix-hcl: ""
  reference: https://github.com/pulumi/pulumi-aws/issues/6623
  examples:
    noise:
      - before: { origin: [{ origin_id: site, s3_origin_config: [] }] }
        after: { origin: [{ origin_id: site, s3_origin_config: [{ origin_access_identity: "" }] }] }
    real:
      - before: { origin: [{ origin_id: site, s3_origin_config: [{ origin_access_identity: origin-access-identity/cloudfront/E1 }] }] }

- id: aws/cloudfront-default-certificate
  resources: [aws_cloudfront_distribution]
  path: ["viewer_certificate[*].minimum_protocol_version", "viewer_certificate[*].ssl_support_method"]
  inert: true
  when: { ^.cloudfront_default_certificate: true, ^.acm_certificate_arn: $unset, ^.iam_certificate_id: $unset }
  why: With the default certificate CloudFront ignores the TLS settings and keeps allowing TLSv1.
  fix: Leave the settings out, or use a certificate of your own to enforce them.
  reference: https://github.com/hashicorp/terraform-provider-aws/pull/10639
  examples:
    noise:
      - before: { viewer_certificate: [{ cloudfront_default_certificate: true, minimum_protocol_version: TLSv1 }] }
        after: { viewer_certificate: [{ cloudfront_default_certificate: true, minimum_protocol_version: TLSv1.2_2021 }] }
    real:
      - before: { viewer_certificate: [{ cloudfront_default_certificate: false, minimum_protocol_version: TLSv1 }] }
        after: { viewer_certificate: [{ cloudfront_default_certificate: false, minimum_protocol_version: TLSv1.2_2021 }] }

- id: aws/cloudfront-list-order
  resources: [aws_cloudfront_distribution]
  path:
    - "**.allowed_methods"
    - "**.cached_methods"
    - "**.forwarded_values[*].headers"
    - "**.origin_ssl_protocols"
    - "**.query_string_cache_keys"
    - "**.trusted_key_groups"
    - "**.trusted_signers"
    - "**.whitelisted_names"
  same: unordered
  why: CloudFront returns the signers, methods and cache keys of a behaviour in its own order.
  fix: List them in the order that CloudFront returns.
  reference: https://github.com/hashicorp/terraform-provider-aws/pull/46469
  examples:
    noise:
      - before: { default_cache_behavior: [{ trusted_key_groups: [group-b, group-a] }] }
        after: { default_cache_behavior: [{ trusted_key_groups: [group-a, group-b] }] }
    real:
      - before: { ordered_cache_behavior: [{ path_pattern: /api/static/* }, { path_pattern: /api/* }] }
        after: { ordered_cache_behavior: [{ path_pattern: /api/* }, { path_pattern: /api/static/* }] }

- id: aws/cloudfront-empty-header-config
  resources: [aws_cloudfront_response_headers_policy]
  path: [custom_headers_config, remove_headers_config]
  server-default: [{}]
  why: CloudFront does not return a header block that lists no headers.
  fix: Emit the block only when it has items.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/26653
  examples:
    noise:
      - before: { custom_headers_config: [] }
        after: { custom_headers_config: [{ items: [] }] }
    real:
      - before: { custom_headers_config: [{ items: [{ header: X-Stage, value: prod }] }] }

- id: aws/cloudfront-ttl-under-policy
  resources: [aws_cloudfront_distribution]
  path: ["*_cache_behavior[*].default_ttl", "*_cache_behavior[*].max_ttl", "*_cache_behavior[*].min_ttl"]
  inert: true
  when: { $before: $zero, ^.cache_policy_id: $set }
  why: A behaviour with a cache policy takes its lifetimes from the policy.
  fix: Set the lifetimes in the cache policy, and leave them out of the behaviour.
  reference: https://github.com/hashicorp/terraform-provider-aws/pull/40778
  examples:
    noise:
      - before: { default_cache_behavior: [{ cache_policy_id: optimized, default_ttl: 0 }] }
        after: { default_cache_behavior: [{ cache_policy_id: optimized, default_ttl: 3600 }] }
    real:
      - after: { default_cache_behavior: [{ cache_policy_id: null, default_ttl: 3600 }] }
      - before: { default_cache_behavior: [{ cache_policy_id: null, default_ttl: 0 }] }
        after: { default_cache_behavior: [{ cache_policy_id: null, default_ttl: 3600 }] }
