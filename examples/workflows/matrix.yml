# Many root modules, envs/*. A pull request plans those that it affects, and one comment covers them.
# A push to main applies each root as it was reviewed, and remembers what came back.
# Require the `plansift` status in the branch's rules, and none of these jobs.
name: Terraform

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  issue_comment:
    types: [created, edited]
  push:
    branches: [main]

permissions: {}

# A comment or an edit gets a group of its own, so that it cancels no plan. Applies take turns.
concurrency:
  group: ${{ github.workflow }}-${{ github.event_name != 'issue_comment' && github.event.action != 'edited' && github.ref || github.run_id }}
  cancel-in-progress: ${{ github.event_name != 'push' }}

jobs:
  roots:
    if: github.event_name != 'issue_comment' && github.event.action != 'edited'
    runs-on: ubuntu-latest
    permissions:
      contents: read
    outputs:
      affected: ${{ steps.find.outputs.affected }}
      all: ${{ steps.find.outputs.all }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          fetch-depth: 2
      # The filters are here and not under `on`, where a skipped run would never set the status.
      - id: find
        shell: bash
        env:
          # A root is a directory like this that has .tf files, here or on the base branch.
          ROOT: envs/[^/]+
          # A change inside a root affects that root, and any other affects all, except these.
          IGNORE: \.md$|^docs/
        run: |
          if [ "$GITHUB_EVENT_NAME" = push ]; then
            # All of them, since `concurrency` may have cancelled the run of an earlier push.
            all=$(git ls-tree -z -r --name-only HEAD | jq --raw-input --slurp --compact-output '
              [split("\u0000")[] | capture("^(?<root>\(env.ROOT))/[^/]+\\.tf(\\.json)?$").root] | unique')
            echo "all=$all" | tee -a "$GITHUB_OUTPUT"
            exit
          fi
          git diff -z --name-only --no-renames HEAD^1 HEAD > "$RUNNER_TEMP/changed"
          affected=$(
            { git ls-tree -z -r --name-only HEAD^1 && git ls-tree -z -r --name-only HEAD; } |
              jq --raw-input --slurp --compact-output --rawfile changed "$RUNNER_TEMP/changed" '
                def paths_in: split("\u0000")[] | select(. != "");
                def owner: (capture("^(?<root>\(env.ROOT))/").root // null);
                ([paths_in | capture("^(?<root>\(env.ROOT))/[^/]+\\.tf(\\.json)?$").root] | unique) as $roots
                | ([$changed | paths_in | select(test(env.IGNORE) | not) | owner] | unique) as $touched
                | if $roots == [] then error("ROOT matches no directory with .tf files")
                  elif $touched - $roots == [] then $touched else $roots end'
          )
          echo "affected=$affected" | tee -a "$GITHUB_OUTPUT"

  plan:
    needs: roots
    if: github.event_name == 'pull_request' && needs.roots.outputs.affected != '[]'
    strategy:
      fail-fast: false
      matrix:
        root: ${{ fromJSON(needs.roots.outputs.affected || '[]') }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          fetch-depth: 2
      - uses: hashicorp/setup-terraform@dfe3c3f87815947d99a8997f908cb6525fc44e9e # v4.0.1
        with:
          terraform_wrapper: false
      # Sign in to your cloud here.
      - env:
          ROOT: ${{ matrix.root }}
        run: |
          # A deleted root is planned from the base branch, as the deletion of all that it manages.
          destroy=false
          if [ -z "$(git ls-files ":(glob)$ROOT/*.tf" ":(glob)$ROOT/*.tf.json")" ]; then
            git checkout --quiet --detach HEAD^1
            destroy=true
          fi
          cd "$ROOT"
          terraform init -input=false
          terraform plan -input=false -lock=false -destroy="$destroy" -out=tfplan
          terraform show -json tfplan > plan.json
      # The plan holds secrets and stays here. Its report is redacted.
      - id: sift
        uses: OWNER/plansift@v0 # zizmor: ignore[unpinned-uses]
        with:
          plan: ${{ matrix.root }}/plan.json
          name: ${{ matrix.root }}
          post: false
          fail: false
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: plansift-${{ strategy.job-index }}
          path: ${{ steps.sift.outputs.report }}
          include-hidden-files: true
          if-no-files-found: error
          overwrite: true

  review:
    needs: [roots, plan]
    if: always() && github.event_name == 'pull_request' && needs.roots.result != 'skipped'
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      pull-requests: write
      statuses: write
    steps:
      # After a failure this finds no report, not even an earlier attempt's, and sets the status to `error`.
      - uses: OWNER/plansift@v0 # zizmor: ignore[unpinned-uses]
        with:
          artifact: ${{ needs.plan.result == 'success' && 'plansift-*' || 'planning-failed' }}
          expect: ${{ needs.roots.outputs.affected }}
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
    needs: roots
    if: github.event_name == 'push'
    strategy:
      fail-fast: false
      matrix:
        root: ${{ fromJSON(needs.roots.outputs.all || '[]') }}
    runs-on: ubuntu-latest
    permissions:
      actions: read # to find the pull requests of runs that `concurrency` cancelled
      contents: write # to store the memory on its branch
      pull-requests: write # to tell the merged pull request what stopped its apply
      statuses: read
    steps:
      - name: Refuse to apply an old commit
        if: github.run_attempt > 1
        env:
          GH_TOKEN: ${{ github.token }}
        run: test "$(gh api "repos/$GITHUB_REPOSITORY/git/ref/heads/$GITHUB_REF_NAME" --jq .object.sha)" = "$GITHUB_SHA"
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: hashicorp/setup-terraform@dfe3c3f87815947d99a8997f908cb6525fc44e9e # v4.0.1
        with:
          terraform_wrapper: false
      # Sign in to your cloud here.
      - name: Plan
        working-directory: ${{ matrix.root }}
        run: |
          terraform init -input=false
          terraform plan -input=false -out=tfplan
          terraform show -json tfplan > plan.json
      - name: Stop at what was not reviewed or approved
        uses: OWNER/plansift@v0 # zizmor: ignore[unpinned-uses]
        with:
          plan: ${{ matrix.root }}/plan.json
          name: ${{ matrix.root }}
          key: ${{ matrix.root }}
          block-on: replace, delete, noisy-replace, unreviewed
      - name: Apply, and plan again
        working-directory: ${{ matrix.root }}
        run: |
          terraform apply -input=false tfplan
          terraform plan -input=false -out=again
          terraform show -json again > after.json
      - name: Remember what the apply did not cure
        uses: OWNER/plansift@v0 # zizmor: ignore[unpinned-uses]
        with:
          plan: ${{ matrix.root }}/after.json
          applied: ${{ matrix.root }}/plan.json
          name: ${{ matrix.root }}
