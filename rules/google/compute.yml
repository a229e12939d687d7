- id: google/automatic-cpu-platform
  resources: &instances [google_compute_instance, google_compute_instance_template, google_compute_region_instance_template]
  path: min_cpu_platform
  server-default: { $regex: "(?i)automatic" }
  why: "`Automatic` means no minimum CPU platform, and Compute Engine stores it as none."
  fix: Leave `min_cpu_platform` out.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-google/issues/10659
  examples:
    noise:
      - before: { min_cpu_platform: "" }
        after: { min_cpu_platform: AUTOMATIC }
    real:
      - before: { min_cpu_platform: Intel Skylake }

- id: google/zero-accelerators
  resources: *instances
  path: guest_accelerator
  server-default: [{ count: 0, type: $any }]
  why: An accelerator block with a count of zero attaches nothing, so the API does not return it.
  fix: Make the block `dynamic`, and emit it only when the count is above zero.
  fix-hcl: ""
  reference: https://github.com/GoogleCloudPlatform/magic-modules/pull/18425
  examples:
    noise:
      - before: { guest_accelerator: [{ count: 0, type: nvidia-tesla-t4 }] }
        after: { guest_accelerator: [] }
    real:
      - before: { guest_accelerator: [{ count: 1, type: nvidia-tesla-t4 }] }
      - before: { guest_accelerator: [{ count: 1, type: nvidia-tesla-t4 }] }
        after: { guest_accelerator: [{ count: 0, type: nvidia-tesla-t4 }] }

- id: google/schedule-leading-zero
  resources: [google_compute_resource_policy]
  path: "snapshot_schedule_policy[*].schedule[*].**.start_time"
  rewrite: [{ from: '^0(\d:\d\d)$', to: $1 }]
  why: The API writes the hour with two digits.
  fix: Write the time as `HH:MM`.
  reference: https://github.com/GoogleCloudPlatform/magic-modules/pull/11486
  examples:
    noise:
      - before: { snapshot_schedule_policy: [{ schedule: [{ daily_schedule: [{ start_time: "01:00" }] }] }] }
        after: { snapshot_schedule_policy: [{ schedule: [{ daily_schedule: [{ start_time: "1:00" }] }] }] }
    real:
      - after: { snapshot_schedule_policy: [{ schedule: [{ daily_schedule: [{ start_time: "10:00" }] }] }] }

- id: google/template-image-family
  resources: [google_compute_instance_template, google_compute_region_instance_template]
  path: disk[*].source_image
  # Only in Google's own image projects, where no image has the name of a family.
  rewrite:
    - from: '^(?:https://www\.googleapis\.com/compute/(?:v1|beta)/)?projects/((?:centos|cos|debian|rhel|rocky-linux|ubuntu-os|windows)-cloud)/global/images/family/([^/]+)$'
      to: $1/$2
  why: "`PROJECT/FAMILY` is short for the path of a public image family, which the template stores."
  fix: Write the family's full path.
  reference: https://github.com/GoogleCloudPlatform/terraform-google-nat-gateway/issues/91
  examples:
    noise:
      - before: { disk: [{ source_image: projects/debian-cloud/global/images/family/debian-12 }] }
        after: { disk: [{ source_image: debian-cloud/debian-12 }] }
        replace: ["disk[0].source_image"]
    real:
      - after: { disk: [{ source_image: debian-cloud/debian-13 }] }
      - before: { disk: [{ source_image: projects/example-images/global/images/family/web }] }
        after: { disk: [{ source_image: example-images/web }] }

- id: google/address-of-link
  resources: [google_compute_instance, google_compute_forwarding_rule, google_compute_global_forwarding_rule]
  path: ["network_interface[*].network_ip", ip_address]
  same: { alias: { resources: [google_compute_address, google_compute_global_address], from: [self_link, id], to: [address] } }
  why: The configuration links to a reserved address, and the API returns the IP address that it holds.
  fix: Pass the reservation's `address`.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/7841
  examples:
    noise:
      - before: { network_interface: [{ network_ip: 10.0.0.8 }] }
        after: { network_interface: [{ network_ip: projects/example-project/regions/us-west1/addresses/web }] }
        state: [{ type: google_compute_address, values: { id: projects/example-project/regions/us-west1/addresses/web, address: 10.0.0.8 } }]
    real:
      - before: { network_interface: [{ network_ip: 10.0.0.9 }] }
