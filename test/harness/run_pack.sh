#!/usr/bin/env bash
# Runs the programs that `./dev test --pack` left beside this script, ten at a time.
#
# usage: run [WRAPPER...]    for example: run compute-sanitizer --tool racecheck --error-exitcode 99
# ONLY=REGEX picks programs by name, and TIMEOUT gives each one's limit in seconds.
set -euo pipefail
cd "$(dirname "$0")"
export LD_LIBRARY_PATH=$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
results=$(mktemp -d)
trap 'rm -r "$results"' EXIT

run_one() {
  local entry=$1 name=${1##*/} status=0 settings
  shift
  mapfile -t settings <"$entry/settings"
  env "${settings[@]}" timeout -k 5 "${TIMEOUT:-60}" "$@" "$entry/program" \
    >"$results/$name.log" 2>&1 || status=$?
  if [[ $status == "$(<"$entry/status")" ]]; then
    touch "$results/$name.passed"
  else
    printf 'FAIL %s: exit %s\n%s\n' "$name" "$status" "$(tail -n 8 "$results/$name.log")"
  fi
}
export -f run_one
export results

shopt -s nullglob
entries=()
for entry in programs/*; do
  if [[ $entry =~ ${ONLY:-.} ]]; then entries+=("$entry"); fi
done
if ((${#entries[@]} == 0)); then
  echo "no program to run" >&2
  exit 1
fi
printf '%s\0' "${entries[@]}" | xargs -0 -P 10 -I{} bash -c 'run_one "$@"' run {} "$@"

passed=("$results"/*.passed)
failed=$((${#entries[@]} - ${#passed[@]}))
echo "${#passed[@]} passed, $failed failed"
((failed == 0))
