#!/usr/bin/env bash
# Usage: action.sh locate|install|check
# The steps of action.yml, which sets the variables OPTYPES_* and EVENT_*. The runner sets the rest.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$RUNNER_TEMP/ascend-optypes
tool=$folder/ascend-optypes
export GIT_TERMINAL_PROMPT=0

# tell LEVEL MESSAGE
tell() {
  local message=${2//%/%25}
  message=${message//$'\r'/%0D}
  echo "::$1 title=ascend-optypes::${message//$'\n'/%0A}"
}

fail() {
  tell error "$1"
  exit 2
}

# The key goes by the source, since a revision such as main moves, and by the system that links it.
step_locate() {
  local digest
  digest=$(cd "$root" && find CMakeLists.txt lib tools /etc/os-release -xtype f -print0 |
    LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
  echo "key=ascend-optypes-$(uname -m)-${digest:0:32}" >>"$GITHUB_OUTPUT"
  echo "folder=$folder" >>"$GITHUB_OUTPUT"
}

tool_starts() {
  "$tool" --version >/dev/null 2>&1
}

step_install() {
  # A tool from the cache may only lack its shared libraries, as in a new container.
  tool_starts || bash "$root/tools/dev.sh" packages
  if ! tool_starts; then
    bash "$root/tools/python/build_tool.sh" "$folder-prefix"
    # Only this name, so that later steps still find Huawei's tool under the other.
    install -D "$folder-prefix/bin/ascend-optypes" "$tool"
  fi
  echo "$folder" >>"$GITHUB_PATH"
}

commit_of() {
  git rev-parse --quiet --verify --end-of-options "$1^{commit}"
}

is_shallow() {
  [ "$(git rev-parse --is-shallow-repository)" = true ]
}

fetch() {
  git fetch --quiet --no-tags --no-recurse-submodules "$@"
}

# find_commit REVISION
# Prints the commit, and fetches it if the clone lacks it.
find_commit() {
  local name=${1#origin/} depth=()
  if commit_of "$1" || commit_of "origin/$name"; then return; fi
  # git would take some other text for a refspec, and write to a branch.
  [[ $name != [-+]* ]] && git check-ref-format --allow-onelevel "$name" || return 1
  # A depth would cut the history of a full clone, which later steps may need.
  if is_shallow; then depth=(--depth=1); fi
  fetch "${depth[@]}" origin "$name" && commit_of FETCH_HEAD
}

# branch_point COMMIT
# Prints the commit where HEAD branched from COMMIT, and fetches history until that is in the clone.
branch_point() {
  local head more
  head=$(commit_of HEAD)
  for more in --deepen=1 --deepen=50 --deepen=1000 --unshallow; do
    if git merge-base "$head" "$1"; then return; fi
    is_shallow && fetch "$more" origin "$head" "$1" || return 1
  done
  git merge-base "$head" "$1"
}

# fetch_files COMMIT
# A partial clone has commits without their files, and the tool itself fetches nothing.
fetch_files() {
  git config --get-regexp '^(remote\..*\.promisor|extensions\.partialclone)$' >/dev/null || return 0
  # To compare a commit with the empty tree, git fetches all of its files in one request. If that
  # fails, the tool says whether it needs any of them.
  git diff --shortstat "$(git hash-object -t tree /dev/null)" "$1" -- >/dev/null || true
}

# folder_of_submodule COMMIT PATH
# Prints today's path of the submodule that COMMIT has at PATH. A move keeps its name.
folder_of_submodule() {
  local key
  key=$(git config --blob "$1:.gitmodules" --name-only --fixed-value --get-regexp '\.path$' "$2") || true
  git config --file .gitmodules --get "$key" || printf '%s\n' "$2"
}

# fetch_content COMMIT
# Fetches the files of COMMIT and the commits of its submodules. Without those, a submodule's old
# conflicts would count as new.
fetch_content() {
  local entry commit submodule
  fetch_files "$1" </dev/null
  while IFS= read -r -d '' entry; do
    submodule=./$(folder_of_submodule "$1" "${entry#*$'\t'}" 2>/dev/null)
    [ -e "$submodule/.git" ] || continue
    read -r _ _ commit _ <<<"$entry"
    (
      cd "$submodule"
      # The tool warns of one that cannot be fetched.
      if find_commit "$commit" >/dev/null; then fetch_content "$commit"; fi
    ) </dev/null
  done < <(git ls-tree -r -z "$1" | grep -az '^160000 ')
}

choose_base_of_pull_request() {
  local parents
  # A shallow clone hides a commit's parents from every command that walks history.
  mapfile -t parents < <(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p')
  if [ "${parents[1]:-}" = "$EVENT_PULL_HEAD" ]; then
    # The event's base can be older than the one that GitHub merged into.
    base=${parents[0]}
  elif [ "$GITHUB_EVENT_NAME" = pull_request ] || [ "$(commit_of HEAD)" = "$EVENT_PULL_HEAD" ]; then
    base=$EVENT_PULL_BASE
  else
    fail "The checkout does not hold the pull request. Run this on the event pull_request."
  fi
}

choose_base_of_push() {
  if [ "$GITHUB_REF" = "refs/heads/$EVENT_DEFAULT_BRANCH" ]; then
    # It is all zeros for the first push, and may be gone after a forced one.
    if [[ $EVENT_BEFORE != *[!0]* ]] || ! base=$(find_commit "$EVENT_BEFORE"); then
      tell notice "The commit before this push is not at hand, so every conflict counts."
    fi
  elif [[ $GITHUB_REF == refs/heads/* ]]; then
    # Against the push before it, a branch's second push would pass with the conflict still there.
    base=origin/$EVENT_DEFAULT_BRANCH
  fi
}

# Sets base to a revision, or leaves it empty for a plain check.
choose_base() {
  case ${OPTYPES_BASE:-auto}/$GITHUB_EVENT_NAME in
    "none/$GITHUB_EVENT_NAME") ;;
    auto/pull_request | auto/pull_request_target) need_checkout && choose_base_of_pull_request ;;
    auto/merge_group) need_checkout && base=$EVENT_QUEUE_BASE ;;
    auto/push) need_checkout && choose_base_of_push ;;
    "auto/$GITHUB_EVENT_NAME") ;;
    *) need_checkout && base=$OPTYPES_BASE ;;
  esac
}

need_checkout() {
  git rev-parse --verify HEAD >/dev/null ||
    fail "git cannot read a checkout here. Run actions/checkout first, with git installed, or set base: none."
}

step_check() {
  local base='' commit line flags=() paths=()
  local advice="Give actions/checkout fetch-depth: 0, and the action then fetches nothing."
  read -r -d '' -a flags <<<"$OPTYPES_ARGUMENTS" || true
  while read -r line; do
    [ -z "$line" ] || paths+=("$line")
  done <<<"$OPTYPES_PATHS"
  [ -z "$OPTYPES_CANN" ] || flags+=("--cann=$OPTYPES_CANN")

  choose_base
  if [ -n "$base" ]; then
    commit=$(find_commit "$base") || fail "The base $base is not in the clone, and could not be fetched. $advice"
    commit=$(branch_point "$commit") || fail "No commit was found where HEAD branched from $base. $advice"
    (cd "./$(git rev-parse --show-cdup)" && fetch_content "$commit")
    flags+=("--base=$commit")
  fi
  [ ${#paths[@]} = 0 ] || flags+=(-- "${paths[@]}")
  "$tool" --check --format github --report markdown=/dev/fd/3 "${flags[@]}" 3>>"$GITHUB_STEP_SUMMARY"
}

"step_$1"
