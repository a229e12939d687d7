- id: cloudflare/record-name
  resources: [cloudflare_dns_record, cloudflare_record]
  path: name
  same: dns-name
  why: Cloudflare stores a record's name in lower case and without a final dot.
  fix: Pass the name through `lower` and `trimsuffix(..., ".")`.
  reference: https://github.com/cloudflare/terraform-provider-cloudflare/issues/154
  examples:
    noise:
      - before: { name: _check.example.com }
        after: { name: _Check.example.com. }
    real:
      - after: { name: _check.example.net. }

- id: cloudflare/record-target
  resources: [cloudflare_dns_record, cloudflare_record]
  explains:
    - path: [content, value]
      same: dns-name
      when: { type: { $one-of: [CNAME, MX, NS, PTR] } }
    - path: [data.target, "data[*].target"]
      same: dns-name
      when: { type: SRV }
  why: Cloudflare stores the host that a record points to in lower case and without a final dot.
  fix: Pass the target through `lower` and `trimsuffix(..., ".")`.
  reference: https://github.com/cloudflare/terraform-provider-cloudflare/issues/7286
  examples:
    noise:
      - before: { type: CNAME, content: origin.example.net }
        after: { type: CNAME, content: origin.example.net. }
      - type: cloudflare_record
        before: { type: MX, value: mx.example.net }
        after: { type: MX, value: MX.EXAMPLE.NET }
    real:
      - after: { type: CNAME, content: origin2.example.net. }
      - before: { type: TXT, content: token=abc }
        after: { type: TXT, content: token=ABC }

- id: cloudflare/record-ipv6
  resources: [cloudflare_dns_record, cloudflare_record]
  path: [content, value]
  same: cidr
  when: { type: AAAA }
  why: Cloudflare returns an IPv6 address in its shortest form.
  fix: Write the address as Cloudflare returns it.
  reference: https://github.com/cloudflare/terraform-provider-cloudflare/issues/3354
  examples:
    noise:
      - before: { type: AAAA, content: "2001:db8:8000::" }
        after: { type: AAAA, content: "2001:db8:8000:0:0:0:0:0" }
    real:
      - after: { type: AAAA, content: "2001:db8::8000" }

- id: cloudflare/record-settings-off
  resources: [cloudflare_dns_record]
  path: [settings.flatten_cname, settings.ipv4_only, settings.ipv6_only]
  same: zero
  why: Cloudflare leaves a record setting out of its answer while the setting is off.
  fix: Leave out the settings that are `false`, or upgrade the provider.
  fix-hcl: ""
  reference: https://github.com/cloudflare/terraform-provider-cloudflare/issues/6195
  examples:
    noise:
      - before: { settings: { ipv4_only: null } }
        after: { settings: { ipv4_only: false } }
    real:
      - after: { settings: { ipv4_only: true } }
      - before: { settings: { ipv4_only: true } }
        after: { settings: { ipv4_only: false } }

- id: cloudflare/record-location-fields
  resources: [cloudflare_dns_record]
  path:
    - data.lat_minutes
    - data.lat_seconds
    - data.long_minutes
    - data.long_seconds
    - data.precision_horz
    - data.precision_vert
    - data.size
  same: zero
  when:
    type: { $one-of: [CAA, CERT, DNSKEY, DS, HTTPS, NAPTR, SMIMEA, SRV, SSHFP, SVCB, TLSA, URI] }
  why: >-
    The provider fills in zeros for the fields of a LOC record, which this type of record does not
    have.
  fix: Upgrade the provider.
  fix-hcl: ""
  reference: https://github.com/cloudflare/terraform-provider-cloudflare/issues/5383
  examples:
    noise:
      - before: { type: SRV, data: { port: 443, size: null } }
        after: { type: SRV, data: { port: 443, size: 0 } }
    real:
      - after: { type: SRV, data: { port: 0, size: 0 } }

- id: cloudflare/record-recomputed
  resources: [cloudflare_dns_record]
  path: [created_on, modified_on, comment_modified_on, tags_modified_on, meta, proxiable]
  recomputed: true
  why: >-
    The provider marks a record's timestamps and metadata unknown although the record stays as it
    is.
  fix: Upgrade the provider.
  reference: https://github.com/cloudflare/terraform-provider-cloudflare/issues/5517
  examples:
    noise:
      - before: { ttl: 300, modified_on: "2025-01-01T00:00:00Z" }
        after: { ttl: 300, modified_on: (computed) }
    real:
      - after: { ttl: 60, modified_on: (computed) }

- id: cloudflare/proxied-record-ttl
  resources: [cloudflare_dns_record, cloudflare_record]
  path: ttl
  inert: true
  when: { $before: 1, proxied: true }
  why: Cloudflare chooses the TTL of a proxied record itself, and reports it as 1.
  fix: Set the TTL of a proxied record to 1.
  fix-hcl: |
    ttl = 1
  reference: https://github.com/cloudflare/terraform-provider-cloudflare/issues/126
  examples:
    noise:
      - before: { proxied: true, ttl: 1 }
        after: { proxied: true, ttl: 300 }
    real:
      - after: { proxied: false, ttl: 300 }
      - before: { proxied: false, ttl: 1 }
        after: { proxied: false, ttl: 300 }
