name: Check CANN operator names
description: Fails if a change brings an operator whose name is already taken.

inputs:
  base:
    description: A branch, a tag or a commit whose conflicts are allowed. With auto the event decides, and with none every conflict fails.
    default: auto
  cann:
    description: The release of CANN to check against, such as @9.1, or a snapshot. The default is that of optypes.json, or else @latest.
    default: ""
  paths:
    description: What to check, with one path on each line. The default is the project.
    default: ""
  arguments:
    description: More flags for ascend-optypes --check. They are split at white space, and nothing in them is expanded.
    default: ""
  working-directory:
    description: The folder in which the check runs.
    default: .

# Values reach the script only as variables, so that no branch name or input is ever shell code.
runs:
  using: composite
  steps:
    - id: tool
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh" locate

    - id: cache
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.tool.outputs.key }}
        path: ${{ steps.tool.outputs.folder }}

    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh" install

    # actions/cache would save only after a job that passes.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.tool.outputs.key }}
        path: ${{ steps.tool.outputs.folder }}

    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh" check
      working-directory: ${{ inputs.working-directory }}
      env:
        OPTYPES_BASE: ${{ inputs.base }}
        OPTYPES_CANN: ${{ inputs.cann }}
        OPTYPES_PATHS: ${{ inputs.paths }}
        OPTYPES_ARGUMENTS: ${{ inputs.arguments }}
        EVENT_PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        EVENT_PULL_BASE: ${{ github.event.pull_request.base.sha }}
        EVENT_QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        EVENT_BEFORE: ${{ github.event.before }}
        EVENT_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
