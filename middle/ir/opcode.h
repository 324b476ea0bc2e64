// The operations of the IR, each with its operands in parentheses, its attributes, and its regions in braces.
// docs/ir.md gives the rules that hold for all of them. The order means nothing: whatever else the compiler knows
// about an operation is in its row (middle/ops/primitive.h).
#pragma once

#include <cstdint>

namespace msc::ir {

// clang-format off
enum class Opcode : std::uint8_t {
  // Elementwise. Operands have one shape and one dtype, but for Select's bool condition and Cast.
  Neg, Abs, Sign, Floor, Ceil, Round, Trunc, Not,
  Sqrt, Cbrt, Exp, Exp2, Expm1, Log, Log2, Log10, Log1p,
  Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
  Sigmoid, Erf, Erfc, Erfinv, Lgamma,
  Polygamma,  // (x) ints={order}
  Special,    // (x...) name, ints=orders: that function of middle/special, differentiated so often by each operand.
  Cast,       // (x) dtype
  Add, Sub, Mul, Div, FloorDiv, Mod, Pow, Min, Max,
  Atan2, Hypot, Fmod, Copysign, Nextafter,  // Of floats, as in C.
  And, Or, Xor, Shl, Shr,
  Eq, Ne, Lt, Le,
  AddExact, SubExact, MulExact,  // Python's int64 arithmetic: overflow traps.
  Mul0,                          // (t, c): t * c, but 0 wherever t is 0.
  Select,                        // (condition, then, else)
  StopGradient,                  // (x): x's value with no tangent.
  Retie,                         // (x, parameter): x's value with the parameter's tangent.
  // Beyond these three, complex tensors are only cast, moved, added and subtracted.
  Complex,  // (real, imaginary)
  Real, Imag,

  // Data movement. Extents and starts are int64 scalars, one for each axis.
  Dim,         // (x) ints={axis}
  Iota,        // (n): int64 0..n-1
  Broadcast,   // (x, extent...): x has rank 0 or the result's rank; its axes of extent 1 stretch.
  SumTo,       // (x, extent...): the transpose of Broadcast.
  Reshape,     // (x, extent...)
  Transpose,   // (x) ints=permutation
  Slice,       // (x, start..., extent...) ints=steps, which may be negative. Keeps the rank.
  Update,      // (x, v, start...) ints=steps: x with that slice replaced by v.
  AddAt,       // (x, v, start...) ints=steps: x with v added to that slice.
  Concat,      // (x...) ints={axis}
  Unfold,      // (x) ints={axis, size, step, dilation}: the axis becomes two, y[k, o] = x[o * step + k * dilation].
  Fold,        // (y, n) ints={axis, step, dilation}: the transpose of Unfold, onto an axis of extent n.
  Gather,      // (x, index): x[index] on axis 0, for an int64 index of any rank, each in 0..n-1.
  Scatter,     // (x, index, v): x with x[index] = v. Of duplicates the last wins.
  ScatterAdd,  // (x, index, v)
  Nonzero,     // (bool vector): the int64 positions of its true elements.
  SearchSorted,  // (table, keys) ints={right}: where each key goes in the last axis, on which alone the shapes differ.

  // (x) ints=axes. Reduced axes stay, with extent 1, and the dtype stays, but for the int64 positions.
  Sum, Prod, ReduceMax, ReduceMin,
  ArgMax, ArgMin, CumSum, CumProd, CumMax, CumMin, ArgSort,  // One axis. ArgSort is stable and ascending.
  Recurrence,  // (a, b) ints={axis}: h[i] = a[i] * h[i - 1] + b[i], with h[0] = b[0]. CumProd's derivative.

  MatMul,       // (a, b): rank 2 or more, with equal leading axes.
  Convolution,  // (a, b): makes one of a convolution's input, weights and output from the others. See convolution.h.
  RandomBits,   // (key: uint64, extent...): for each key, uint64 values that depend only on it and their position.

  // Linear algebra on the last two axes, for floats. A matrix that has no answer gives infinities or NaNs.
  Solve,     // (a, b) ints={Structure}: x with a x = b. Reads all of a (0), its lower triangle (1) or its upper (2).
  Det,       // (a) -> [..., 1, 1]
  LogDet,    // (a) -> [..., 2, 1]: the determinant's sign, then the logarithm of its magnitude.
  Cofactor,  // (a, d...): Det's gradient, differentiated along each d. It exists at a singular matrix too.
  Cholesky,  // (a): the lower factor. This and Eigh read the lower triangle, and vary a as a symmetric matrix.
  Qr,        // (a): Q, for a matrix that is not wide.
  Eigh,      // (a) -> [..., 1 + n, n]: the eigenvalues in ascending order, then the vectors as columns.
  Svd,       // (a) -> [..., 1 + n + m, min(m, n)]: the singular values of an m x n matrix, then V, then U.
  Eig,       // (a) -> [..., 2 + 2n, n]: eigenvalues and vectors, stacked as for Eigh; then their imaginary parts.
  Fft,       // (x) ints={sign of the exponent}: the unscaled transform of [..., n, 2], real and imaginary parts.
  Lu,           // (a) -> [..., m, 2 + n]: the row that each step swaps in, the rows' final order, then L and U in one.
  SolveBanded,  // (band, b) ints={BandUse, lower, upper}: x with a x = b, where band[upper + i - j, j] is a[i, j].
  Sylvester,    // (a, b, c): x with a x + x b = c.
  Sqrtm,        // (a) -> [..., 2n, n]: the principal square root, then its imaginary part.
  // Qr, Eigh, Svd, Eig, Lu, Sylvester and Sqrtm may take their operands' imaginary parts as further operands. The
  // rows of the result's imaginary part then follow those of its real part, as they always do for Eig and Sqrtm.

  // (entries, rows, columns, b) ints={is_transposed}: x with a x = b, where a sums the entries at those places.
  SparseSolve,

  // Random numbers from NumPy's generators, whose state is a uint64 vector; see middle/tensor/random/draw.h.
  Draw,  // (state, parameter..., extent...) -> (next state, values) name=distribution, ints={generator, is_legacy}

  // Tapes. Stacks are immutable values.
  Push,   // (stack, x)
  Pop,    // (stack) -> (rest, top). An empty stack gives itself and an undef.

  // Effects, ordered by their position. `text` is a Python format string over the operands; see Host.
  Print,     // (x...) text, ints={site, shown} or none
  Raise,     // (x...) name=exception type, text, ints as for Print. Its region ends there, yielding undef.
  Check,     // (condition, x...) name, text: raises unless the condition holds.
  HostCall,  // (x...) -> y... ints={site}: calls back into the evaluator. Has no derivative.
  Poll,      // () -> bool: whether Ctrl-C is pending, which it then no longer is.

  // Control flow. Regions see the values of the regions around them; functions see only their arguments.
  If,    // (tag) {arm}...: a bool or int64 scalar picks the arm, so a bool's `else` is arm 0.
  Loop,  // (initial...) {carry...: head; Test; body; yield next...}: results are what the Test passes out.
  Test,  // (go_on, result...): directly in a Loop's region, exactly once. Leaves the loop unless go_on.
  Call,  // (x...) name

  // Transformations, which the grad stage expands. Only a region's arguments are differentiated or mapped:
  // a value that it captures is a constant at its level.
  Grad,    // (x...) {x...: yield y..., seed..., aux...} ints={count of y} -> (aux..., gradient...)
  Jvp,     // (x..., tangent...) {x...: yield y..., aux...} ints={count of y} -> (aux..., tangent of y...)
  Map,     // (lanes, x...) {lane of x...: yield y...} -> each y stacked on axis 0
  Custom,  // (x...) {x...: yield y...} {x..., y..., dy...: yield dx...} -> y...
           // With Purpose::Tangent, the second region is {x..., y..., dx...: yield dy...}.

  Kernel,  // {yield y...} -> y...: tensor primitives that `fuse` has grouped. The region runs once.

  // Buffers, which only the bufferize pass makes.
  FrameSlot,   // () ints={offset}: storage at that offset, in bytes, of the call's frame.
  Alloc,       // (): a new buffer, of static shape.
  Reuse,       // (x): x's own buffer if nothing else refers to it, and otherwise a new one.
  MakeUnique,  // (x): x, in a buffer that nothing else refers to.
  Retain,      // (x): another reference to x.
  Release,     // (x...): gives up those references.

  Count,  // Not an operation: how many there are.
};
// clang-format on

}  // namespace msc::ir
