# Every Terragrunt unit under live/. One comment covers them. A push to main applies what was
# reviewed, and remembers what came back.
# Require the `plansift` status in the branch's rules, and none of these jobs.
name: Terragrunt

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  issue_comment:
    types: [created, edited]
  push:
    branches: [main]

permissions: {}

jobs:
  plan:
    if: github.event_name == 'pull_request' && github.event.action != 'edited'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
      statuses: write
    concurrency:
      group: ${{ github.workflow }}-${{ github.ref }}
      cancel-in-progress: true
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          fetch-depth: 2
      - uses: opentofu/setup-opentofu@a1320f892987e89d278cc92dc5adc984fb93aca4 # v2.0.2
        with:
          tofu_wrapper: false
      - name: Install Terragrunt
        working-directory: ${{ runner.temp }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download v1.0.6 --repo gruntwork-io/terragrunt \
            --pattern terragrunt_linux_amd64 --pattern SHA256SUMS
          sha256sum --check --ignore-missing SHA256SUMS
          sudo install terragrunt_linux_amd64 /usr/local/bin/terragrunt
      # Sign in to your cloud here.
      - name: Plan
        shell: bash
        run: |
          plan() {
            terragrunt run --all --non-interactive --out-dir "$RUNNER_TEMP/tfplans" \
              --json-out-dir "$GITHUB_WORKSPACE/.plans" "$@" -lock=false
          }
          plan --working-dir live -- plan

          # A deleted unit is planned from the base branch, as the deletion of all that it manages.
          git worktree add --detach "$RUNNER_TEMP/base" HEAD^1
          git diff -z --name-only --no-renames --diff-filter=D --relative=live/ HEAD^1 HEAD -- '*/terragrunt.hcl' |
            while read -r -d '' file; do
              plan --working-dir "$RUNNER_TEMP/base/live" --filter "./$(dirname "$file")" -- plan -destroy < /dev/null
            done
      - name: Link each unit's name to its module
        shell: bash
        run: |
          mkdir .sources
          find .plans -name tfplan.json -printf '%P\n' | while read -r plan; do
            name=$(dirname "$plan")
            [ -f "live/$name/terragrunt.hcl" ] || continue
            source=$(terragrunt render --format json --working-dir "live/$name" < /dev/null | jq --raw-output '.terraform.source // "."')
            # A module of this repository is read in place, and any other from Terragrunt's copy.
            module=$(cd "live/$name" && realpath --canonicalize-existing --quiet "$source") ||
              module=$(terragrunt info print --working-dir "live/$name" < /dev/null | jq --raw-output .working_dir)
            mkdir -p "$(dirname ".sources/$name")"
            ln --symbolic --relative "$module" ".sources/$name"
          done
      # After a failure this names a plan that is not there, and sets the status to `error`.
      - if: always()
        uses: OWNER/plansift@v0 # zizmor: ignore[unpinned-uses]
        with:
          plan: ${{ job.status == 'success' && '.plans' || 'planning-failed' }}
          source: ${{ job.status == 'success' && '.sources' || '' }}
          fail: false

  # Takes approvals, and closes the gate when the base branch is changed. With keys, repeat the
  # step for each, with its `key` and `if: always() && github.event.changes.base`.
  respond:
    if: github.event.changes.base || (github.event.issue.pull_request && contains(github.event.comment.body, '/plansift'))
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
      statuses: write
    steps:
      - uses: OWNER/plansift@v0 # zizmor: ignore[unpinned-uses]

  apply:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      actions: read # to find the pull requests of runs that `concurrency` cancelled
      contents: write # to store the memory on its branch
      pull-requests: write # to tell the merged pull request what stopped its apply
      statuses: read
    concurrency: apply
    steps:
      - name: Refuse to apply an old commit
        if: github.run_attempt > 1
        env:
          GH_TOKEN: ${{ github.token }}
        run: test "$(gh api "repos/$GITHUB_REPOSITORY/git/ref/heads/$GITHUB_REF_NAME" --jq .object.sha)" = "$GITHUB_SHA"
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: opentofu/setup-opentofu@a1320f892987e89d278cc92dc5adc984fb93aca4 # v2.0.2
        with:
          tofu_wrapper: false
      - name: Install Terragrunt
        working-directory: ${{ runner.temp }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download v1.0.6 --repo gruntwork-io/terragrunt \
            --pattern terragrunt_linux_amd64 --pattern SHA256SUMS
          sha256sum --check --ignore-missing SHA256SUMS
          sudo install terragrunt_linux_amd64 /usr/local/bin/terragrunt
      # Sign in to your cloud here.
      - name: Plan
        run: |
          terragrunt run --all --non-interactive --working-dir live --out-dir "$RUNNER_TEMP/tfplans" \
            --json-out-dir "$GITHUB_WORKSPACE/.plans" -- plan
      - name: Link each unit's name to its module
        shell: bash
        run: |
          mkdir .sources
          find .plans -name tfplan.json -printf '%P\n' | while read -r plan; do
            name=$(dirname "$plan")
            [ -f "live/$name/terragrunt.hcl" ] || continue
            source=$(terragrunt render --format json --working-dir "live/$name" < /dev/null | jq --raw-output '.terraform.source // "."')
            # A module of this repository is read in place, and any other from Terragrunt's copy.
            module=$(cd "live/$name" && realpath --canonicalize-existing --quiet "$source") ||
              module=$(terragrunt info print --working-dir "live/$name" < /dev/null | jq --raw-output .working_dir)
            mkdir -p "$(dirname ".sources/$name")"
            ln --symbolic --relative "$module" ".sources/$name"
          done
      - name: Stop at what was not reviewed or approved
        uses: OWNER/plansift@v0 # zizmor: ignore[unpinned-uses]
        with:
          plan: .plans
          source: .sources
          block-on: replace, delete, noisy-replace, unreviewed
      - name: Apply, and plan again
        run: |
          terragrunt run --all --non-interactive --working-dir live --out-dir "$RUNNER_TEMP/tfplans" -- apply
          terragrunt run --all --non-interactive --working-dir live --out-dir "$RUNNER_TEMP/again" \
            --json-out-dir "$GITHUB_WORKSPACE/.after" -- plan
      - name: Remember what the apply did not cure
        uses: OWNER/plansift@v0 # zizmor: ignore[unpinned-uses]
        with:
          plan: .after
          applied: .plans
          source: .sources
