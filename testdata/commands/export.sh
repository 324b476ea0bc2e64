#!/usr/bin/env bash
# An exported library gives the right values from C, shared or static, and its failures are statuses.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"
cp "$ROOT"/testdata/examples/export/* "$ROOT/testdata/examples/model.py" .
wanted="value 156.5, gradient -151 -250 200"

"$MSC" build rosenbrock.py --grad 1 -o librosenbrock.so
cc -Wall -Werror call.c -L. -lrosenbrock -Wl,-rpath,. -o shared
expect "shared" "$(./shared)" "$wanted"
expect "its symbols" "$(nm -D --defined-only --format=just-symbols librosenbrock.so | xargs)" \
  "rosenbrock_error rosenbrock_grad1 rosenbrock_value"
if /usr/bin/python3 -c 'import scipy.optimize' 2> /dev/null; then
  expect "SciPy" "$(/usr/bin/python3 minimize.py ./librosenbrock.so | xargs)" "[1. 1.] [1. 1. 1. 1. 1. 1. 1. 1. 1. 1.]"
fi

"$MSC" build model.py --grad 2 -o libgrowth.so
expect "under 1 MB" "$(($(stat -c %s libgrowth.so) < 1000000))" 1

cat > pick.py << 'END'
import mindspore as ms
table = ms.ops.arange(100.0)
def pick(i):
    if i == 13:
        raise ValueError(f"unlucky {{{i}}}")
    return table[i]
END
"$MSC" build pick.py --arg 1 -o pick.a
"$MSC" build model.py --grad 2 --target-cpu x86-64 -o growth.a
cat > both.c << 'END'
#include <pthread.h>
#include <stdio.h>
#include "growth.h"
#include "pick.h"

static void* repeat(void* wrong) {
  for (int i = 0; i < 2000; ++i) {
    float rate = 2 + i % 2;
    DLManagedTensor* out[3];
    if (growth_grad2(&(DLTensor){&rate, {kDLCPU, 0}, 0, {kDLFloat, 32, 1}}, out) != 0) return wrong;
    if (*(float*)out[2]->dl_tensor.data != (i % 2 ? 540 : 1343)) return wrong;
    for (int k = 0; k < 3; ++k) out[k]->deleter(out[k]);
  }
  return NULL;
}

static void show(int64_t i, uint8_t code) {
  DLManagedTensor* out;
  const int status = pick_value(&(DLTensor){&i, {kDLCPU, 0}, 0, {code, 64, 1}}, &out);
  if (status == 0) printf("%g\n", *(float*)out->dl_tensor.data);
  else printf("%d %s\n", status, pick_error());
}

int main(void) {
  pthread_t threads[4];
  for (int i = 0; i < 4; ++i) pthread_create(&threads[i], NULL, repeat, "wrong");
  show(13, kDLInt), show(100, kDLInt), show(1, kDLFloat), show(42, kDLInt);
  for (int i = 0; i < 4; ++i) {
    void* wrong;
    pthread_join(threads[i], &wrong);
    if (wrong) puts(wrong);
  }
}
END
cc both.c pick.a growth.a -lstdc++ -lm -o static
expect "two static libraries" "$(./static)" "1 pick.py:5:9: ValueError: unlucky {13}
1 pick.py:6:12: RuntimeError: index 100 is out of bounds for axis 0 with size 100
2 TypeError: argument 0 must be int64, but is float64
42"

cat > layer.py << 'END'
import mindspore as ms
from mindspore import Symbol, Tensor, nn
ms.set_context(mode=ms.GRAPH_MODE)
class Layer(nn.Cell):
    def __init__(self):
        super().__init__()
        self.dense = nn.Dense(2, 1, weight_init=Tensor([[3.0, -1.0]]), bias_init="ones")
    def construct(self, x, y):
        error = self.dense(x)[:, 0] - y
        return {"loss": (error * error).sum(), "rows": len(x), "columns": 2}
rows = Symbol(unique=True, max=3)
layer = Layer()
layer.set_inputs(Tensor(shape=[rows, 2], dtype=ms.float32), Tensor(shape=[rows], dtype=ms.float32))
layer(Tensor([[1.0, 2.0]]), Tensor([0.0]))
END
"$MSC" build layer.py -o liblayer.so
expect "the header" "$(grep -E '^ \* \w+\[' layer.h)" " * arguments[0]: float32[?,2] x
 * arguments[1]: float32[?] y
 * results[0]: float32 value.loss
 * results[1]: int64 value.rows
 * results[2]: int64 value.columns"
cat > layer.c << 'END'
#include <stdio.h>
#include "layer.h"

static void show(int64_t rows, int64_t targets) {
  float x[] = {1, 2, 3, 4, 5, 6, 7, 8}, y[] = {0, 0, 0, 0};
  const DLTensor by_columns = {x, {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, (int64_t[]){rows, 2}, (int64_t[]){1, 4}};
  DLManagedTensor* out[3];
  if (layer_value((DLTensor[]){by_columns, {y, {kDLCPU, 0}, 1, {kDLFloat, 32, 1}, &targets}}, out) != 0)
    puts(layer_error());
  else
    printf("%g %ld\n", *(float*)out[0]->dl_tensor.data, *(int64_t*)out[1]->dl_tensor.data);
}

int main(void) { show(1, 1), show(3, 3), show(3, 1), show(4, 4); }
END
cc layer.c -L. -llayer -Wl,-rpath,. -o layer
expect "weights and symbolic extents" "$(./layer)" "1 1
11 3
ValueError: axis 0 of argument 'y' must be 3, like axis 0 of argument 'x' (unique Symbol), but is 1
ValueError: axis 0 of argument 'x' must be at most 3 (Symbol max), but is 4"

cat > tally.py << 'END'
import mindspore as ms
total = ms.Parameter(10.0)
def tally(x):
    ms.ops.assign_add(total, x)
    return total * x, ms.ops.rand(())
END
"$MSC" build tally.py --arg 1.0 -o libtally.so
cat > tally.c << 'END'
#include <stdio.h>
#include "tally.h"

int main(void) {
  float x = 2, last = -1;
  for (int i = 0; i < 3; ++i) {
    DLManagedTensor* out[2];
    if (tally_value(&(DLTensor){&x, {kDLCPU, 0}, 0, {kDLFloat, 32, 1}}, out) != 0) return puts(tally_error());
    const float draw = *(float*)out[1]->dl_tensor.data;
    printf("%g %s\n", *(float*)out[0]->dl_tensor.data, draw == last ? "same" : "fresh");
    last = draw;
  }
}
END
cc tally.c -L. -ltally -Wl,-rpath,. -o tally
expect "state between calls" "$(./tally | xargs) $(grep -cE '^ \* \w+\[' tally.h)" "24 fresh 28 fresh 32 fresh 3"

cat > counter.py << 'END'
import mindspore
calls = 0
def counter(x):
    global calls
    calls += 1
    return x * calls
END
expect "a Python value between calls" "$(outcome "$MSC" build counter.py --arg 1.0 -o libcounter.so | sed -n '1p;$p')" \
  "counter.py:5:5: error: RuntimeError: this graph cannot be exported, because it reads a Python variable that it also \
changes, and exported code keeps only tensors from call to call: keep the value in a Parameter
status 1"

mkdir only-ld && ln -s "$(command -v ld)" only-ld
PATH=$PWD/only-ld "$MSC" build rosenbrock.py --grad 1 -o librosenbrock.so
expect "the system's linker" "$(./shared)" "$wanted"
expect "no linker" "$(outcome env PATH=/nowhere "$MSC" build model.py -o libgrowth.so)" \
  "msc: error: OSError: building a shared library needs the linker ld.lld or ld; install lld or binutils
status 1"
