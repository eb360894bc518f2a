#!/usr/bin/env bash
# Usage: notices.sh OUTPUT LINK_MAP [DEBIAN_PACKAGE...]
# Gathers the licence notices of what a link put into the tool, from Debian's copyright files.
# The link map names the libraries, so a new one cannot be forgotten. Header-only libraries leave
# no trace there, and are named as packages.
set -euo pipefail
shopt -s inherit_errexit
output=$1
link_map=$2

fail() {
  echo "notices.sh: $*" >&2
  exit 1
}

# The build's own files have relative paths in the map.
linked_packages() {
  local files file owner
  files=$(grep -E '^LOAD /.*\.[ao]$' "$link_map") || fail "$link_map names no library"
  while read -r _ file; do
    owner=$(dpkg-query --search "$(realpath "$file")") || fail "no Debian package owns $file"
    echo "${owner%%: *}"
  done <<<"$files"
}

heading() {
  local rule="================================================================================"
  printf '\n%s\n%s\n%s\n\n' "$rule" "$1" "$rule"
}

packages=$({ linked_packages && printf '%s\n' "${@:3}"; } | sort -u)

# Packages of one source share their copyright file, which is then printed once.
declare -A titles
files=()
for package in $packages; do
  file=$(realpath -m "/usr/share/doc/${package%:*}/copyright")
  [ -s "$file" ] || fail "the copyright file of $package is missing: $file"
  [ -v "titles[$file]" ] || files+=("$file")
  title=$(dpkg-query --showformat='${Package} ${Version}, from the source package ${source:Package}\n' \
    --show "$package" | sort -u)
  titles[$file]+=$'\n'$title
done

# A copyright file points to the common licences instead of quoting them.
licences=$(cat "${files[@]}" | grep -oE '/usr/share/common-licenses/[[:alnum:].-]*[[:alnum:]]' | sort -u)
for file in $licences; do
  [ -s "$file" ] || fail "the licence text $file is missing"
done

{
  cat <<'TEXT'
Third-party notices of optype_collector

The tool contains code from the Debian packages named below. Each one's copyright file follows,
whole, so it also covers parts of that package which the tool does not contain. The licences that
those files refer to are at the end. Debian publishes the source of each package.

The tool's catalog of built-in operator names consists of facts derived from public repositories of
Huawei's CANN. It contains none of their code.
TEXT
  for file in "${files[@]}"; do
    heading "${titles[$file]#$'\n'}"
    cat "$file"
  done
  for file in $licences; do
    heading "$file"
    cat "$file"
  done
} >"$output"
