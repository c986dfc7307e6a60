name: Credence
description: Judges a pull request against its merge base, or a push against what was there before, with the base's own checks.
inputs:
  base:
    description: The branch or commit that the work will be merged into.
    default: ${{ github.base_ref || github.event.merge_group.base_sha || github.event.repository.default_branch }}
  task:
    description: What the change is meant to do.
    default: ${{ format('{0} {1}', github.event.pull_request.title || github.event.head_commit.message, github.event.pull_request.body) }}
  fail-on:
    description: "`escalate` fails the step unless the work is accepted, `retry` only when it is wrong, and `never` not at all."
    default: escalate
  working-directory:
    description: Where the repository is checked out.
    default: .
outputs:
  action:
    description: accept, retry or escalate.
    value: ${{ steps.verify.outputs.action }}
  sarif:
    description: The path of the report in SARIF.
    value: ${{ steps.verify.outputs.sarif }}
  markdown:
    description: The path of the report in Markdown.
    value: ${{ steps.verify.outputs.markdown }}
runs:
  using: composite
  steps:
    - name: Build Credence
      shell: bash
      working-directory: ${{ github.action_path }}
      run: node scripts/set-up.mjs && node scripts/build.mjs
    - name: Verify
      id: verify
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # A pull request's words reach the script only as variables, never as script text.
      env:
        BASE: ${{ inputs.base }}
        BEFORE: ${{ github.event_name == 'push' && github.event.before || '' }}
        TASK: ${{ inputs.task }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
