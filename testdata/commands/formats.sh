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

# Of (a, b): cbrt(b), exp2(a), log2(b), log10(b + 2), hypot(2a, b), fmod(b, a), copysign(a, -b), nextafter's step in ULPs,
# and for m = diag(a, b), the sum of its eigenvalues, det(t m)'' and the slope of the sum of the squares of svd(t m) at a.
expect "the operations that version 2 added" "$("$MSC" run "$ROOT/testdata/formats/2/additions.json" --arg '[3, 8]')" \
  "value: [  2.   8.   3.   1.  10.   2.  -3.   1.  11.  48. 438.]"
cat > empty.py << 'END'
import sys
import mindspore as ms

print(ms.load_checkpoint(sys.argv[1], crc_check=True)["empty"].shape)
END
expect "an empty vector" "$("$MSC" run empty.py -- "$ROOT/testdata/formats/2/dense.ckpt")" "(0,)"
