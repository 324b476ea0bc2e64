#!/usr/bin/env bash
# Four derivatives through a data-dependent loop with a branch match the closed form, and so does the IR of each
# stage once it is saved and loaded. The example is a polynomial in x, whose form depends on the path:
#   near 2, x^7 - (x^2 + x + 1) / 2;   near 3, x^5 - (x + 1) / 2.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"
model=$ROOT/testdata/examples/model.py

for engine in --strict --interpret; do
  expect "--grad 4 $engine" "$("$MSC" run "$model" --grad 4 $engine | xargs)" \
    "value: 124.5 grad 1: 445.5 grad 2: 1343.0 grad 3: 3360.0 grad 4: 6720.0"
done

for stage in specialize grad renormalize fuse; do
  "$MSC" dump-ir "$model" --grad 4 --stage $stage -o $stage.json
  expect "$stage again" "$("$MSC" dump-ir "$model" --grad 4 --stage $stage)" "$(< $stage.json)"
  expect "$stage reloaded" "$("$MSC" dump-ir $stage.json --stage $stage)" "$(< $stage.json)"
  "$MSC" dump-ir $stage.json --stage $stage -o $stage.ir
  expect "$stage as text" "$("$MSC" dump-ir $stage.ir --stage specialize --format text)" "$(< $stage.ir)"
  expect "$stage from text" "$("$MSC" run $stage.ir --arg 2.0)" "value: 6720.0"
  for engine in --strict --interpret; do
    expect "$stage at 2 $engine" "$("$MSC" run $stage.json --arg 2.0 $engine)" "value: 6720.0"
    expect "$stage at 3 $engine" "$("$MSC" run $stage.json --arg 3 $engine)" "value: 360.0"
  done
done

expect "an argument of another shape" "$(outcome "$MSC" run fuse.json --arg '[2.0]')" \
  "msc: error: --arg [2.0] is float32[1], and fuse.json takes float32[] there
status 2"

cat > saves.py << 'END'
import mindspore as ms
ms.set_context(mode=ms.GRAPH_MODE, save_graphs=True, save_graphs_path="graphs/run")
@ms.jit
def cube(x):
    return x * x * x
cube(ms.Tensor(2.0))
END
"$MSC" run saves.py
expect save_graphs "$(cd graphs/run && echo *)" \
  "00_cube_0_specialize.json 00_cube_1_grad.json 00_cube_2_renormalize.json 00_cube_3_fuse.json 00_cube_4_plan.json"
expect "a saved graph" "$("$MSC" run graphs/run/00_cube_3_fuse.json --arg 3.0)" "value: 27.0"

# What CUDA compiles has convolutions, which the CPU has not.
cat > convolves.py << 'END'
import mindspore as ms
from mindspore import ops
def f(k):
    x, w = ops.arange(2 * 4 * 7 * 9).reshape(2, 4, 7, 9) % 5 * k, ops.arange(6 * 2 * 2 * 3).reshape(6, 2, 2, 3) % 7 * k
    y = lambda x, w: (ops.conv2d(x, w, stride=(2, 1), dilation=(1, 2), groups=2) ** 2).sum()
    return [(slope * ops.arange(slope.size).reshape(slope.shape)).sum() for slope in ms.grad(y, (0, 1))(x, w)]
END
for stage in fuse plan; do
  MSC_CUDA_LARGE_PRODUCT=1 "$MSC" dump-ir convolves.py --arg float64:2 --stage $stage --device cuda -o cuda.ir
  expect "convolutions at $stage" "$(grep -c '= convolution' cuda.ir)" 3
  expect "CUDA's $stage on the CPU" "$("$MSC" run cuda.ir --arg 2)" "$("$MSC" run convolves.py --arg float64:2)"
done
