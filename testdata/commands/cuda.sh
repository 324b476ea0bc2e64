#!/usr/bin/env bash
# On the stand-in for a GPU: what a call costs, and what the user is told when the device fails them.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"
require_cuda_sim
sim=$ROOT/scripts/cuda-sim

expect "--grad 2" "$("$sim" run "$ROOT/testdata/examples/model.py" --grad 2 --device cuda | xargs)" \
  "value: 124.5 grad 1: 445.5 grad 2: 1343.0"
expect devices "$("$sim" devices | sed -n 2p)" "cuda: Simulated GPU, sm_90, 3 multiprocessors, 2048 MiB free"

cat > decay.py << 'END'
import sys
import mindspore as ms
from mindspore import Parameter, Tensor, ops

ms.set_context(mode=ms.GRAPH_MODE, device_target="GPU")
calls, trips = map(int, sys.argv[1:])
weight = Parameter(ops.ones(10000))

def loss(w, limit):
    y, n = w, limit * 0
    while n < limit:
        y, n = ops.sin(y), n + 1
    return y.sum()

@ms.jit
def step(limit):
    value, slope = ms.value_and_grad(loss)(weight, limit)
    ops.assign_sub(weight, 0.1 * slope)
    return value

for _ in range(calls):
    step(Tensor(trips))
END

# count EVENT CALLS TRIPS [LEAST_AMOUNT]
count() {
  rm -f log
  MSC_SIM_LOG=log "$sim" run decay.py -- "$2" "$3"
  awk -v event="$1" -v least="${4:-0}" '$1 == event && $2 >= least { n++ } END { print n + 0 }' log
}
expect "launches of 2 trips" "$(count launch 3 2)" 3
expect "launches of 20 trips" "$(count launch 3 20)" 3
expect "waits" "$(count download 3 20)" 3
expect "allocations" "$(count allocate 5 2)" 1
expect "uploads of the Parameter" "$(count upload 5 2 40000)" "$(count upload 1 2 40000)"
expect "downloads of the Parameter" "$(count download 5 2 40000)" 0

expect "a full device" "$(MSC_CUDA_MEMORY_MB=1 outcome "$sim" run decay.py -- 1 100 | grep -oE 'MemoryError.*|status.*')" \
  "MemoryError: the 1 MiB that msc reserved on the GPU are full; MSC_CUDA_MEMORY_MB sets the amount
status 1"
expect "an old driver" "$(MSC_SIM_DRIVER=11060 outcome "$sim" run decay.py --device cuda)" \
  "msc: error: cannot run on --device cuda: the NVIDIA driver is for CUDA 11.6, and msc needs 12.0 or later
status 1"
expect "no device" "$(MSC_SIM_DEVICES=0 outcome "$sim" run decay.py -- 1 1)" \
  'msc: note: device_target="GPU" is not available (starting the NVIDIA driver failed: no CUDA-capable device is detected (CUDA error 100)); running on the CPU
status 0'

# If a list, a tape or an update leaked one buffer in each trip, the heap would fill.
cat > churn.py << 'END'
import mindspore as ms
from mindspore import Tensor, ops

def squared(y, times):
    while times > 0:
        y, times = y * y, times - 1
    return y.sum()

@ms.jit
def churn(x, index, trips):
    while trips > 0:
        rows = [x]
        while len(rows) < trips % 3 + 2:
            rows.append(rows[-1])
        rows.pop()
        y = ops.cumsum(rows[-1], 0)
        y[index] = x[index]
        x = ops.sign(ms.grad(squared)(ops.minimum(y, 1.0), trips % 2 + 1))
        trips = trips - 1
    return x.sum()

print(churn(ops.ones(200), Tensor([1, 3, 5, 7, 9]), Tensor(2000)))
END
expect "a loop frees what it allocates" "$(MSC_CUDA_MEMORY_MB=1 "$sim" run --strict churn.py --device cuda)" 200.0

cat > spin.py << 'END'
import os
import mindspore as ms

@ms.jit
def spin(x):
    while x > 0:
        x = ms.ops.sqrt(x)
    return x

spin(ms.Tensor(0.0))
try:
    os.system(f"(sleep 0.5; kill -INT {os.getpid()}) &")
    spin(ms.Tensor(2.0))
except KeyboardInterrupt:
    print("stopped", spin(ms.Tensor(-1.0)))
END
expect Ctrl-C "$(env --default-signal=INT "$sim" run spin.py --device cuda)" "stopped -1.0"

cat > product.py << 'END'
import mindspore as ms
ms.jit(lambda x, w: x @ w)(ms.ops.ones((128, 256)), ms.ops.ones((256, 192)))
END
expect "a first call's shapes are static, so its product goes to cuBLASLt" \
  "$(MSC_SIM_LOG=calls "$sim" run product.py --device cuda && grep -m 1 -o cublas calls)" cublas

printf '#!/bin/sh\nMSC="%s" exec "%s" "$@"\n' "$MSC" "$sim" > simulated && chmod +x simulated
check() { MSC=$PWD/simulated outcome "$ROOT/scripts/gpu-check" --logs logs --limit 300 "$@" | grep -oE 'ok$|FAILED|not run|^status.*'; }
expect gpu-check "$(check libraries | xargs)" "ok status 0"
expect "gpu-check without graphs" "$(MSC_SIM_DRIVER=12020 check libraries | xargs)" "FAILED status 1"
expect "gpu-check with no time" "$(check --budget 0 devices | xargs)" "not run status 0"

cat > libraries.py << 'END'
import mindspore as ms
from mindspore import ops
print(ms.jit(lambda x: (x @ x).max())(ops.ones((8, 8))))
print(ms.jit(lambda x, w: ops.conv2d(x, w).max())(ops.ones((1, 2, 6, 6)), ops.ones((3, 2, 3, 3))))
print(ms.jit(lambda x: ops.cholesky(x).max())(ops.eye(20) * 4))
END
# without CALL: the notes and the values, where that call of a library fails.
without() { MSC_CUDA_LARGE_PRODUCT=1 MSC_SIM_BROKEN=$1 "$sim" run libraries.py --device cuda 2>&1 | sed 's/.*; //' | sort | paste -sd,; }
expect "every library" "$(without nothing)" "18.0,2.0,8.0"
expect "no cuDNN" "$(without cudnnCreate)" "18.0,2.0,8.0,convolutions will run as products"
expect "no cuSOLVER" "$(without cusolverDnCreate)" "18.0,2.0,8.0,large matrices will be factored on the CPU"
expect "no cuBLASLt, which cuDNN needs" "$(without cublasLtCreate)" \
  "18.0,2.0,8.0,convolutions will run as products,large products will use a slower kernel"

command -v mpirun > /dev/null || exit 0
cat > sums.py << 'END'
import mindspore as ms
from mindspore.communication import get_rank, init
init()
total = ms.ops.AllReduce()(ms.jit(lambda x: x * x)(ms.ops.ones(1000) + get_rank()))
assert total.asnumpy().tolist() == [5] * 1000
END
on_devices() {
  MSC_SIM_DEVICES=$1 MSC_SIM_LOG=$PWD/ranks$1 "$ROOT/scripts/local-ranks" 2 "$sim" run sums.py --device cuda 2>&1 | sed 's/.*; //'
  grep -c nccl "ranks$1" || true
}
expect "ranks with a GPU each use NCCL" "$(on_devices 2)" 2
expect "ranks that share a GPU do not" "$(on_devices 1 | paste -sd,)" "collectives will go through the host,0"
