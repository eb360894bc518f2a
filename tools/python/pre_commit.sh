#!/usr/bin/env bash
# The entry of the pre-commit hook. pre-commit keeps one clone for each revision, so the tool is
# built in that clone on first use.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
folder=$here/../../build-hook

if [ ! -e "$folder/done" ]; then
  mkdir -p "$folder"
  (
    # Projects share the clone, and two of them may commit at once.
    flock 9
    [ ! -e "$folder/done" ] || exit 0
    if ! bash "$here/build_tool.sh" "$folder" >"$folder/log" 2>&1; then
      cat "$folder/log" >&2
      exit 2
    fi
    touch "$folder/done"
  ) 9>"$folder/lock"
fi
exec "$folder/bin/ascend-optypes" "$@"
