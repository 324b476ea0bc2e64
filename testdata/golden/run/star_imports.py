# These modules only stand for MindSpore's own. `import *` works from them before anything else has been loaded.
from mindspore.ops.operations.math_ops import *
from mindspore.ops.function.nn_func import *
from mindspore.nn.layer.dense import *

print(Add.__name__, relu.__name__, Dense.__name__)
# ARGS: run
# STDOUT: Add
# STDOUT: relu
# STDOUT: Dense
