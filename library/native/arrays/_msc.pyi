"""The native module through which the library reaches the compiler.

Every function on arrays computes at once when its operands are concrete, and appends IR when one is not.

Dtypes are codes, the positions in: bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, bfloat16,
float32, float64, complex64, complex128. An extent, a start or an index may be a run-time int; an axis, a step and a
dtype must be known. Negative axes count from the end.

An array belongs to one of two families, MindSpore's or NumPy's. A result takes the family of the first array operand,
and the family decides promotion and the types of exceptions. A NumPy result of rank 0 is a NumPy scalar when it comes
from arithmetic, a reduction or a full integer index, and an ndarray otherwise.
"""

import builtins
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self, TypeAlias, TypeVar

_A = TypeVar("_A", bound=Array)
_C = TypeVar("_C", bound=type)
_Number = bool | int | float | builtins.complex
_Operand: TypeAlias = Array | _Number | list[Any] | tuple[Any, ...]
_Shape = int | Sequence[int]
_Axes = int | Sequence[int] | None

class Array:
    """The base of Tensor, Parameter, ndarray and NumPy's scalars. Instances come from `array` and `alias`."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def ndim(self) -> int: ...
    @property
    def size(self) -> int: ...
    @property
    def _code(self) -> int:
        """The dtype."""

    # Operators return NotImplemented for other operands. There are no in-place ones: see `write`.
    def __add__(self, other: Any) -> Any: ...
    def __radd__(self, other: _Operand) -> Any: ...
    def __sub__(self, other: Any) -> Any: ...
    def __rsub__(self, other: _Operand) -> Any: ...
    def __mul__(self, other: Any) -> Any: ...
    def __rmul__(self, other: _Operand) -> Any: ...
    def __truediv__(self, other: Any) -> Any: ...
    def __rtruediv__(self, other: _Operand) -> Any: ...
    def __floordiv__(self, other: Any) -> Any: ...
    def __rfloordiv__(self, other: _Operand) -> Any: ...
    def __mod__(self, other: Any) -> Any: ...
    def __rmod__(self, other: _Operand) -> Any: ...
    def __pow__(self, other: Any) -> Any: ...
    def __rpow__(self, other: _Operand) -> Any: ...
    def __matmul__(self, other: Any) -> Any: ...
    def __rmatmul__(self, other: _Operand) -> Any: ...
    def __and__(self, other: Any) -> Any: ...
    def __rand__(self, other: _Operand) -> Any: ...
    def __or__(self, other: Any) -> Any: ...
    def __ror__(self, other: _Operand) -> Any: ...
    def __xor__(self, other: Any) -> Any: ...
    def __rxor__(self, other: _Operand) -> Any: ...
    def __lshift__(self, other: Any) -> Any: ...
    def __rlshift__(self, other: _Operand) -> Any: ...
    def __rshift__(self, other: Any) -> Any: ...
    def __rrshift__(self, other: _Operand) -> Any: ...
    def __eq__(self, other: object) -> Any: ...
    def __ne__(self, other: object) -> Any: ...
    def __lt__(self, other: _Operand) -> Any: ...
    def __le__(self, other: _Operand) -> Any: ...
    def __gt__(self, other: _Operand) -> Any: ...
    def __ge__(self, other: _Operand) -> Any: ...
    def __neg__(self) -> Self: ...
    def __pos__(self) -> Self: ...
    def __abs__(self) -> Self: ...
    def __invert__(self) -> Self: ...
    def __hash__(self) -> int:
        """By identity."""

    def __getitem__(self, key: Any) -> Any:
        """All of NumPy's indexing. Ints, slices, None and Ellipsis give a view; lists, arrays and masks a copy."""

    def __setitem__(self, key: Any, value: _Operand) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __bool__(self) -> bool: ...
    def __int__(self) -> int: ...
    def __float__(self) -> float: ...
    def __index__(self) -> int: ...
    def __buffer__(self, flags: int = 0, /) -> Any:
        """The elements' bytes, with no copy, for a native that only reads them."""

# Families. Each is registered before its first array is made.

def register_tensor(cls: _C) -> _C:
    """A class decorator: MindSpore's results are instances of `cls`."""

def register_numpy(ndarray: type, scalar_class: Callable[[int], type]) -> None:
    """NumPy's results are instances of `ndarray`, or of `scalar_class(dtype)`, which is asked once for each dtype."""

def scalar_class(dtype: int) -> Any: ...

# NumPy's arrays of strings, records and objects are Python objects, and their dtypes are their own codes. A function on
# arrays that is given either calls the function of its name in numpy/_stand_ins.py.

def register_composite(cls: _C) -> _C:
    """A class decorator: though `cls` derives from Array, its instances are plain objects."""

def from_strings(cls: type[_A], strings: Sequence[Any], dtype: int, width: int) -> _A:
    """A row for each: the uint32 code points of a str, or the uint8 bytes. A width of 0 is that of the longest."""

def to_strings(x: Array) -> list[Any]:
    """The inverse, for rows along the last axis. The zeros at the end of each are dropped."""

def string_ranks(x: Array) -> Any:
    """For each such row, how many distinct ones sort before it."""

def has_known_elements(x: Array) -> bool: ...
def folding(fn: Callable[..., Any], *args: Any) -> Any:
    """`fn(*args)`, in which whatever has known operands is computed while specializing, however large."""

# Making and reading arrays. `cls` is the class of the result; its `__init__` is not called.

def array(cls: type[_A], data: Any, dtype: int | None = None) -> _A:
    """A copy of a number, an array, or nested lists, tuples and ranges of them. The family infers a missing dtype."""

def alias(cls: type[_A], x: Array, is_detached: bool = False) -> _A:
    """A view of the whole of `x`. A detached one has no derivative."""

def full(cls: type[_A], shape: _Shape, value: _Number | Array, dtype: int) -> _A: ...
def iota(cls: type[_A], count: int) -> _A:
    """The int64 vector 0..count-1."""

def from_bytes(cls: type[_A], data: bytes, dtype: int, shape: _Shape) -> _A: ...
def to_bytes(x: Array) -> bytes: ...
def item(x: Array) -> Any:
    """The only element as a Python number, which is a run-time one if `x` is unknown."""

def to_float(x: Array) -> float: ...
def detach(x: Array) -> Any:
    """The same values with no derivative: `x` itself, where it can have none."""

def may_have_derivative(x: Array) -> bool:
    """Whether a transformation is running, and `x` is neither a constant nor made of extents and bools."""

def tolist(x: Array) -> Any: ...
def write(x: Array, value: _Operand) -> None:
    """`x[...] = value`: broadcasts and casts, and every view of `x` sees it."""

def require(condition: Any, exception: str, message: str) -> None:
    """Raises the built-in exception of this name unless the condition holds, at run time if it is unknown."""

def assume(condition: Any, exception: str, reason: str) -> bool:
    """The condition's truth, which is True if it is unknown. A call in which that is wrong runs again, as host code.

    Strict and exported code raise the built-in exception of this name instead.
    """

def result_type(*operands: _Operand) -> int:
    """The dtype to which `add` would promote the operands."""

def float_type(*operands: _Operand) -> int:
    """The same, but for integers the float to which `sqrt` would promote them."""

def half_type(values: tuple[Any, ...]) -> int | None:
    """The half dtype of the inexact arrays among the values: None if none is half, and float32 if they differ."""

def check_floats(ufunc: str, result: Any, where: Any, operands: tuple[Any, ...]) -> None:
    """Calls `numpy._errors.check` if the ufunc may have met a floating-point error."""

def result_class(*operands: Any) -> Any:
    """Tensor or ndarray: the class of the family in which the operands meet."""

def broadcast_shapes(*shapes: Sequence[int]) -> tuple[int, ...]: ...
def tensor_text(x: Array, in_graph: bool) -> str:
    """A Tensor's `repr`, or what `print` shows of it in a graph."""

def shortest(value: float, dtype: int) -> str:
    """In scientific notation, with the fewest digits that read back as the same value of the dtype."""

# Elementwise. Operands are promoted and broadcast, Python numbers are weak, and one operand must be an array.
# From `sqrt` to `polygamma`, and in `div` and from `atan2` to `nextafter`, integers become floats.

def neg(x: Array) -> Any: ...
def abs(x: Array) -> Any: ...
def sign(x: Array) -> Any: ...
def floor(x: Array) -> Any: ...
def ceil(x: Array) -> Any: ...
def round(x: Array) -> Any: ...
def trunc(x: Array) -> Any: ...
def not_(x: Array) -> Any:
    """Logical for bools, bitwise for integers, as are `and_`, `or_` and `xor`."""

def sqrt(x: Array) -> Any: ...
def cbrt(x: Array) -> Any: ...
def exp(x: Array) -> Any: ...
def exp2(x: Array) -> Any: ...
def expm1(x: Array) -> Any: ...
def log(x: Array) -> Any: ...
def log2(x: Array) -> Any: ...
def log10(x: Array) -> Any: ...
def log1p(x: Array) -> Any: ...
def sin(x: Array) -> Any: ...
def cos(x: Array) -> Any: ...
def tan(x: Array) -> Any: ...
def asin(x: Array) -> Any: ...
def acos(x: Array) -> Any: ...
def atan(x: Array) -> Any: ...
def sinh(x: Array) -> Any: ...
def cosh(x: Array) -> Any: ...
def tanh(x: Array) -> Any: ...
def asinh(x: Array) -> Any: ...
def acosh(x: Array) -> Any: ...
def atanh(x: Array) -> Any: ...
def sigmoid(x: Array) -> Any: ...
def erf(x: Array) -> Any: ...
def erfc(x: Array) -> Any: ...
def erfinv(x: Array) -> Any: ...
def lgamma(x: Array) -> Any: ...
def polygamma(x: Array, order: int) -> Any: ...
def special(name: str, *operands: _Operand, orders: Sequence[int] = ...) -> Any:
    """A function of middle/special, differentiated so often by each operand."""

def real(x: Array) -> Any: ...
def imag(x: Array) -> Any: ...
def stop_gradient(x: Array) -> Any: ...
def cast(x: Array, dtype: int) -> Any:
    """Always a new array."""

def add(a: _Operand, b: _Operand) -> Any: ...
def sub(a: _Operand, b: _Operand) -> Any: ...
def mul(a: _Operand, b: _Operand) -> Any: ...
def div(a: _Operand, b: _Operand) -> Any: ...
def floor_div(a: _Operand, b: _Operand) -> Any: ...
def mod(a: _Operand, b: _Operand) -> Any: ...
def pow(a: _Operand, b: _Operand) -> Any: ...
def min(a: _Operand, b: _Operand) -> Any: ...
def max(a: _Operand, b: _Operand) -> Any: ...
def atan2(a: _Operand, b: _Operand) -> Any: ...
def hypot(a: _Operand, b: _Operand) -> Any: ...
def fmod(a: _Operand, b: _Operand) -> Any: ...
def copysign(a: _Operand, b: _Operand) -> Any: ...
def nextafter(a: _Operand, b: _Operand) -> Any: ...
def and_(a: _Operand, b: _Operand) -> Any: ...
def or_(a: _Operand, b: _Operand) -> Any: ...
def xor(a: _Operand, b: _Operand) -> Any: ...
def shl(a: _Operand, b: _Operand) -> Any: ...
def shr(a: _Operand, b: _Operand) -> Any: ...
def eq(a: _Operand, b: _Operand) -> Any: ...
def ne(a: _Operand, b: _Operand) -> Any: ...
def lt(a: _Operand, b: _Operand) -> Any: ...
def le(a: _Operand, b: _Operand) -> Any: ...
def gt(a: _Operand, b: _Operand) -> Any: ...
def ge(a: _Operand, b: _Operand) -> Any: ...
def complex(real: _Operand, imaginary: _Operand) -> Any: ...
def mul0(a: _Operand, b: _Operand) -> Any:
    """`a * b`, but 0 wherever `a` is 0."""

def select(condition: _Operand, a: _Operand, b: _Operand) -> Any: ...

# Data movement.

def set_shape(x: Array, shape: _Shape) -> None: ...
def view_strides(x: Array, in_bytes: bool = False) -> tuple[int, ...]: ...
def is_contiguous(x: Array) -> bool: ...
def contiguous(x: Array) -> Any:
    """`x` if it is contiguous, and else a copy."""

def axis_order(x: Array) -> tuple[int, ...] | None:
    """The axes from the outermost in memory to the innermost. None if that is their own order."""

def memory_of(x: Array) -> tuple[Array, int]:
    """The array that owns the elements, and the offset of the first in bytes."""

def is_read_only(x: Array) -> bool: ...
def set_read_only(x: Array, is_read_only: bool) -> None: ...
def broadcast_view(x: Array, shape: _Shape, is_read_only: bool) -> Any: ...
def strided_view(x: Array, shape: _Shape, strides: _Shape, is_read_only: bool) -> Any:
    """From the first element of `x`, by strides in bytes."""

def retyped_view(x: Array, dtype: int) -> Any:
    """The same bytes in another dtype, whose size the last axis makes up for."""

def part_view(x: Array, is_imaginary: bool) -> Any:
    """The real or imaginary parts of a complex array."""

def reshape(x: Array, shape: _Shape) -> Any:
    """A view. One extent may be -1."""

def transpose(x: Array, axes: Sequence[int] | None = None) -> Any:
    """A view. By default the axes are reversed."""

def broadcast(x: Array, shape: _Shape) -> Any:
    """Adds leading axes, and stretches those of extent 1."""

def concat(arrays: Sequence[Array], axis: int) -> Any:
    """Promotes the dtypes."""

def unfold(x: Array, axis: int, size: int, step: int, dilation: int) -> Any:
    """Sliding windows. The axis becomes two: `y[k, o] = x[o * step + k * dilation]`."""

def fold(y: Array, axis: int, extent: int, step: int, dilation: int) -> Any:
    """The transpose of `unfold`: adds the windows onto one axis of this extent."""

def add_at(x: Array, key: Any, value: _Operand, in_place: bool = False) -> Any:
    """A copy of `x`, or `x`, with `value` added to `x[key]`, once for each time that the key names an element."""

def nonzero(x: Array) -> Any:
    """The int64 positions of the nonzero elements of the flattened `x`."""

# Reductions keep the dtype, but positions are int64. `None` is every axis, or the flattened array.

def sum(x: Array, axes: _Axes = None, keepdims: bool = False) -> Any: ...
def prod(x: Array, axes: _Axes = None, keepdims: bool = False) -> Any: ...
def reduce_max(x: Array, axes: _Axes = None, keepdims: bool = False) -> Any: ...
def reduce_min(x: Array, axes: _Axes = None, keepdims: bool = False) -> Any: ...
def argmax(x: Array, axis: int | None = None, keepdims: bool = False) -> Any: ...
def argmin(x: Array, axis: int | None = None, keepdims: bool = False) -> Any: ...
def cumsum(x: Array, axis: int | None) -> Any: ...
def cumprod(x: Array, axis: int | None) -> Any: ...
def cummax(x: Array, axis: int | None) -> Any: ...
def cummin(x: Array, axis: int | None) -> Any: ...
def argsort(x: Array, axis: int | None) -> Any:
    """Stable and ascending."""

def search_sorted(sorted: Array, keys: Array, right: bool) -> Any:
    """Where each key would go along the last axis. The other axes, and the dtypes, are the same."""

def apply(primitive: str, operands: list[Any], *attributes: int) -> Any:
    """A tensor primitive by its name in the IR, with no promotion or broadcasting."""

def matmul(a: _Operand, b: _Operand) -> Any:
    """As `@`: vectors are allowed, and leading axes broadcast."""

def random_bits(key: Array, shape: _Shape) -> Any:
    """uint64 values that depend only on the uint64 scalar `key` and on their position."""

# Compilation.

_Signature = Sequence[Sequence[int | None] | None]

class Dialect:
    """A variant of Python in which to compile a function. With no arguments it is Python itself.

    frontend/objects/dialect.h and middle/specialize/trace/dialect.h describe the hooks and the flags.
    """

    def __init__(
        self,
        *,
        as_sequence: Callable[[Any], Any] = ...,
        items_equal: Callable[[Any, Any], Any] = ...,
        logical_not: Callable[[Any], Any] = ...,
        print_line: Callable[[Any], str] = ...,
        on_return: Callable[[Any], Any] = ...,
        error_class: Callable[[type], type] = ...,
        warn: Callable[[str, int, str], None] = ...,
        is_strict: bool = False,
        is_graph: bool = False,
        copies_views: bool = False,
        joins_unit_shapes: bool = False,
        rejects_endless_loops: bool = False,
    ) -> None: ...

def in_graph() -> bool:
    """Whether the dialect in force has `is_graph`."""

def as_sequence(x: Any) -> Any:
    """A range, a dict's view or an iterator, which keeps its place, as a tuple or a list. Else NotImplemented."""

def with_sequences(tree: Any) -> Any:
    """The tree with `as_sequence` applied to its leaves."""

class Compiled:
    """Specializes, caches and runs `fn`; called during specialization, it inlines. The cache is keyed by code.

    With a dialect, the user is told if `fn` cannot be compiled. With None, it keeps its caller's dialect, and silently
    runs as host code if it must. `signature` has for each positional argument None, or an entry for each axis: None
    (static), -1 (symbolic), or a positive id (symbolic, and equal wherever the id recurs).
    """

    def __init__(
        self, fn: Callable[..., Any], dialect: Dialect | None, signature: _Signature | None = None, /
    ) -> None: ...
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...

class Mutable:
    """A number that is a run-time value when it is passed to a `Compiled`."""

def staging() -> bool:
    """Whether the running code is being specialized or recorded, or is in a dialect."""

def is_tracing() -> bool:
    """Whether what is being computed may be compiled or differentiated."""

def is_recording() -> bool:
    """Whether host code is running under a derivative."""

def unrecorded(fn: Callable[[], Any]) -> Any:
    """`fn()`, of which a recording holds nothing, so that it may call what has no derivative."""

def open_derivatives() -> int:
    """How many derivatives are being taken of the running code: the highest order that it can be asked for."""

def compilations() -> int: ...
def mutable(number: _Number) -> Any: ...
def is_mutable(x: Any) -> bool:
    """Whether it is a number that came from `mutable`."""

def number_with_derivative(x: Array) -> Any:
    """An int64 or float64 scalar as a run-time number that keeps its derivative. None where nothing is compiled."""

def holds_dict(tree: Any) -> bool: ...
def is_known(x: Any) -> bool: ...
def is_constant(x: Any) -> bool:
    """As `is_known`, but a number that msc has chosen to leave to run time is made known again."""

def unify_scalars(tree: Any) -> Any:
    """Gives one type to each leaf that is an int, a float or a scalar Tensor depending on the path taken."""

def is_constant_argument(x: Any) -> bool:
    """Whether the host passed this object to the running graph, alone or in containers, and not as `mutable`."""

def make_dynamic(x: _A) -> _A:
    """`x`, with every extent symbolic."""

def configure(name: str, value: Any) -> None:
    """Passes a setting of the context to the session: "device_target", "save_graphs" or "save_graphs_path"."""

def assign(x: Array, value: Array) -> None:
    """A Parameter's write, which keeps its gradient identity. `value` has the dtype and shape of `x`."""

def stack(arrays: Sequence[Array]) -> Any:
    """Stacks on a new axis 0. The list may have a run-time length."""

def host_call(
    fn: Callable[..., Any], settings: tuple[int | str, ...], inputs: tuple[Array, ...], like: tuple[Array, ...]
) -> Any:
    """`fn(*settings, *inputs)` on the host, in order with other effects. It has no derivative.

    `fn` is a module's function, which is kept for good. It returns tensors of the dtypes and shapes of `like`.
    """

def tensors_written_by(fn: Callable[..., Any], inputs: Sequence[Any], dialect: Dialect | None) -> list[Any]:
    """The older tensors that `fn(*inputs)` would write. It is an error if it passes anything else to its next call."""

def save_graph(
    fn: Callable[..., tuple[str, Any]], inputs: Sequence[Array], dialect: Dialect, signature: _Signature
) -> tuple[str, str]:
    """`(label, IR)`, where `fn(*inputs)` gives `(label, tensors)`. Nothing runs. `signature` is as for `Compiled`."""

def load_graph(ir: str) -> Callable[..., tuple[Any, ...]]: ...

# Transformations, only while staging. Outputs are any tree of tensors, whose other leaves are ignored.

def grad(
    fn: Callable[..., tuple[Any, Any]], inputs: Sequence[Array], weights: Sequence[Array], sens: Any, only_used: bool
) -> tuple[Any, tuple[Any, ...], tuple[Any, ...]]:
    """`(aux, input gradients, weight gradients)`, where `fn(*inputs)` gives `(outputs, aux)`.

    With `only_used`, which is for host code, the weights are those that reach an output, in the order of their use.
    """

def parameters() -> list[Any]:
    """Every Parameter that exists. Only in host code."""

def jvp(
    fn: Callable[..., tuple[Any, Any]], inputs: tuple[Array, ...], tangents: tuple[Array, ...]
) -> tuple[Any, Any, Any]:
    """`(outputs, aux, the outputs' tangents)`."""

def vjp(
    fn: Callable[..., tuple[Any, Any]], inputs: tuple[Array, ...], weights: tuple[Array, ...]
) -> tuple[Any, Any, Callable[[Any], tuple[tuple[Any, ...], tuple[Any, ...]]]]:
    """`(outputs, aux, pullback)`. `pullback(sens)` gives input and weight gradients, later and on the host too."""

def linearize(
    fn: Callable[..., tuple[Any, Any]], inputs: tuple[Array, ...]
) -> tuple[Any, Any, Callable[[tuple[Array, ...]], Any], Callable[[Any], Any], bool]:
    """`(outputs, aux, push, pullback, whether fn has a backward rule, which forward mode may not take)`.

    `push(tangents)` gives the outputs' tangents, as `jvp` does, but repeats no effect.
    """

def plan_sparse(fn: Callable[[Any], Array], point: Array, rows: int, order: int, passes: int) -> Any:
    """The vectors of middle/sparsity/colouring.h for `fn`, a derivative along a seed like `point`, of `rows` elements.

    With `order` 2, `fn` is a second derivative along it, and the plan is that of the Hessian; in host code it is then
    None. `passes` is 0 for those of either kind, 1 for forward ones and 2 for reverse ones.
    """

def share_data(a: Array, b: Array) -> bool:
    """Whether one is a copy of the other, and neither has been written since. It reads no element, so may miss it."""

def vmap(fn: Callable[..., Any], inputs: tuple[Array, ...]) -> Any:
    """Maps axis 0 of the inputs, and stacks the outputs on axis 0."""

def custom(
    forward: Callable[..., Any], backward: Callable[..., Any], inputs: tuple[Array, ...], weights: tuple[Array, ...]
) -> Any:
    """`forward(*inputs)`. `backward((inputs, weights), out, dout)` gives the gradients of both, which are distinct."""

def custom_jvp(fn: Callable[..., Any], rule: Callable[..., Any], inputs: tuple[Array, ...]) -> Any:
    """`fn(*inputs)`. `rule(inputs, out, tangents)` gives a tangent for each array in `out`, which has this rule too."""

def custom_vjp(
    fn: Callable[..., Any], forward: Callable[..., Any], backward: Callable[..., Any], inputs: tuple[Array, ...]
) -> Any:
    """As `custom`, but where no derivative will be taken it runs `fn`. So `forward` may call this again."""

def zeros_like_result(fn: Callable[[], Any]) -> tuple[Any, ...] | None:
    """Zeros like the tensors that `fn()` would give, with none of its effects. None in host code."""
