#!/usr/bin/env bash
# What each released version of msc saved still opens, whole. A folder of testdata/formats is never rewritten.
#
# The IR is the gradient by x of: for i in range(n), add x[i % 3] ** n if i is odd, else x . (x * [1, 2, 3]).
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"

cat > load.py << 'END'
import sys
import mindspore as ms

for format in ("ckpt", "safetensors"):
    values = ms.load_checkpoint(f"{sys.argv[1]}/dense.{format}", format=format, crc_check=True)
    print(values["weight"].tolist(), values["bias"].tolist(), int(values["epoch"]), values.get("note"))
print(ms.nn.GraphCell(ms.load(f"{sys.argv[1]}/dense.mindir"))(ms.Tensor([[1.0, 2.0]])).tolist())
END

for version in "$ROOT"/testdata/formats/*/; do
  for stage in specialize grad renormalize fuse; do
    expect "$version$stage.json" "$("$MSC" run "$version$stage.json" --arg '[1, 2, 3]' --arg 3)" "value: [ 4. 28. 36.]"
  done
  expect "the weights in $version" "$("$MSC" run load.py -- "$version")" \
    "[[1.0, 2.0], [3.0, 4.0]] [0.5, -0.5] 7 première
[[1.0, 2.0], [3.0, 4.0]] [0.5, -0.5] 7 None
[[5.5, 10.5]]"
done
