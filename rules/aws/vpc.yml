- id: aws/security-group-rules-regrouped
  resources: [aws_security_group, aws_default_security_group]
  path: [ingress, egress]
  same: { regrouped: [cidr_blocks, ipv6_cidr_blocks, prefix_list_ids, security_groups, self] }
  why: EC2 merges rules that share ports and a protocol, and the same ports stay open to the same peers.
  fix: Write one block for each port range and protocol, or one `aws_vpc_security_group_ingress_rule` for each peer.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform/issues/2471
  examples:
    noise:
      - before: { ingress: [{ from_port: 443, cidr_blocks: [10.0.0.0/16, 10.1.0.0/16] }] }
        after: { ingress: [{ from_port: 443, cidr_blocks: [10.1.0.0/16] }, { from_port: 443, cidr_blocks: [10.0.0.0/16] }] }
    real:
      - after: { ingress: [{ from_port: 22, cidr_blocks: [10.1.0.0/16] }, { from_port: 443, cidr_blocks: [10.0.0.0/16] }] }

- id: aws/protocol-number
  resources:
    - aws_network_acl_rule
    - aws_network_acl
    - aws_default_network_acl
    - aws_security_group
    - aws_security_group_rule
    - aws_default_security_group
    - aws_vpc_security_group_*_rule
  path: ["**.protocol", ip_protocol]
  same:
    synonyms:
      - ["-1", all, ALL]
      - ["1", icmp, ICMP]
      - ["6", tcp, TCP]
      - ["17", udp, UDP]
      - ["58", icmpv6]
  why: EC2 accepts a protocol by name or by number and returns only one of the two.
  fix: Write the protocol as EC2 returns it.
  reference: https://github.com/hashicorp/terraform/issues/13012
  examples:
    noise:
      - before: { protocol: all }
        after: { protocol: "-1" }
        replace: [protocol]
    real:
      - after: { protocol: "1" }

- id: aws/ports-of-all-protocols
  resources: [aws_network_acl_rule, aws_security_group_rule, aws_network_acl, aws_default_network_acl, aws_security_group, aws_default_security_group]
  path: ["**.from_port", "**.to_port"]
  inert: true
  when: { ^.protocol: { $one-of: ["-1", all] } }
  why: A rule for all protocols covers every port, so EC2 drops its port range.
  fix: Set both ports to 0, or name a protocol if the rule should cover only these ports.
  fix-hcl: <key> = 0
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/140
  examples:
    noise:
      - before: { protocol: "-1", to_port: 0 }
        after: { protocol: "-1", to_port: 65535 }
        replace: [to_port]
    real:
      - before: { protocol: tcp, to_port: 0 }
        after: { protocol: tcp, to_port: 65535 }

- id: aws/route-target-in-gateway-id
  resources: [aws_route_table, aws_default_route_table, aws_route]
  explains:
    - path: "**.gateway_id"
      already-in: ^.nat_gateway_id
      when: { $before: $unset }
    - path: "**.nat_gateway_id"
      server-owned: { $regex: "nat-[0-9a-f]+" }
      when:
        ^.gateway_id: { $optional: { $regex: "nat-[0-9a-f]+" } }
        ^.carrier_gateway_id: $unset
        ^.core_network_arn: $unset
        ^.egress_only_gateway_id: $unset
        ^.local_gateway_id: $unset
        ^.network_interface_id: $unset
        ^.transit_gateway_id: $unset
        ^.vpc_endpoint_id: $unset
        ^.vpc_peering_connection_id: $unset
  why: The route already leads to this NAT gateway; its id was given in `gateway_id` and is read back into `nat_gateway_id`.
  fix: Pass the id in `nat_gateway_id`.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform/issues/8035
  examples:
    noise:
      - before: { route: [{ cidr_block: 0.0.0.0/0, gateway_id: "", nat_gateway_id: nat-01 }] }
        after: { route: [{ cidr_block: 0.0.0.0/0, gateway_id: nat-01, nat_gateway_id: "" }] }
    real:
      - after: { route: [{ cidr_block: 0.0.0.0/0, gateway_id: nat-02, nat_gateway_id: "" }] }
      - after: { route: [{ cidr_block: 0.0.0.0/0, gateway_id: igw-01, nat_gateway_id: "" }] }
      - after: { route: [] }
      - before: { route: [{ cidr_block: 0.0.0.0/0, gateway_id: igw-01, nat_gateway_id: "" }] }
        after: { route: [{ cidr_block: 0.0.0.0/0, gateway_id: "", nat_gateway_id: "" }] }
      - before: { route: [{ cidr_block: 0.0.0.0/0, nat_gateway_id: nat-01, vpc_endpoint_id: "" }] }
        after: { route: [{ cidr_block: 0.0.0.0/0, nat_gateway_id: "", vpc_endpoint_id: (computed) }] }

- id: aws/route-instance-of-interface
  resources: [aws_route_table, aws_default_route_table]
  path: route[*].instance_id
  server-owned: { $regex: "i-[0-9a-f]+" }
  when: { ^.network_interface_id: $set }
  why: For a route to a network interface, EC2 also reports the instance that the interface is attached to.
  fix: Upgrade the provider to version 5 or later, or move the route to an `aws_route`.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/1426
  examples:
    noise:
      - before: { route: [{ cidr_block: 0.0.0.0/0, network_interface_id: eni-01, instance_id: i-01 }] }
        after: { route: [{ cidr_block: 0.0.0.0/0, network_interface_id: eni-01, instance_id: "" }] }
    real:
      - after: { route: [{ cidr_block: 0.0.0.0/0, network_interface_id: eni-02, instance_id: "" }] }

- id: aws/network-acl-action-case
  resources: [aws_network_acl, aws_default_network_acl, aws_network_acl_rule]
  path: ["ingress[*].action", "egress[*].action", rule_action]
  same: case
  why: EC2 returns a rule's action in lower case.
  fix: Write `allow` or `deny` in lower case.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/918
  examples:
    noise:
      - before: { ingress: [{ rule_no: 1, action: allow }] }
        after: { ingress: [{ rule_no: 1, action: Allow }] }
    real:
      - after: { ingress: [{ rule_no: 1, action: Deny }] }
