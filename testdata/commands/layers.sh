#!/usr/bin/env bash
# scripts/check-layers passes a small tree that is in order, and catches each kind of fault when it is added alone.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"

# append FILE TEXT
append() {
  mkdir -p "$(dirname "$1")"
  printf '%b\n' "$2" >> "$1"
}

append tree/frontend/objects/CMakeLists.txt 'msc_layer(objects)'
append tree/frontend/stdlib/os.py ''
append tree/middle/ir/CMakeLists.txt 'msc_layer(ir USES msc_objects TEST_USES msc_ops)'
append tree/middle/ir/ir.cpp '#include "frontend/objects/value.h"\nimport_module("os");  // Not "numpy".'
append tree/middle/ir/ir_test.cpp '#include "middle/ops/rows.h"'
append tree/middle/ops/CMakeLists.txt 'msc_layer(ops USES msc_ir)'
append tree/middle/ops/rows.h '#include "frontend/objects/value.h"'
append tree/backend/cuda/run/api.h '#include <cuda.h>'
append tree/library/library.cpp 'register_module("_msc", define_natives);\nimport_module("numpy");'
append tree/library/_array/__init__.py 'import _msc'
append tree/library/numpy/__init__.py 'from numpy._creation import array'
append tree/library/numpy/_creation.py 'import _array, os'
append tree/library/mindspore/__init__.py 'from mindspore import ops'
append tree/library/mindspore/common/dtype.py ''
append tree/library/mindspore/common/tensor.py 'from . import dtype\nimport numpy'
append tree/library/mindspore/ops/__init__.py 'from mindspore.common.tensor import Tensor'
append tree/library/mindspore/ops/primitive.py ''
append tree/driver/python/_driver/__init__.py 'import mindspore'
expect "a tree in order" "$(outcome "$ROOT/scripts/check-layers" tree)" $'0 out of place\nstatus 0'

# catches FILE TEXT MESSAGE
catches() {
  rm -rf faulty
  cp -r tree faulty
  append "faulty/$1" "$2"
  local report
  report=$(outcome "$ROOT/scripts/check-layers" faulty)
  [[ $report == *": error: $3"*$'out of place\nstatus 1' ]] || expect "$1 with $2" "$report" "$3"
}

catches middle/ir/ir.cpp '#include "rows.h"' '"rows.h" does not start at the root'
catches middle/ir/ir.cpp '#include "backend/cuda/run/api.h"' 'middle cannot depend on backend'
catches middle/ir/ir.cpp '#include "middle/ops/rows.h"' 'the layer ir does not use msc_ops'
catches middle/ir/ir.cpp '#include <llvm/IR/Module.h>' '<llvm/IR/Module.h> belongs in backend/cpu'
catches library/library.cpp '#include <nvrtc.h>' '<nvrtc.h> belongs in backend/cuda/run'

catches middle/ir/ir.cpp 'import_module("numpy._creation");' 'middle cannot name the module numpy._creation'
catches backend/cuda/run/api.h 'constexpr char kName[] = "_msc";' 'backend cannot name the module _msc'
catches frontend/stdlib/os.py 'modules["mindspore"]' 'frontend cannot name the module mindspore'
catches frontend/stdlib/os.py 'import _msc' 'frontend cannot import _msc'
catches frontend/stdlib/os.py 'def f():\n    import _driver' 'frontend cannot import _driver'
catches frontend/stdlib/os.py 'import nothing' 'there is no module nothing'
catches library/_array/axes.py 'from numpy import array' 'library/_array cannot import numpy'
catches library/numpy/fft.py 'import mindspore.common.dtype' 'library/numpy cannot import mindspore.common.dtype'

catches library/numpy/_creation.py 'import numpy as np' 'an import circle'
catches library/mindspore/common/dtype.py 'def f():\n    from .tensor import Tensor' 'an import circle'
catches library/mindspore/common/dtype.py 'from mindspore.common import dtype' 'an import circle'
# No module is in a circle here, but the packages common and ops are.
catches library/mindspore/common/dtype.py 'from mindspore.ops import primitive' 'an import circle'
