#!/usr/bin/env bash
# What dump-ir emits for CUDA compiles with the real NVRTC: a fused kernel, and a scalar loop under --grad 2.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"

"$MSC" dump-ir "$ROOT/testdata/golden/stages/fuse.py" --stage=emit --device cuda -o fused.cu
"$MSC" dump-ir "$ROOT/testdata/examples/model.py" --grad 2 --stage=emit --device cuda -o loop.cu
expect "jobs of the fused kernel" "$(grep -c '^struct Job' fused.cu)" 1
expect "jobs of the scalar loop" "$(grep -c '^struct Job' loop.cu)" 0
require_cuda_sim
"$(dirname "$MSC")/cuda-sim/nvrtc-check" fused.cu loop.cu

"$ROOT/scripts/cuda-sim" --nvrtc test --device cuda "$ROOT/testdata/suite/cuda"
