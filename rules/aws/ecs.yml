- id: aws/container-definitions
  resources: [aws_ecs_task_definition]
  path: container_definitions
  same: container-definitions
  why: ECS fills in the defaults of each container and returns its variables in any order.
  fix: Upgrade the provider, or declare the defaults that ECS returns, such as the health check's `interval`, `retries` and `timeout`.
  fix-hcl: ""
  reference: https://github.com/terraform-aws-modules/terraform-aws-ecs/issues/148
  examples:
    noise:
      - before:
          container_definitions: '[{"name":"api","essential":true,"mountPoints":[],"healthCheck":{"command":["CMD","true"],"interval":30,"retries":3,"timeout":5}}]'
        after: { container_definitions: '[{"name":"api","healthCheck":{"command":["CMD","true"]}}]' }
        replace: [container_definitions]
      - before: { container_definitions: '[{"name":"api","linuxParameters":{"capabilities":{"add":[],"drop":[]}}}]' }
        after: { container_definitions: '[{"name":"api","linuxParameters":{"capabilities":{}}}]' }
    real:
      - before: { container_definitions: '[{"name":"api","healthCheck":{"command":["CMD","true"],"retries":10}}]' }
      - before: { container_definitions: '[{"name":"api","linuxParameters":{"capabilities":{"add":[],"drop":["ALL"]}}}]' }
        after: { container_definitions: '[{"name":"api","linuxParameters":{"capabilities":{}}}]' }

- id: aws/container-host-port
  resources: [aws_ecs_task_definition]
  explains:
    - path: container_definitions<container-definitions>[*].portMappings[*].hostPort
      server-default: { $at: ^.containerPort }
      when: { network_mode: { $one-of: [awsvpc, host] } }
    - path: container_definitions<container-definitions>[*].portMappings[*].hostPort
      server-default: 0
  why: ECS fills in a missing host port, with the container's port in `awsvpc` and `host` mode and with 0 otherwise.
  fix: Declare `hostPort` in each port mapping.
  fix-hcl: hostPort = <before>
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/3401
  examples:
    noise:
      - before: { network_mode: awsvpc, container_definitions: '[{"name":"api","portMappings":[{"containerPort":80,"hostPort":80}]}]' }
        after: { network_mode: awsvpc, container_definitions: '[{"name":"api","portMappings":[{"containerPort":80}]}]' }
        replace: [container_definitions]
    real:
      - before: { network_mode: bridge, container_definitions: '[{"name":"api","portMappings":[{"containerPort":80,"hostPort":80}]}]' }
        after: { network_mode: bridge, container_definitions: '[{"name":"api","portMappings":[{"containerPort":80}]}]' }

- id: aws/firelens-user
  resources: [aws_ecs_task_definition]
  path: container_definitions<container-definitions>[*].user
  server-default: "0"
  when: { ^.firelensConfiguration: $set }
  why: ECS sets the user of a FireLens log router to `"0"`.
  fix: Declare that user in the log router's container definition.
  fix-hcl: user = "0"
  reference: https://github.com/hashicorp/terraform-provider-aws/pull/41394
  examples:
    noise:
      - before: { container_definitions: '[{"name":"logs","firelensConfiguration":{"type":"fluentbit"},"user":"0"}]' }
        after: { container_definitions: '[{"name":"logs","firelensConfiguration":{"type":"fluentbit"}}]' }
        replace: [container_definitions]
    real:
      - before: { container_definitions: '[{"name":"api","user":"0"}]' }
        after: { container_definitions: '[{"name":"api"}]' }

- id: aws/ecs-placement-field
  resources: [aws_ecs_service]
  path: "*placement_strategy[*].field"
  same: { synonyms: [[host, instanceId], [cpu, CPU], [memory, MEMORY]] }
  why: ECS returns the placement field `host` as `instanceId`, and `cpu` and `memory` in capitals.
  fix: Write the field as ECS returns it.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/938
  examples:
    noise:
      - before: { ordered_placement_strategy: [{ type: spread, field: instanceId }] }
        after: { ordered_placement_strategy: [{ type: spread, field: host }] }
    real:
      - after: { ordered_placement_strategy: [{ type: spread, field: "attribute:ecs.availability-zone" }] }

- id: aws/ecs-deployment-defaults
  resources: [aws_ecs_service]
  explains:
    - path: [alarms, deployment_circuit_breaker]
      server-default: [{ enable: false, rollback: false }]
    - path: deployment_controller
      server-default: [{ type: ECS }]
  why: A circuit breaker that is switched off and the `ECS` deployment controller are what a service has by default.
  fix: Emit `deployment_circuit_breaker` only for the `ECS` controller, and declare it there.
  reference: https://github.com/cloudposse/terraform-aws-ecs-alb-service-task/pull/165
  examples:
    noise:
      - before: { deployment_circuit_breaker: [] }
        after: { deployment_circuit_breaker: [{ enable: false, rollback: false }] }
    real:
      - before: { deployment_circuit_breaker: [{ enable: true, rollback: true }] }

- id: aws/ecs-cluster-default-strategy
  resources: [aws_ecs_service]
  explains:
    - path: capacity_provider_strategy
      # Only a new service takes the default. With this switch the provider updates it in place.
      when: &replaced { force_new_deployment: $zero }
      read-back-from:
        resource: aws_ecs_cluster_capacity_providers
        link: { cluster_name: [cluster] }
        at: default_capacity_provider_strategy
    - path: capacity_provider_strategy
      when: *replaced
      read-back-from: { resource: aws_ecs_cluster, link: { arn: [cluster] }, at: default_capacity_provider_strategy }
  why: ECS copies the cluster's default capacity provider strategy into a service that declares none.
  fix: Declare the same strategy on the service.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/11351
  examples:
    noise:
      - before: { cluster: main, capacity_provider_strategy: [{ capacity_provider: FARGATE, weight: 1 }] }
        after: { cluster: main, capacity_provider_strategy: [] }
        replace: [capacity_provider_strategy]
        state:
          - type: aws_ecs_cluster_capacity_providers
            values: { cluster_name: main, default_capacity_provider_strategy: [{ capacity_provider: FARGATE, weight: 1 }] }
    real:
      - before: { cluster: main, capacity_provider_strategy: [{ capacity_provider: FARGATE_SPOT, weight: 1 }] }
      - before: { cluster: main, force_new_deployment: true, capacity_provider_strategy: [{ capacity_provider: FARGATE, weight: 1 }] }
        after: { cluster: main, force_new_deployment: true, capacity_provider_strategy: [] }
        replace: []

- id: aws/batch-container-properties
  resources: [aws_batch_job_definition]
  explains:
    - path: container_properties
      same: json
    - path:
        - container_properties<json>.command
        - container_properties<json>.environment
        - container_properties<json>.linuxParameters.devices
        - container_properties<json>.linuxParameters.tmpfs
        - container_properties<json>.logConfiguration.options
        - container_properties<json>.logConfiguration.secretOptions
        - container_properties<json>.mountPoints
        - container_properties<json>.resourceRequirements
        - container_properties<json>.secrets
        - container_properties<json>.ulimits
        - container_properties<json>.volumes
      same: empty-or-absent
    - path: [container_properties<json>.environment, container_properties<json>.resourceRequirements, container_properties<json>.secrets]
      same: unordered
    # Batch drops a variable whose value is empty.
    - path: container_properties<json>.environment[*]
      server-default: { name: $set, value: $unset }
      when: { $before: $unset }
    - path: container_properties<json>.fargatePlatformConfiguration
      server-default: { platformVersion: LATEST }
    - path: timeout
      server-default: [{}]
  why: Batch returns a job definition with empty lists and the Fargate platform version filled in, and its variables in any order.
  fix: Upgrade the provider, declare `fargatePlatformConfiguration`, and emit `timeout` only when it has a value.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/26960
  examples:
    noise:
      - before: { container_properties: '{"image":"app:1","command":[],"fargatePlatformConfiguration":{"platformVersion":"LATEST"}}' }
        after: { container_properties: '{"image":"app:1"}' }
        replace: [container_properties]
      - before: { container_properties: '{"environment":[]}' }
        after: { container_properties: '{"environment":[{"name":"A","value":""}]}' }
    real:
      - before: { container_properties: '{"image":"app:1","fargatePlatformConfiguration":{"platformVersion":"1.3.0"}}' }
      - before: { container_properties: '{"environment":[{"name":"A","value":"1"}]}' }
        after: { container_properties: '{"environment":[{"name":"A","value":""}]}' }

- id: aws/ecs-latest-platform
  resources: [aws_ecs_service]
  path: platform_version
  inert: true
  when: { $before: 1.4.0, $after: LATEST, deployment_controller: [{ type: CODE_DEPLOY }] }
  why: Under CodeDeploy, ECS reports the version that `LATEST` stands for.
  fix: Name the platform version.
  fix-hcl: platform_version = <before>
  reference: https://github.com/aws/containers-roadmap/issues/2840
  examples:
    noise:
      - before: { platform_version: 1.4.0, deployment_controller: [{ type: CODE_DEPLOY }] }
        after: { platform_version: LATEST, deployment_controller: [{ type: CODE_DEPLOY }] }
    real:
      - before: { platform_version: 1.3.0, deployment_controller: [{ type: CODE_DEPLOY }] }
      - before: { platform_version: 1.4.0, deployment_controller: [{ type: ECS }] }
        after: { platform_version: LATEST, deployment_controller: [{ type: ECS }] }

- id: aws/scaling-linked-role
  resources: [aws_appautoscaling_target]
  path: role_arn
  inert: true
  when: { $before: { $regex: 'arn:[^:]+:iam::\d+:role/aws-service-role/[a-z0-9-]+\.application-autoscaling\.amazonaws\.com/.+' } }
  why: Application Auto Scaling ignores the role that it is given, and uses its service-linked role.
  fix: Leave `role_arn` out.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/5023
  examples:
    noise:
      - before: { role_arn: "arn:aws:iam::111122223333:role/aws-service-role/ecs.application-autoscaling.amazonaws.com/AWSServiceRoleForApplicationAutoScaling_ECSService" }
        after: { role_arn: "arn:aws:iam::111122223333:role/scaling" }
    real:
      - before: { role_arn: "arn:aws:iam::111122223333:role/emr-scaling" }

- id: aws/discovery-failure-threshold
  resources: [aws_service_discovery_service]
  explains:
    - path: health_check_custom_config[*].failure_threshold
      inert: true
      when: { $before: 1, $after: { $regex: '[2-9]|10' } }
    - path: health_check_custom_config
      server-default: [{ failure_threshold: $zero }]
      when: { $before: $unset }
  why: Cloud Map holds every threshold at 1, and the provider does not send a block without one.
  fix: Set `failure_threshold = 1`, or leave the block out.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/44285
  examples:
    noise:
      - before: { health_check_custom_config: [] }
        after: { health_check_custom_config: [{ failure_threshold: null }] }
        replace: [health_check_custom_config]
      - before: { health_check_custom_config: [{ failure_threshold: 1 }] }
        after: { health_check_custom_config: [{ failure_threshold: 3 }] }
    real:
      - after: { health_check_custom_config: [{ failure_threshold: 1 }] }
      - before: { health_check_custom_config: [{ failure_threshold: 1 }] }
        after: { health_check_custom_config: [] }
