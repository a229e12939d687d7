- id: aws/instance-security-group-ids
  resources: [aws_instance, aws_spot_instance_request]
  path: security_groups
  already-in: vpc_security_group_ids
  why: The instance already has these groups; ids given in `security_groups` are read back into `vpc_security_group_ids`.
  fix: Pass group ids in `vpc_security_group_ids`, and remove `security_groups`.
  fix-hcl: vpc_security_group_ids = <after>
  reference: https://github.com/SUSE/ha-sap-terraform-deployments/pull/438
  examples:
    noise:
      - before: { security_groups: [], vpc_security_group_ids: [sg-01] }
        after: { security_groups: [sg-01], vpc_security_group_ids: (computed) }
        replace: [security_groups]
    real:
      - before: { security_groups: [], vpc_security_group_ids: [sg-01, sg-02] }
      - after: { security_groups: [sg-01, sg-02], vpc_security_group_ids: (computed) }

- id: aws/instance-cpu-credits
  resources: [aws_instance, aws_spot_instance_request]
  # One way only: an account can change the default, so a mode that was not read back is not known.
  explains:
    - path: credit_specification
      server-default: [{ cpu_credits: unlimited }]
      when: { $before: $set, instance_type: { $regex: 't(3|3a|4g)\..+' } }
    - path: credit_specification
      server-default: [{ cpu_credits: standard }]
      when: { $before: $set, instance_type: { $regex: 't2\..+' } }
  why: EC2 reports the default CPU credit mode of the instance family when none was asked for.
  fix: Declare the credit mode.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/5651
  examples:
    noise:
      - before: { instance_type: t3.small, credit_specification: [{ cpu_credits: unlimited }] }
        after: { instance_type: t3.small, credit_specification: [] }
    real:
      - before: { instance_type: t3.small, credit_specification: [{ cpu_credits: standard }] }
      - before: { instance_type: t4g.small, credit_specification: [] }
        after: { instance_type: t4g.small, credit_specification: [{ cpu_credits: unlimited }] }

- id: aws/fixed-volume-iops
  resources: [aws_instance, aws_ebs_volume, aws_launch_configuration, aws_spot_instance_request]
  explains:
    - path: "*_block_device[*].iops"
      inert: true
      when: { ^.volume_type: { $one-of: [gp2, sc1, st1, standard] } }
    - path: iops
      inert: true
      when: { type: { $one-of: [gp2, sc1, st1, standard] } }
  why: The IOPS of this volume type follow from its size and cannot be set.
  fix: Set `iops` only for `gp3`, `io1` and `io2` volumes.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/1521
  examples:
    noise:
      - before: { root_block_device: [{ volume_type: gp2, iops: 150 }] }
        after: { root_block_device: [{ volume_type: gp2, iops: 100 }] }
    real:
      - before: { root_block_device: [{ volume_type: gp3, iops: 6000 }] }
        after: { root_block_device: [{ volume_type: gp3, iops: 3000 }] }

- id: aws/launch-template-empty-blocks
  resources: [aws_launch_template]
  explains:
    - path: [credit_specification, iam_instance_profile, instance_market_options, placement]
      server-default: [{}]
    - path: [enclave_options, hibernation_options, monitoring]
      server-default: [{ $rest: $zero }]
    - path: ["enclave_options[*].enabled", "monitoring[*].enabled"]
      same: zero
  why: The block sets nothing, or only switches off what is off by default, so the template launches the same instances.
  fix: Emit the block only when it has content, with a `dynamic` block.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/15933
  examples:
    noise:
      - before: { instance_market_options: [], latest_version: 4 }
        after: { instance_market_options: [{ market_type: null }], latest_version: (computed) }
    real:
      - before: { instance_market_options: [{ market_type: spot }], latest_version: 4 }

- id: aws/node-group-template-version
  resources: [aws_eks_node_group]
  path: launch_template[*].version
  when: { $after: { $regex: '\$Latest' } }
  read-back-from: { resource: aws_launch_template, link: { id: [^.id] }, at: latest_version, when: { latest_version: $set } }
  why: EKS resolves `$Latest` to a number, and the node group already runs the template's latest version.
  fix: Pass the template's `latest_version`.
  fix-hcl: ""
  reference: https://github.com/terraform-aws-modules/terraform-aws-eks/issues/1446
  examples:
    noise:
      - before: { launch_template: [{ id: lt-01, version: "2" }] }
        after: { launch_template: [{ id: lt-01, version: $Latest }] }
        state: [{ type: aws_launch_template, values: { id: lt-01, latest_version: 2 } }]
    real:
      - state: [{ type: aws_launch_template, values: { id: lt-01, latest_version: 3 } }]

- id: aws/lifecycle-hook-defaults
  resources: [aws_autoscaling_lifecycle_hook, aws_autoscaling_group]
  explains:
    - path: "**.default_result"
      server-default: ABANDON
    - path: "**.heartbeat_timeout"
      server-default: 3600
  why: Auto Scaling fills in the default result and timeout of a lifecycle hook.
  fix: Declare the default.
  reference: https://github.com/hashicorp/terraform/issues/4572
  examples:
    noise:
      - before: { default_result: ABANDON }
        after: { default_result: null }
    real:
      - before: { default_result: CONTINUE }
