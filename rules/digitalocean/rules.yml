- id: digitalocean/firewall-all-ports
  resources: [digitalocean_firewall]
  explains:
    - path: [inbound_rule, outbound_rule]
      same: unordered
    - path: ["inbound_rule[*].port_range", "outbound_rule[*].port_range"]
      same: { synonyms: [["0", all, 1-65535]] }
  why: >-
    DigitalOcean returns firewall rules, which only ever allow, in its own order and with `0` for
    all ports.
  fix: Write all ports as `1-65535`, and upgrade the provider.
  fix-hcl: ""
  reference: https://github.com/poseidon/typhoon/issues/3
  examples:
    noise:
      - before: { inbound_rule: [{ protocol: tcp, port_range: "0" }] }
        after: { inbound_rule: [{ protocol: tcp, port_range: all }] }
    real:
      - before: { inbound_rule: [{ protocol: tcp, port_range: "22" }] }
        after: { inbound_rule: [{ protocol: tcp, port_range: all }] }

- id: digitalocean/firewall-icmp-port
  resources: [digitalocean_firewall]
  path: ["inbound_rule[*].port_range", "outbound_rule[*].port_range"]
  inert: true
  when: { ^.protocol: icmp }
  why: ICMP has no ports, so DigitalOcean ignores the range and reports `0`.
  fix: Leave `port_range` out of ICMP rules, and upgrade the provider.
  reference: https://github.com/digitalocean/terraform-provider-digitalocean/issues/30
  examples:
    noise:
      - before: { outbound_rule: [{ protocol: icmp, port_range: "0" }] }
        after: { outbound_rule: [{ protocol: icmp, port_range: "" }] }
    real:
      - after: { outbound_rule: [{ protocol: tcp, port_range: "53" }] }

- id: digitalocean/region-case
  resources: ["digitalocean_*"]
  path: region
  same: case
  why: DigitalOcean returns a region in lower case.
  fix: Write the region in lower case.
  reference: https://github.com/hashicorp/terraform/pull/7044
  examples:
    noise:
      - type: digitalocean_droplet
        before: { region: fra1 }
        after: { region: FRA1 }
        replace: [region]
    real:
      - after: { region: AMS3 }

- id: digitalocean/ssh-key-ends
  resources: [digitalocean_ssh_key]
  path: public_key
  same: trim
  why: DigitalOcean trims the newline from the end of an SSH key.
  fix: Pass the key through `trimspace`.
  reference: https://github.com/hashicorp/terraform/pull/8173
  examples:
    noise:
      - before: { public_key: ssh-ed25519 AAAAExample1 }
        after: { public_key: "ssh-ed25519 AAAAExample1\n" }
        replace: [public_key]
    real:
      - after: { public_key: "ssh-ed25519 AAAAExample2\n" }

- id: digitalocean/record-ipv6
  resources: [digitalocean_record]
  path: value
  same: cidr
  when: { type: AAAA }
  why: DigitalOcean returns an IPv6 address in its own spelling.
  fix: Write the address as DigitalOcean returns it.
  reference: https://github.com/hashicorp/terraform/issues/3282
  examples:
    noise:
      - before: { type: AAAA, value: "2001:db8::b66" }
        after: { type: AAAA, value: "2001:DB8::B66" }
    real:
      - after: { type: AAAA, value: "2001:DB8::B660" }

- id: digitalocean/record-apex
  resources: [digitalocean_record]
  explains:
    - path: name
      rewrite:
        - { from: ^@$, to: "{domain}." }
    - path: value
      rewrite:
        - { from: ^@$, to: "{domain}." }
      when: { type: { $one-of: [CNAME, MX, NS] } }
  why: >-
    `@` and the domain's full name both stand for the domain itself.
  fix: Write the name as DigitalOcean returns it.
  reference: https://github.com/digitalocean/terraform-provider-digitalocean/issues/664
  examples:
    noise:
      - before: { domain: example.com, name: "@" }
        after: { domain: example.com, name: example.com. }
    real:
      - after: { domain: example.com, name: www.example.com. }

- id: digitalocean/maintenance-hour
  resources: [digitalocean_database_cluster]
  path: maintenance_window[*].hour
  rewrite: [{ from: '^(\d\d:\d\d):00$', to: $1 }]
  why: The API adds seconds to the hour of the maintenance window.
  fix: Upgrade the provider.
  reference: https://github.com/digitalocean/terraform-provider-digitalocean/pull/1094
  examples:
    noise:
      - before: { maintenance_window: [{ hour: "13:00:00" }] }
        after: { maintenance_window: [{ hour: "13:00" }] }
    real:
      - after: { maintenance_window: [{ hour: "13:30" }] }
