- id: google/cloud-run-client
  resources: &run-v2 [google_cloud_run_v2_service, google_cloud_run_v2_job, google_cloud_run_v2_worker_pool]
  path: [client, client_version]
  inert: true
  why: "`client` and `client_version` only record which tool deployed last."
  fix: Deploy with one tool only, since `gcloud` and the console stamp their name on each deployment.
  fix-hcl: ""
  reference: https://github.com/GoogleCloudPlatform/terraform-google-cloud-run/pull/415
  examples:
    noise:
      - before: { client: gcloud, client_version: 512.0.0, template: [{ containers: [{ image: "registry.example.com/web:2" }] }] }
        after: { client: null, client_version: null, template: [{ containers: [{ image: "registry.example.com/web:2" }] }] }
    real:
      - after: { client: null, client_version: null, template: [{ containers: [{ image: "registry.example.com/web:1" }] }] }

- id: google/cloud-run-deploy-stamps
  resources: [google_cloud_run_service, google_cloud_run_v2_service, google_cloud_run_v2_job]
  path:
    - '**.annotations["client.knative.dev/user-image"]'
    - '**.annotations["run.googleapis.com/client-name"]'
    - '**.annotations["run.googleapis.com/client-version"]'
  # Any change to the template deploys a new revision.
  except-paths: [template]
  server-owned: $set
  why: "`gcloud` and the console leave these notes on the service or job that they deploy, and Cloud Run does not act on them."
  fix: Deploy with one tool only.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-google/issues/13410
  examples:
    noise:
      - before: { metadata: [{ annotations: { run.googleapis.com/client-name: gcloud } }] }
        after: { metadata: [{ annotations: {} }] }
    real:
      - before: { metadata: [{ annotations: { run.googleapis.com/binary-authorization: default } }] }
      - before: { template: [{ metadata: [{ labels: { client.knative.dev/nonce: abc } }] }] }
        after: { template: [{ metadata: [{ labels: {} }] }] }
      - before: { template: [{ metadata: [{ annotations: { run.googleapis.com/client-name: gcloud } }] }] }
        after: { template: [{ metadata: [{ annotations: {} }] }] }

- id: google/cloud-run-system-metadata
  resources: [google_cloud_run_service, google_cloud_run_domain_mapping]
  explains:
    - path:
        - metadata[*].annotations["run.googleapis.com/ingress-status"]
        - metadata[*].annotations["run.googleapis.com/operation-id"]
        - metadata[*].annotations["run.googleapis.com/urls"]
        - metadata[*].annotations["serving.knative.dev/creator"]
        - metadata[*].annotations["serving.knative.dev/lastModifier"]
        - metadata[*].labels["cloud.googleapis.com/location"]
        - template[*].metadata[*].labels["run.googleapis.com/startupProbeType"]
      server-owned: $set
    - path: metadata[*].annotations["run.googleapis.com/ingress"]
      server-default: all
    - path: template[*].metadata[*].annotations["run.googleapis.com/sandbox"]
      server-owned: gvisor
  why: Cloud Run writes this annotation or label itself, and writes it again after each apply.
  fix: Upgrade the provider to version 5 or later, which tracks only the keys that you declare, or move to `google_cloud_run_v2_service`.
  fix-hcl: ""
  reference: https://github.com/GoogleCloudPlatform/magic-modules/pull/7938
  examples:
    noise:
      - before: { metadata: [{ annotations: { run.googleapis.com/operation-id: 0a1b2c3d, run.googleapis.com/ingress: all } }] }
        after: { metadata: [{ annotations: {} }] }
    real:
      - before: { metadata: [{ annotations: { run.googleapis.com/operation-id: 0a1b2c3d, run.googleapis.com/ingress: internal } }] }

- id: google/cloud-run-zero-scaling
  resources: [google_cloud_run_v2_service]
  explains:
    - path: [scaling, "template[*].scaling"]
      server-default:
        - manual_instance_count: $zero
          max_instance_count: $zero
          min_instance_count: $zero
          scaling_mode: { $optional: AUTOMATIC }
    - path: "**.scaling[*].min_instance_count"
      same: zero
  why: A `scaling` block of zeros means the same to Cloud Run as no block.
  fix: Declare the block if the API returns it, and leave it out if it does not.
  reference: https://github.com/CloudSecurityOfficeHours/csoh.org/pull/665
  examples:
    noise:
      - before: { scaling: [{ manual_instance_count: 0, min_instance_count: 0, scaling_mode: "" }] }
        after: { scaling: [] }
    real:
      - before: { scaling: [{ manual_instance_count: 0, min_instance_count: 1, scaling_mode: "" }] }
      - before: { scaling: [{ manual_instance_count: 0, min_instance_count: 0, scaling_mode: MANUAL }] }

- id: google/cloud-run-quantity
  resources: [google_cloud_run_v2_*, google_cloud_run_service, google_cloudfunctions2_function]
  path: ["**.resources[*].limits.*", "**.resources[*].requests.*", "**.empty_dir[*].size_limit", "service_config[*].available_cpu", "service_config[*].available_memory"]
  same: quantity
  why: Cloud Run returns the same amount of CPU or memory in another unit.
  fix: Write the amount as the API returns it.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/28253
  examples:
    noise:
      - before: { template: [{ spec: [{ containers: [{ resources: [{ limits: { cpu: 1000m, memory: 1Gi } }] }] }] }] }
        after: { template: [{ spec: [{ containers: [{ resources: [{ limits: { cpu: "1", memory: 1024Mi } }] }] }] }] }
    real:
      - after: { template: [{ spec: [{ containers: [{ resources: [{ limits: { cpu: "1", memory: 1G } }] }] }] }] }

- id: google/cloud-run-default-limits
  resources: [google_cloud_run_v2_service, google_cloud_run_v2_job, google_cloud_run_service]
  explains:
    - path: "**.containers[*].resources[*].limits.cpu"
      server-owned: 1000m
    - path: "**.containers[*].resources[*].limits.memory"
      server-owned: 512Mi
  why: Cloud Run fills in its default for the limit that the configuration leaves out.
  fix: Set both `cpu` and `memory` in `limits`.
  reference: https://github.com/GoogleCloudPlatform/magic-modules/pull/18399
  examples:
    noise:
      - before: { template: [{ containers: [{ resources: [{ limits: { cpu: 1000m, memory: 1Gi } }] }] }] }
        after: { template: [{ containers: [{ resources: [{ limits: { memory: 1Gi } }] }] }] }
    real:
      - before: { template: [{ containers: [{ resources: [{ limits: { cpu: 2000m, memory: 1Gi } }] }] }] }

- id: google/cloud-run-launch-stage
  resources: *run-v2
  path: launch_stage
  inert: true
  when: { $before: GA, $after: { $one-of: [BETA, ALPHA] }, $alone: true }
  why: Cloud Run reports `GA` for as long as no preview feature is in use, whichever stage was asked for.
  fix: Leave `launch_stage` out until a preview feature needs it.
  fix-hcl: ""
  reference: https://github.com/chainguard-dev/terraform-infra-common/pull/608
  examples:
    noise:
      - before: { launch_stage: GA }
        after: { launch_stage: BETA }
    real:
      - before: { launch_stage: BETA }
        after: { launch_stage: GA }

- id: google/cloud-run-volume-order
  resources: *run-v2
  path: ["**.volumes", "**.volume_mounts", "**.cloud_sql_instance[*].instances"]
  same: unordered
  why: Cloud Run returns volumes and mounts in its own order, and matches them by name.
  fix: List them in the order that the API returns.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/20360
  examples:
    noise:
      - before: { template: [{ containers: [{ volume_mounts: [{ name: assets, mount_path: /assets }, { name: cloudsql, mount_path: /cloudsql }] }] }] }
        after: { template: [{ containers: [{ volume_mounts: [{ name: cloudsql, mount_path: /cloudsql }, { name: assets, mount_path: /assets }] }] }] }
    real:
      - after: { template: [{ containers: [{ volume_mounts: [{ name: cloudsql, mount_path: /assets }, { name: assets, mount_path: /cloudsql }] }] }] }

- id: google/cloud-run-default-max-instances
  resources: [google_cloud_run_service, google_cloud_run_v2_service]
  explains:
    # The default is 100, and was 1000 for older services.
    - path: template[*].metadata[*].annotations["autoscaling.knative.dev/maxScale"]
      server-owned: &default-max-scale { $one-of: [100, 1000] }
    - path: template[*].metadata
      server-owned: [{ annotations: { autoscaling.knative.dev/maxScale: *default-max-scale }, $rest: $zero }]
    - path: template[*].scaling
      server-owned: [{ max_instance_count: 100, $rest: $zero }]
    - path: template[*].scaling[*].max_instance_count
      server-owned: 100
  why: Cloud Run writes its default limit on instances into a template that sets none.
  fix: Declare the limit that you want.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-google/issues/5587
  examples:
    noise:
      - before: { template: [{ metadata: [{ annotations: { autoscaling.knative.dev/maxScale: "1000" }, generation: 0 }] }] }
        after: { template: [{ metadata: [] }] }
      - before: { template: [{ metadata: [{ annotations: { autoscaling.knative.dev/maxScale: "100", team: web } }] }] }
        after: { template: [{ metadata: [{ annotations: { team: web } }] }] }
      - type: google_cloud_run_v2_service
        before: { template: [{ scaling: [{ max_instance_count: 100, min_instance_count: 0 }] }] }
        after: { template: [{ scaling: [] }] }
    real:
      - before: { template: [{ metadata: [{ annotations: { autoscaling.knative.dev/maxScale: "4" } }] }] }
      - type: google_cloud_run_v2_service
        before: { template: [{ scaling: [{ max_instance_count: 100, min_instance_count: 1 }] }] }
        after: { template: [{ scaling: [] }] }
