"""Compiles and differentiates plain Python and NumPy. Every transformation compiles, and they nest in any order."""

from msc._batching import vmap
from msc._compiling import CompileWarning, jit
from msc._custom import custom_jvp, custom_vjp
from msc._derivatives import grad, hvp, jvp, linearize, stop_gradient, value_and_grad, vjp
from msc._jacobians import hessian, jacfwd, jacobian, jacrev
from msc._root import ConvergenceError, root
from msc._trees import tree_leaves, tree_map
