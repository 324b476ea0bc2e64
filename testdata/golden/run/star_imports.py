# These modules only stand for MindSpore's own. `import *` works from them before anything else has been loaded, and
# those of the primitives hide no built-in.
from mindspore.ops.operations.math_ops import *

print(Add.__name__, max(1, 2))
show = print

from mindspore.ops.function.nn_func import *
from mindspore.nn.layer.dense import *

show(relu.__name__, Dense.__name__)
# ARGS: run
# STDOUT: Add 2
# STDOUT: relu Dense
