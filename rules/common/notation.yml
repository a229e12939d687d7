# Formats that mean the same whichever provider carries them. `except-resources` leaves out the
# providers that have a rule of their own.

- id: common/duration
  resources: [nomad_*, castai_*, consul_*, konnect_*, scalingo_*, sumologic_*]
  path: ["**.*duration", "**.*interval", "**.*timeout", "**.*ttl", "**.duration_before_trigger", "**.remind_every", "**.time_window"]
  same: duration
  why: The provider reads the same length of time back in other units.
  fix: Write the duration as it comes back, or upgrade the provider.
  reference: https://github.com/hashicorp/terraform-provider-nomad/issues/614
  examples:
    noise:
      - type: nomad_acl_token
        before: { expiration_ttl: 1h0m0s }
        after: { expiration_ttl: 1h }
        replace: [expiration_ttl]
    real:
      - after: { expiration_ttl: 1m }

- id: common/expiry-instant
  resources: ["*"]
  except-resources: [aws_*, azuread_*, azurerm_*, google_*]
  path: [expiration, expiration_date, expiration_time, expiration_timestamp, expires_at, expires_on, expiry, not_after, not_before, valid_until]
  same: timestamp
  why: Both times are one instant, written with another UTC offset or precision.
  fix: Write the time as it comes back, which is usually in UTC.
  reference: https://github.com/stackitcloud/terraform-provider-stackit/pull/667
  examples:
    noise:
      - type: stackit_objectstorage_credential
        before: { expiration_timestamp: "2027-01-01T10:00:00Z" }
        after: { expiration_timestamp: "2027-01-01T12:00:00+02:00" }
    real:
      - after: { expiration_timestamp: "2027-01-01T10:00:00+02:00" }

- id: common/ipv6-notation
  resources: [vcd_*, infoblox_*, iosxe_*]
  path: ["**.*address", "**.*gateway", "**.cidr", "**.ip", "**.ipv6_addr", "**.prefix"]
  same: cidr
  when: { $before: &ipv6 { $regex: '.*:.*' }, $after: *ipv6 }
  why: Both sides are one IPv6 address, with zeros or letter case written differently.
  fix: Write the address as it comes back.
  reference: https://github.com/vmware/terraform-provider-vcd/issues/1372
  examples:
    noise:
      - type: vcd_nsxt_network_imported
        before: { secondary_gateway: "2001:db8:0:0:0:0:0:1" }
        after: { secondary_gateway: "2001:db8::1" }
        replace: [secondary_gateway]
    real:
      - after: { secondary_gateway: "2001:db8:1::" }
      - before: { secondary_gateway: "2001:db8::1/64" }
        after: { secondary_gateway: "2001:db8::2/64" }

- id: common/txt-record-quotes
  resources: [vultr_dns_record, gandi_livedns_record, desec_rrset]
  path: [data, "records[*]", "values[*]"]
  rewrite: [{ from: '^"([^"\\]*)"$', to: $1 }]
  when: { type: TXT }
  why: The DNS service puts quotes around a TXT value that has none.
  fix: Write the quotes as part of the value.
  reference: https://github.com/vultr/terraform-provider-vultr/issues/153
  examples:
    noise:
      - before: { type: TXT, data: '"v=spf1 mx -all"' }
        after: { type: TXT, data: v=spf1 mx -all }
    real:
      - before: { type: TXT, data: '"v=spf1" "mx -all"' }

- id: common/empty-description
  resources: ["*"]
  except-resources: [aws_*, azurerm_*, google_*]
  path: [comment, description, notes]
  same: empty
  why: The text is empty on both sides; one writes that as `""` and the other as `null`.
  fix: Write the empty value as the state holds it, or upgrade the provider.
  reference: https://github.com/cloudflare/terraform-provider-cloudflare/issues/7133
  examples:
    noise:
      - type: cloudflare_zero_trust_device_posture_rule
        before: { description: null }
        after: { description: "" }
    real:
      - before: { description: Laptops }
