#!/usr/bin/env bash
# Sourced by each test here, whose argument is the msc executable. The test then runs in an empty folder.
set -euo pipefail

MSC=$(readlink -f "$1")
ROOT=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
export MSC ROOT
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# expect WHAT ACTUAL WANTED
expect() {
  [[ $2 == "$3" ]] && return
  printf 'FAILED %s\n--- expected\n%s\n--- actual\n%s\n' "$1" "$3" "$2"
  exit 1
}

# Prints what a command wrote to both streams, and then its exit status.
outcome() {
  local status=0
  "$@" 2>&1 || status=$?
  echo "status $status"
}

# skip REASON
skip() {
  echo "SKIPPED: $1"
  exit 77
}

require_cuda_sim() {
  [[ -f $(dirname "$MSC")/cuda-sim/libcuda.so.1 ]] || skip "the stand-in needs NVIDIA's headers: scripts/build --cuda"
}
