#!/usr/bin/env bash
# Usage: check.sh installed|subproject|post_build BUILD_FOLDER
# Uses the project as others do. CTest sets CMAKE, CXX and CXXFLAGS.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(realpath "$here/../..")
build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset ASCEND_OPP_PATH ASCEND_CUSTOM_OPP_PATH
export ASCEND_HOME_PATH=$root/fixtures/demo/cann

# CANN 9 puts Huawei's command first on PATH, and nothing here may run it.
mkdir huawei
printf '#!/bin/sh\necho "error: unrecognized arguments" >&2\nexit 2\n' >huawei/optype_collector
chmod +x huawei/optype_collector
PATH=$scratch/huawei:$PATH

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

check_program() {
  local code=0 output
  output=$("$1") || code=$?
  [ "$code" = 1 ] || fail "$1 exited with $code"
  [ "$output" = $'ascend910b RmsNorm: llm_ops wins\nascend910b RotaryEmbedding: vision_ops wins' ] ||
    fail "$1 printed: $output"
}

check_names() {
  local output
  mkdir -p acme
  ! output=$(cd acme && "../$1") || fail "$1 found no conflict"
  [ "$output" = $'builtin RmsNorm takes 2 inputs\nRmsNorm is taken; try AcmeRmsNorm' ] ||
    fail "$1 printed: $output"
}

# check_other_abi_fails INCLUDE_FOLDER...
check_other_abi_fails() {
  local abi
  abi=$(grep -rh 'define OPTYPE_COLLECTOR_CXX11_ABI' "$@" | tr -dc '01' | tail -c 1)
  ! "$CXX" -std=c++17 -fsyntax-only "${@/#/-I}" -D_GLIBCXX_USE_CXX11_ABI=$((1 - abi)) \
    "$here/main.cpp" 2>mismatch.log || fail "the other string ABI compiled"
  grep -q 'String ABI mismatch' mismatch.log || fail "$(cat mismatch.log)"
}

# check_tool_target BUILD_FOLDER
check_tool_target() {
  "$CMAKE" --build "$1" --parallel "$(nproc)" --target tool_version | grep '^optype_collector [0-9]' ||
    fail "the tool's target did not run in $1"
}

# The tool alone must be found on a machine that cannot link the library.
check_tool_project() {
  cp -r "$here/tool_project" tool_project
  cp -r "$root/fixtures/demo/acme/csrc" tool_project
  "$CMAKE" -S tool_project -B tool_only -DCMAKE_PREFIX_PATH="$scratch/moved" \
    -DCMAKE_DISABLE_FIND_PACKAGE_LibArchive=ON --no-warn-unused-cli
  ! env -u ASCEND_HOME_PATH "$CMAKE" --build tool_only >build.log 2>&1 || fail "a conflict did not fail the build"
  grep 'error: MoeGatingTopK' build.log || fail "$(cat build.log)"
  rm tool_project/csrc/{gating_def,tiling}.cpp
  env -u ASCEND_HOME_PATH "$CMAKE" --build tool_only
}

check_install_without_tool() {
  rm moved/bin/*
  "$CMAKE" found
  ! "$CMAKE" tool_only >configure.log 2>&1 || fail "a missing tool was found"
  grep 'but not the tool' configure.log || fail "$(cat configure.log)"
}

installed() {
  "$CMAKE" --install "$build" --prefix "$scratch/first"
  mv first moved
  local name
  for name in ascend-optypes optype_collector; do
    ls "moved/share/man/man1/$name.1" "moved/share/bash-completion/completions/$name"
    "moved/bin/$name" --version
    "$build/$name" --version
  done
  # As pip does when it installs Huawei's tool in the same prefix.
  cp --remove-destination huawei/optype_collector moved/bin
  moved/bin/ascend-optypes --version

  "$CMAKE" -S "$here" -B found -DCMAKE_PREFIX_PATH="$scratch/moved"
  "$CMAKE" --build found
  check_program found/consumer
  check_names found/names
  check_tool_target found
  check_tool_project

  local pc_folder
  pc_folder=$(dirname "$(find "$scratch/moved" -name optype_collector.pc)")
  # shellcheck disable=SC2046,SC2086 # both hold several flags
  "$CXX" -std=c++17 $CXXFLAGS "$here/main.cpp" -o by_pkg_config -Wl,-rpath,"$pc_folder/.." \
    $(PKG_CONFIG_PATH=$pc_folder pkg-config --cflags --libs optype_collector)
  check_program ./by_pkg_config
  check_other_abi_fails moved/include
  check_install_without_tool
}

# One build also proves the old string ABI and the shared library, since each build takes a while.
subproject() {
  mkdir repository
  cp -r "$root/CMakeLists.txt" "$root/lib" "$root/tools" "$root/tests" repository
  git -C repository init --quiet --initial-branch=main
  git -C repository add .
  git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit --quiet --message=test
  "$CMAKE" -S "$here" -B fetched -DFROM_GIT="file://$scratch/repository" -DCMAKE_UNITY_BUILD_BATCH_SIZE=40 \
    -DOPTYPE_COLLECTOR_CXX11_ABI=OFF -DBUILD_SHARED_LIBS=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  "$CMAKE" --build fetched --parallel "$(nproc)"
  check_program fetched/consumer
  check_names fetched/names

  nm --dynamic --demangle --defined-only fetched/_deps/*-build/lib/liboptype_collector.so >symbols
  grep -q 'optype_collector::render(' symbols || fail "render is not exported for the old ABI"
  ! grep ' T optype_collector::internal' symbols || fail "internals are exported"
  check_other_abi_fails fetched/_deps/optype_collector-{src,build}/lib/include

  ! grep -- -Werror fetched/compile_commands.json || fail "-Werror reached a parent project"
  ! grep 'consumer.dir.*main.cpp' fetched/compile_commands.json | grep -E -- ' -(W|O|fvis)' ||
    fail "our flags reached the consumer"
  grep -qx 'CMAKE_BUILD_TYPE:STRING=' fetched/CMakeCache.txt || fail "the build type was changed"
  (cd fetched && "$(dirname "$CMAKE")/ctest" --show-only) | grep 'Total Tests: 0' || fail "tests were added"

  # This compiles only the command line, since the library is built.
  "$CMAKE" fetched -DOPTYPE_COLLECTOR_CLI=ON
  check_tool_target fetched
}

post_build() {
  cp -r "$here/operator_project" project
  cp "$root/fixtures/demo/optypes.json" project
  PATH=$scratch/huawei:$build:$PATH
  "$CMAKE" -S project -B build_out -DSTAGING="$root/fixtures/demo/staging"
  ! "$CMAKE" --build build_out >build.log 2>&1 || fail "a conflict did not fail the build"
  grep -- '- Unique' build.log || fail "$(cat build.log)"

  ascend-optypes --detect-conflicts all --package build_out --write-allow project/optypes.json
  "$CMAKE" --build build_out
}

"$1"
