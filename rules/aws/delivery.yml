- id: aws/pipeline-default-trigger
  resources: [aws_codepipeline]
  path: trigger
  server-owned:
    - provider_type: CodeStarSourceConnection
      git_configuration:
        - source_action_name: { $at: "stage[0].action[0].name" }
          push: [{ branches: [{ includes: [{ $at: "stage[0].action[0].configuration.BranchName" }] }] }]
  when:
    # Without a trigger every source starts the pipeline, so there must be only one.
    stage[0].action: [$any]
    stage[0].action[0].configuration.DetectChanges: { $optional: "true" }
  why: CodePipeline adds a trigger for the source branch to a pipeline that declares none.
  fix: Declare the trigger, or upgrade the provider.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/38409
  examples:
    noise:
      - before:
          stage: [{ action: [{ name: Source, configuration: { BranchName: main } }] }]
          trigger:
            - provider_type: CodeStarSourceConnection
              git_configuration: [{ source_action_name: Source, push: [{ branches: [{ includes: [main] }] }] }]
        after:
          stage: [{ action: [{ name: Source, configuration: { BranchName: main } }] }]
          trigger: []
    real:
      - before:
          stage: [{ action: [{ name: Source, configuration: { BranchName: main } }] }]
          trigger:
            - provider_type: CodeStarSourceConnection
              git_configuration: [{ source_action_name: Source, push: [{ branches: [{ includes: [release] }] }] }]
      - before:
          stage: &two-sources [{ action: [{ name: Source, configuration: { BranchName: main } }, { name: Settings }] }]
          trigger:
            - provider_type: CodeStarSourceConnection
              git_configuration: [{ source_action_name: Source, push: [{ branches: [{ includes: [main] }] }] }]
        after: { stage: *two-sources, trigger: [] }

- id: aws/codebuild-pipeline-source
  resources: [aws_codebuild_project]
  path: ["source[*].git_clone_depth", "source[*].report_build_status"]
  inert: true
  when: { ^.type: CODEPIPELINE }
  why: CodeBuild does not keep Git settings for a source that CodePipeline delivers.
  fix: Leave them out when the source type is `CODEPIPELINE`.
  reference: https://github.com/hashicorp/terraform-provider-aws/pull/5156
  examples:
    noise:
      - before: { source: [{ type: CODEPIPELINE, report_build_status: false }] }
        after: { source: [{ type: CODEPIPELINE, report_build_status: true }] }
    real:
      - before: { source: [{ type: GITHUB, report_build_status: false }] }
        after: { source: [{ type: GITHUB, report_build_status: true }] }

- id: aws/stack-set-administration-role
  resources: [aws_cloudformation_stack_set]
  explains:
    - path: administration_role_arn
      server-owned: { $regex: 'arn:aws[a-z-]*:iam::\d{12}:role/aws-service-role/stacksets\.cloudformation\.amazonaws\.com/AWSServiceRoleForCloudFormationStackSetsOrgAdmin' }
      when: { permission_model: SERVICE_MANAGED }
    - path: administration_role_arn
      server-owned: { $regex: 'arn:aws[a-z-]*:iam::\d{12}:role/AWSCloudFormationStackSetAdministrationRole' }
  why: CloudFormation fills in its standard administration role for a stack set that names none.
  fix: Upgrade the provider; for a self-managed stack set, declare the role.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/27125
  examples:
    noise:
      - before: { administration_role_arn: "arn:aws:iam::123456789012:role/AWSCloudFormationStackSetAdministrationRole" }
        after: { administration_role_arn: null }
    real:
      - before: { administration_role_arn: "arn:aws:iam::123456789012:role/deploy" }

- id: aws/deployment-group-features-off
  resources: [aws_codedeploy_deployment_group]
  explains:
    - path: auto_rollback_configuration
      server-default: [{ enabled: $zero, events: $any }]
    - path: alarm_configuration
      server-default: [{ $rest: $zero }]
  why: CodeDeploy does not return a rollback or alarm block that is switched off.
  fix: Emit the block only when it is enabled.
  fix-hcl: ""
  reference: https://github.com/cloudposse/terraform-aws-code-deploy/issues/21
  examples:
    noise:
      - before: { auto_rollback_configuration: [] }
        after: { auto_rollback_configuration: [{ enabled: false, events: [""] }] }
    real:
      - after: { auto_rollback_configuration: [{ enabled: true, events: [DEPLOYMENT_FAILURE] }] }
