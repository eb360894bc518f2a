#!/usr/bin/env bash
# Usage: build_tool.sh PREFIX
# Builds the tool for this machine and installs it in PREFIX, for pip, pre-commit and CI.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# In a git hook these name the user's repository, and CMake's fetches would then write to it.
unset GIT_DIR GIT_COMMON_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_OBJECT_DIRECTORY

if ! { cmake -S "$root" -B "$scratch" -DBUILD_TESTING=OFF &&
  cmake --build "$scratch" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" &&
  cmake --install "$scratch" --component cli --strip --prefix "$1"; }; then
  echo "optype_collector could not be built. It needs CMake 3.18, a C++17 compiler, and the headers" >&2
  echo "of libarchive and zlib; see docs/building.md. A release wheel needs none of these." >&2
  exit 2
fi
