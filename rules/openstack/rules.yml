- id: openstack/all-ports
  resources: [openstack_networking_secgroup_rule_v2]
  differences:
    - { path: port_range_min, before: 0, after: 1 }
    - { path: port_range_max, before: 0, after: 65535 }
  why: Neutron stores a rule for the ports 1 to 65535 as a rule without a port range.
  fix: Leave out `port_range_min` and `port_range_max`.
  fix-hcl: ""
  reference: https://github.com/terraform-provider-openstack/terraform-provider-openstack/issues/2023
  examples:
    noise:
      - before: { port_range_min: 0, port_range_max: 0 }
        after: { port_range_min: 1, port_range_max: 65535 }
        replace: [port_range_min, port_range_max]
    real:
      - after: { port_range_min: 1, port_range_max: 1024 }

- id: openstack/rule-addresses
  resources: [openstack_compute_secgroup_v2, openstack_networking_secgroup_rule_v2]
  path: ["rule[*].cidr", remote_ip_prefix]
  same: cidr
  why: OpenStack returns an address range in lower case and with its prefix length.
  fix: Write the range as OpenStack returns it.
  reference: https://github.com/hashicorp/terraform/issues/6451
  examples:
    noise:
      - before: { rule: [{ cidr: "2001:db8:fc00::/39" }] }
        after: { rule: [{ cidr: "2001:DB8:FC00::/39" }] }
    real:
      - after: { rule: [{ cidr: "2001:DB8:FC00::/40" }] }

- id: openstack/security-group-id
  resources: [openstack_compute_instance_v2]
  explains:
    - path: security_groups
      same: unordered
    - path: security_groups[*]
      same:
        alias:
          resources: [openstack_networking_secgroup_v2, openstack_compute_secgroup_v2]
          from: [name]
          to: [id]
  why: >-
    OpenStack reports an instance's security groups by name, and these are the ids of the same
    groups.
  fix: Refer to each group's `name`, not to its `id`.
  reference: https://github.com/terraform-provider-openstack/terraform-provider-openstack/issues/6
  examples:
    noise:
      - before: { security_groups: [web] }
        after: { security_groups: [aa11] }
        state: [{ type: openstack_networking_secgroup_v2, values: { name: web, id: aa11 } }]
    real:
      - after: { security_groups: [bb22] }
