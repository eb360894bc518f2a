#!/usr/bin/env bash
# Installs what is missing (Debian or Ubuntu), builds, and runs one job.
set -euo pipefail
cd "$(dirname "$0")/.."

usage() {
  cat <<'TEXT'
Usage: tools/dev.sh JOB
  demo              check a small example checkout, then an example install
  install PREFIX    install the tool alone, as PREFIX/bin/ascend-optypes
  packages          only install the packages that a build needs
  test              run the tests
  lint              check formatting, and run clang-tidy, shellcheck, actionlint, ruff and mypy
  sanitize          run the tests under ASan and UBSan
  tsan              run the tests under TSan
  fuzz [SECONDS]    run each fuzz target (default: 300 seconds each)
  image             run the static tool in a root folder that holds only CANN
  bench INSTALL [CHECKOUT]
                    run the benchmark on a full-size CANN install, and on a real project
  catalog FOLDER    make the catalog again, from the checkouts in FOLDER
  wheel [MACHINE]   write a wheel for this machine, x86_64 or aarch64, to dist/
  tarball [MACHINE] write the static tarball to dist/
  release           write static tarballs, wheels and a .deb to dist/
TEXT
  exit 2
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

is_installed() {
  dpkg-query --show --showformat='${Status}\n' "$1" 2>/dev/null | grep -q 'ok installed'
}

need() {
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here, so nothing is installed. This job needs the likes of: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing with apt-get: ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

build_packages=(g++ make cmake nlohmann-json3-dev libfmt-dev libcli11-dev libarchive-dev zlib1g-dev)
test_packages=("${build_packages[@]}" catch2 makeself patchelf git pkg-config python3 python3-jsonschema)

# For builds that are only checked: each batch pays again for the standard library, fmt and json.
large_batches=-DCMAKE_UNITY_BUILD_BATCH_SIZE=40

# build FOLDER [CMAKE_ARGUMENT...]
build() {
  cmake -S . -B "$1" "${@:2}" --log-level=WARNING
  cmake --build "$1" --parallel "$(nproc)"
}

# run_tests FOLDER [CTEST_ARGUMENT...]
run_tests() {
  (cd "$1" && ctest --output-on-failure --no-tests=error --parallel "$(nproc)" "${@:2}")
}

# show EXIT_CODE ARGUMENT...
show() {
  local code=0
  printf '\n$ ascend-optypes %s\n' "${*:2}"
  build/ascend-optypes "${@:2}" || code=$?
  echo "Exit code: $code"
  [ "$code" = "$1" ]
}

job_demo() {
  need "${build_packages[@]}" makeself
  build build -DBUILD_TESTING=OFF
  mkdir -p build/demo
  makeself --quiet fixtures/demo/staging build/demo/custom_opp.run my_ops true >/dev/null
  unset ASCEND_HOME_PATH ASCEND_OPP_PATH ASCEND_CUSTOM_OPP_PATH
  printf '\n== A checkout, with no CANN: one of its two operators has a name that CANN uses.\n'
  show 1 --check fixtures/demo/acme
  printf '\n== An installer, read and not run. Its Unique is an AI CPU operator of CANN 8.1.\n'
  show 1 --check build/demo --cann @8.1
  printf '\n== A machine with two vendors: one clashes with CANN, and both with each other.\n'
  show 1 --cann fixtures/demo/cann --detect-conflicts Ascend910B1 --python none --format brief
  printf '\nExit code 1 means conflicts, as the demo intends. The tool is build/ascend-optypes.\n'
}

job_packages() {
  need "${build_packages[@]}"
}

job_install() {
  [ $# = 1 ] || usage
  local prefix
  prefix=$(cd "$OLDPWD" && realpath --canonicalize-missing -- "$1")
  job_packages
  bash tools/python/build_tool.sh "$prefix"
}

job_test() {
  need "${test_packages[@]}" python3-hatchling python3-pip python3-setuptools python3-venv python3-yaml \
    pre-commit
  build build -DBUILD_TESTING=ON "$@"
  run_tests build
}

# run_linter NAME VERSION ARGUMENT...
# Debian 12 has neither ruff nor actionlint, so one that is not on the path comes from conda-forge.
run_linter() {
  if command -v "$1" >/dev/null; then
    "$1" "${@:3}"
    return
  fi
  if [ ! -x "build-$1/bin/$1" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "The lint needs $1. Put it on the path, or install micromamba, which fetches it." >&2
      exit 2
    fi
    micromamba create --quiet --yes --prefix "$PWD/build-$1" --override-channels \
      --channel conda-forge "$1=$2"
  fi
  "build-$1/bin/$1" "${@:3}"
}

# Lints the manual's workflows. actionlint reads an action's inputs only if it is in the same
# repository, so each is linted again in a repository that has ours.
lint_workflows() {
  local project=build-workflows page
  local workflows=$project/.github/workflows
  rm -rf "$project"
  mkdir -p "$workflows" "$project/.git" "$project/tools"
  cp -r tools/action "$project/tools"
  for page in adopting upgrading; do
    awk '/^`/ { inside = 0 } /^name: / { inside = 1 } inside' "docs/$page.md" >"$workflows/$page.yml"
    sed 's|OWNER/REPOSITORY/tools/action@REVISION|./tools/action|' "$workflows/$page.yml" >"$workflows/$page-local.yml"
    grep -q 'uses: ./tools/action' "$workflows/$page-local.yml"
  done
  run_linter actionlint 1.7 "$workflows"/*.yml
}

lint_python() {
  need mypy
  run_linter ruff 0.16 check .
  run_linter ruff 0.16 format --check .
  mypy --strict tools/python/ascend_optypes tests/benchmark tools/diagnostics_page.py
}

job_lint() {
  need "${test_packages[@]}" clang-format clang-tidy shellcheck
  local sources
  mapfile -t sources < <(find lib tools tests -name '*.cpp' -o -name '*.h')
  clang-format --dry-run --Werror "${sources[@]}"
  shellcheck .ci/run tools/*.sh tools/*.bash tools/*/*.sh tests/consumer/*.sh
  lint_workflows
  lint_python
  rm -rf build-lint
  cmake -S . -B build-lint -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$large_batches" --log-level=WARNING
  # Unity batches parse the standard library once for many files. The fuzzers' entry point and the
  # consumer are not in this build, and borrow a neighbour's flags.
  {
    sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build-lint/compile_commands.json
    printf '%s\n' tests/fuzz/fuzz_main.cpp tests/consumer/*.cpp
  } | xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy -p build-lint --quiet \
    --extra-arg=-Qunused-arguments --extra-arg='-DFUZZ_TARGET=""' 2> >(grep -v ' generated\.$' >&2)
  echo "Lint passed."
}

# sanitized NAME SANITIZERS [CMAKE_ARGUMENT...]
sanitized() {
  need "${test_packages[@]}"
  build "build-$1" -DCMAKE_BUILD_TYPE=None "$large_batches" "${@:3}" \
    -DCMAKE_CXX_FLAGS="-g1 -fsanitize=$2 -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
}

# Clang builds this in half of GCC's time, and is a second compiler's opinion.
job_sanitize() {
  need clang libclang-rt-dev
  sanitized sanitize address,undefined -DCMAKE_CXX_COMPILER=clang++
  run_tests build-sanitize --label-exclude consumer
}

job_tsan() {
  sanitized tsan thread
  # Older TSan runtimes cannot cope with the address randomisation of newer kernels.
  setarch "$(uname -m)" --addr-no-randomize build-tsan/tests/unit_tests
}

job_fuzz() {
  need "${build_packages[@]}" clang libclang-rt-dev
  build build-fuzz -DOPTYPE_COLLECTOR_FUZZ=ON -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
  local seeds name
  for seeds in fixtures/fuzz/*; do
    name=$(basename "$seeds")
    mkdir -p "build-fuzz/corpus/$name"
    echo "Fuzzing $name; the log is build-fuzz/$name.log"
    "build-fuzz/tests/fuzz_$name" -max_total_time="${1:-300}" -timeout=10 \
      -artifact_prefix="$seeds/" "build-fuzz/corpus/$name" "$seeds" 2>"build-fuzz/$name.log"
    tail -n 1 "build-fuzz/$name.log"
  done
}

job_bench() {
  [ $# = 1 ] || [ $# = 2 ] || usage
  local folders machine
  mapfile -t folders < <(cd "$OLDPWD" && realpath "$@")
  machine=$(uname -m)
  need "${build_packages[@]}" python3 time ripgrep patchelf
  build build -DBUILD_TESTING=OFF
  static_install "$machine"
  tests/benchmark/run.py build/optype_collector "build-release/$machine/prefix/bin/optype_collector" "${folders[@]}"
}

# As a container would: the tool is mounted into a root with no C library and no shell.
job_image() {
  local machine root=build-release/image code=0
  machine=$(uname -m)
  static_install "$machine"
  rm -rf "$root"
  mkdir -p "$root"
  cp -r fixtures/demo/cann fixtures/demo/venv "$root"
  touch "$root/oc"
  as_root unshare --mount sh -c "mount --bind build-release/$machine/prefix/bin/ascend-optypes $root/oc &&
    ASCEND_HOME_PATH=/cann VIRTUAL_ENV=/venv chroot $root /oc --detect-conflicts all --python auto" \
    >"$root.txt" || code=$?
  [ "$code" = 1 ]
  grep 'Winner .*fast-infer' "$root.txt"
}

job_catalog() {
  [ $# = 1 ] || usage
  local checkouts
  checkouts=$(cd "$OLDPWD" && realpath "$1")
  need "${build_packages[@]}"
  cmake -S . -B build -DBUILD_TESTING=OFF --log-level=WARNING
  cmake --build build --parallel "$(nproc)" --target make_catalog
  build/tools/make_catalog tools/catalog/releases.txt "$checkouts" >build/catalog.txt
  mv build/catalog.txt lib/src/cann/catalog.txt
}

# static_install MACHINE
# Installs the static tool for x86_64 or aarch64 in build-release/MACHINE/prefix.
static_install() {
  local folder=build-release/$1 compiler=g++ architecture library packages=()
  case $1 in
    x86_64) architecture=amd64 ;;
    aarch64) architecture=arm64 ;;
    *) usage ;;
  esac
  if [ "$architecture" != "$(dpkg --print-architecture)" ]; then
    compiler=g++-${1/_/-}-linux-gnu
    dpkg --print-foreign-architectures | grep -qx "$architecture" ||
      as_root dpkg --add-architecture "$architecture"
  fi
  for library in libfmt libarchive zlib1g nettle libacl1 liblzma libzstd liblz4 libbz2; do
    packages+=("$library-dev:$architecture")
  done
  need "${build_packages[@]}" "$compiler" "${packages[@]}"
  build "$folder" -DBUILD_TESTING=OFF -DOPTYPE_COLLECTOR_STATIC_CLI=ON -DOPTYPE_COLLECTOR_NOTICES=ON \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$1" -DCMAKE_CXX_COMPILER="$1-linux-gnu-g++"
  rm -rf "$folder/prefix"
  cmake --install "$folder" --component cli --strip --prefix "$folder/prefix"
}

# pack_tarball MACHINE
pack_tarball() {
  local folder=build-release/$1 name
  name=optype_collector-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$folder/CMakeCache.txt")-linux-$1
  mkdir -p dist
  tar -czf "dist/$name.tar.gz" --owner=0 --group=0 --transform="s/^prefix/$name/" -C "$folder" prefix
}

job_wheel() {
  local root=$PWD machine=${1:-$(uname -m)}
  static_install "$machine"
  need python3-hatchling
  (cd tools/python && ASCEND_OPTYPES_PREFIX=$root/build-release/$machine/prefix \
    /usr/bin/python3 -B -m hatchling build --target wheel --directory "$root/dist")
  chmod a+r dist/*.whl # hatchling keeps the mode of its temporary file
}

job_tarball() {
  local machine=${1:-$(uname -m)}
  static_install "$machine"
  pack_tarball "$machine"
}

job_release() {
  need dpkg-dev file
  local machine
  for machine in x86_64 aarch64; do
    job_wheel "$machine"
    pack_tarball "$machine"
  done
  build build-release/deb -DBUILD_TESTING=OFF -DOPTYPE_COLLECTOR_NOTICES=ON -DCMAKE_INSTALL_PREFIX=/usr
  (cd build-release/deb && cpack)
  cp build-release/deb/*.deb dist/
  ls -l dist
}

declare -F "job_${1:-}" >/dev/null || usage
"job_$1" "${@:2}"
