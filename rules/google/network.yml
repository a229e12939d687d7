- id: google/firewall-default-range
  resources: [google_compute_firewall]
  explains:
    - path: source_ranges
      server-default: [0.0.0.0/0]
      when: { direction: { $optional: INGRESS }, source_tags: $unset, source_service_accounts: $unset }
    - path: destination_ranges
      server-default: [0.0.0.0/0]
      when: { direction: EGRESS }
  why: A firewall rule that names no peer applies to every address, and the API spells that out as `0.0.0.0/0`.
  fix: State the range, so that readers see that the rule is open to all.
  reference: https://github.com/hashicorp/terraform-provider-google/pull/147
  examples:
    noise:
      - before: { direction: INGRESS, source_ranges: [0.0.0.0/0] }
        after: { direction: INGRESS, source_ranges: [] }
    real:
      - before: { direction: INGRESS, source_ranges: [10.0.0.0/8] }
      - before: { direction: INGRESS, source_tags: [web], source_ranges: [0.0.0.0/0] }
        after: { direction: INGRESS, source_tags: [web], source_ranges: [] }

- id: google/range-order
  resources: [google_compute_subnetwork, google_compute_router, google_compute_router_peer]
  path: [secondary_ip_range, "**.advertised_ip_ranges"]
  same: unordered
  why: The API returns these ranges in its own order, which means nothing.
  fix: List the ranges in the order that the API returns.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/1770
  examples:
    noise:
      - before: { secondary_ip_range: [{ range_name: services, ip_cidr_range: 10.35.4.0/22 }, { range_name: pods, ip_cidr_range: 10.34.0.0/16 }] }
        after: { secondary_ip_range: [{ range_name: pods, ip_cidr_range: 10.34.0.0/16 }, { range_name: services, ip_cidr_range: 10.35.4.0/22 }] }
    real:
      - after: { secondary_ip_range: [{ range_name: pods, ip_cidr_range: 10.35.4.0/22 }, { range_name: services, ip_cidr_range: 10.34.0.0/16 }] }

- id: google/router-keepalive
  resources: [google_compute_router]
  path: bgp[*].keepalive_interval
  inert: true
  when: { $before: 0, $after: 20 }
  why: A router made before the setting existed reports no keepalive interval, and uses the default of 20 seconds.
  fix: Apply once, or upgrade the provider.
  fix-hcl: ""
  reference: https://github.com/terraform-google-modules/terraform-google-cloud-router/issues/41
  examples:
    noise:
      - before: { bgp: [{ asn: 64512, keepalive_interval: 0 }] }
        after: { bgp: [{ asn: 64512, keepalive_interval: 20 }] }
    real:
      - before: { bgp: [{ asn: 64512, keepalive_interval: 60 }] }
