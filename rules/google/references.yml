# A bare name is only a reference where the attribute is known to hold one.
- id: google/resource-name
  resources: [google_*]
  path:
    - "**.accelerator_type"
    - "**.authorized_network"
    - "**.backend_service"
    - "**.backup_pool"
    - "**.certificate_map"
    - "**.cluster"
    - "**.dead_letter_topic"
    - "**.default_service"
    - "**.disk"
    - "**.disk[*].source"
    - "**.*_disk[*].source"
    - "**.disk_type"
    - "**.firewall_policy"
    - "**.group"
    - "**.health_check"
    - "**.health_checks[*]"
    - "**.initialize_params[*].image"
    - "**.initialize_params[*].type"
    - "**.instance"
    - "**.instance_template"
    - "**.instances[*]"
    - "**.interconnect"
    - "**.interconnect_attachment"
    - "**.machine_type"
    - "**.nat_ips[*]"
    - "**.network"
    - "**.network_url"
    - "**.next_hop_gateway"
    - "**.next_hop_ilb"
    - "**.next_hop_instance"
    - "**.next_hop_vpn_tunnel"
    - "**.node_template"
    - "**.path_rule[*].service"
    - "**.peer_*_gateway"
    - "**.peer_network"
    - "**.private_network"
    - "**.region"
    - "**.replica_zones[*]"
    - "**.resource_policies[*]"
    - "**.router"
    - "**.*security_policy"
    - "**.snapshot"
    - "**.source_disk"
    - "**.source_image"
    - "**.source_snapshot"
    - "**.ssl_certificates[*]"
    - "**.ssl_policy"
    - "**.subnetwork"
    - "**.subnetwork[*].name"
    - "**.service_config[*].service"
    - "**.subscription"
    - "**.target_pools[*]"
    - "**.topic"
    - "**.url_map"
    - "**.vpc_connector"
    - "**.vpc_access[*].connector"
    - "**.*vpn_gateway"
    - "**.zone"
    - event_trigger[*].resource
    - secret
    - secret_id
    - target
  same: { google-link: { implied: [project, id, self_link, region, zone, location] } }
  why: Google accepts a name, a relative name or a self-link for the same object, and returns one of them.
  fix: Pass the reference in the form that the API returns.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/377
  examples:
    noise:
      - type: google_compute_firewall
        before: { project: example-project, network: "https://www.googleapis.com/compute/v1/projects/example-project/global/networks/core" }
        after: { project: example-project, network: core }
    real:
      - before: { project: example-project, network: "https://www.googleapis.com/compute/v1/projects/host-project/global/networks/core" }
      - after: { project: example-project, network: core-v1 }

- id: google/self-link-version
  resources: [google_*]
  path: "**"
  except-paths: &content
    - "**.args"
    - "**.audience"
    - "**.body"
    - "**.command"
    - "**.content"
    - "**.*data"
    - "**.description"
    - "**.*endpoint"
    - "**.env"
    - "**.*_script"
    - "**.uri"
    - "**.url"
    - "**.value"
  rewrite:
    - from: '^https://(?:www|compute)\.googleapis\.com/compute/(?:v1|beta|alpha)/projects/'
      to: projects/
    - from: '^https://(?:cloudkms|container)\.googleapis\.com/v1(?:beta1)?/projects/'
      to: projects/
  why: The two links name one object; only the API's address or version in front of the name differs.
  fix: Pass the reference in the form that the API returns, which is usually the other resource's `id` or `self_link`.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/2128
  examples:
    noise:
      - type: google_compute_service_attachment
        before: { target_service: "https://www.googleapis.com/compute/beta/projects/example-project/regions/europe-west1/forwardingRules/web" }
        after: { target_service: projects/example-project/regions/europe-west1/forwardingRules/web }
        replace: [target_service]
    real:
      - after: { target_service: projects/example-project/regions/europe-west4/forwardingRules/web }
      - type: google_secret_manager_secret_version
        before: { secret_data: "https://www.googleapis.com/compute/beta/projects/example-project" }
        after: { secret_data: "https://www.googleapis.com/compute/v1/projects/example-project" }
        replace: [secret_data]

- id: google/image-shorthand
  resources: [google_compute_instance, google_compute_*instance_template, google_compute_instance_from_template, google_compute_disk]
  path: [image, "boot_disk[*].initialize_params[*].image", "disk[*].source_image"]
  rewrite:
    - from: '^(?:https://www\.googleapis\.com/compute/(?:v1|beta)/)?projects/([^/]+)/global/images/([^/]+)$'
      to: $1/$2
  why: "`PROJECT/IMAGE` is short for the image's self-link, which the API returns."
  fix: Pass the image's `self_link`.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/988
  examples:
    noise:
      - before: { boot_disk: [{ initialize_params: [{ image: "https://www.googleapis.com/compute/v1/projects/example-images/global/images/web-20260214" }] }] }
        after: { boot_disk: [{ initialize_params: [{ image: example-images/web-20260214 }] }] }
    real:
      - after: { boot_disk: [{ initialize_params: [{ image: example-images/web }] }] }

- id: google/project-number
  resources: [google_*]
  explains:
    - path: ["**.project", "**.project_id", "**.*_project", "**.upstream_fleets[*]"]
      same: { alias: &project { resources: [google_project], from: [number], to: [project_id] } }
    - path: "**"
      except-paths: *content
      same: { alias: *project }
      when:
        $before: &in-project { $regex: '(//[a-z]+\.googleapis\.com/)?projects/.+' }
        $after: *in-project
  why: The number and the id belong to one project; the API takes either and returns only one.
  fix: Pass the form that the API returns. `data.google_project` has both `number` and `project_id`.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/11383
  examples:
    noise:
      - type: google_cloudfunctions_function
        before: { secret_environment_variables: [{ project_id: "123456789012", version: "3" }] }
        after: { secret_environment_variables: [{ project_id: example-project, version: "3" }] }
        state: [{ type: data.google_project, values: { number: "123456789012", project_id: example-project } }]
      - type: google_service_directory_endpoint
        before: { network: projects/123456789012/locations/global/networks/core }
        after: { network: projects/example-project/locations/global/networks/core }
        state: [{ type: data.google_project, values: { number: "123456789012", project_id: example-project } }]
    real:
      - state: [{ type: data.google_project, values: { number: "210987654321", project_id: example-project } }]

- id: google/folder-prefix
  resources: [google_project, google_folder_*, google_logging_folder_*, google_cloud_asset_folder_feed]
  path: [folder, folder_id]
  rewrite: [{ from: '^folders/(\d+)$', to: $1 }]
  why: A folder is the same with or without `folders/` before its number.
  fix: Pass the form that the state holds. `google_folder` has both `name` and `folder_id`.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/15515
  examples:
    noise:
      - before: { folder_id: "123456789012" }
        after: { folder_id: folders/123456789012 }
    real:
      - after: { folder_id: organizations/123456789012 }

- id: google/service-account-name
  resources: [google_workflows_workflow, google_eventarc_trigger, google_cloudbuild_trigger]
  path: service_account
  rewrite: [{ from: '^projects/[^/]+/serviceAccounts/([^/@]+@[^/]+)$', to: $1 }]
  why: A service account's e-mail address and its full name are the same account.
  fix: Pass the form that the API returns. `google_service_account` has both `email` and `id`.
  reference: https://github.com/hashicorp/terraform-provider-google/issues/14069
  examples:
    noise:
      - before: { service_account: projects/example-project/serviceAccounts/runner@example-project.iam.gserviceaccount.com }
        after: { service_account: runner@example-project.iam.gserviceaccount.com }
    real:
      - after: { service_account: runner@other-project.iam.gserviceaccount.com }

- id: google/key-version-suffix
  resources: [google_compute_*]
  path: "**.kms_key_self_link"
  when: { $before: { $regex: '.+/cryptoKeyVersions/\d+' }, $after: { $regex: '.+/cryptoKeys/[^/]+' } }
  rewrite: [{ from: '/cryptoKeyVersions/\d+$', to: "" }]
  why: Compute Engine reports a key together with the version that it used.
  fix: Upgrade the provider, which then compares the keys alone.
  fix-hcl: ""
  reference: https://github.com/GoogleCloudPlatform/magic-modules/pull/13192
  examples:
    noise:
      - type: google_compute_instance
        before: { boot_disk: [{ kms_key_self_link: projects/shop/locations/eu/keyRings/main/cryptoKeys/disks/cryptoKeyVersions/1 }] }
        after: { boot_disk: [{ kms_key_self_link: projects/shop/locations/eu/keyRings/main/cryptoKeys/disks }] }
    real:
      - after: { boot_disk: [{ kms_key_self_link: projects/shop/locations/eu/keyRings/main/cryptoKeys/other }] }
      - after: { boot_disk: [{ kms_key_self_link: projects/shop/locations/eu/keyRings/main/cryptoKeys/disks/cryptoKeyVersions/2 }] }
