// The matrix product.
#include <algorithm>

#include "middle/ops/rows.h"
#include "middle/tensor/product/product.h"
#include "middle/tensor/scalar.h"

namespace msc::ir {
namespace {

using enum Opcode;

Form matmul_type(Opcode code, Operands x, const Attributes& /*attributes*/) {
  require_same_dtype(code, x[0], x[1]);
  require_domain(code, x[0].dtype, kNumbers);
  const Shape a = x[0].shape;
  const Shape b = x[1].shape;
  const std::size_t rank = a.size();
  if (rank < 2 || b.size() != rank)
    fail("ValueError", "'matmul' needs matrices of one rank, but got shapes {} and {}", shape_text(a), shape_text(b));
  if (std::int64_t depth = a[rank - 1]; !unify(depth, b[rank - 2]))
    fail("RuntimeError", "cannot multiply matrices of shapes {} and {}: {} columns do not match {} rows", shape_text(a),
         shape_text(b), a[rank - 1], b[rank - 2]);
  Form result{x[0].dtype, a.first(rank - 2)};
  if (!unify(result.shape, b.first(rank - 2)))
    fail("ValueError", "cannot multiply matrices of shapes {} and {}: their leading dimensions differ", shape_text(a),
         shape_text(b));
  result.shape.push_back(a[rank - 2]);
  result.shape.push_back(b[rank - 1]);
  return result;
}

// Floats go to the blocked product, unless they are too few to fill its vectors or to repay setting it up.
template <class T>
void multiply(T* __restrict out, const T* a, const T* b, std::int64_t batches, std::int64_t m, std::int64_t n,
              std::int64_t k) {
  if constexpr (std::is_floating_point_v<T>) {
    if (m * n * k > 128 && (n > 1 || k >= 8)) {
      const ProductAxis axes[] = {{batches, m * k, k * n, 0, m * n}, {m, k, 0, 0, n}, {n, 0, 1, 0, 1}, {k, 1, n, 0, 0}};
      if constexpr (std::is_same_v<T, float>) {
        return product_f32(axes, std::ssize(axes), a, b, nullptr, out);
      } else {
        return product_f64(axes, std::ssize(axes), a, b, nullptr, out);
      }
    }
  }
  std::fill_n(out, batches * m * n, T{});
  for (; batches > 0; --batches, b += k * n) {
    for (std::int64_t i = 0; i < m; ++i, a += k, out += n) {
      for (std::int64_t l = 0; l < k && n == 1; ++l) *out = scalar::add(*out, scalar::mul(a[l], b[l]));
      for (std::int64_t l = 0; l < k && n > 1; ++l)
        for (std::int64_t j = 0; j < n; ++j) out[j] = scalar::add(out[j], scalar::mul(a[l], b[l * n + j]));
    }
  }
}

Tensor eval_matmul(Opcode code, Tensors x, const Attributes& attributes, const Form& result) {
  if (const DType wide = compute_dtype(result.dtype); wide != result.dtype) {
    Tensor widened[] = {x[0].cast(wide), x[1].cast(wide)};
    return eval_matmul(code, widened, attributes, {wide, result.shape}).cast(result.dtype);
  }
  Tensor output = Tensor::uninitialized(result.dtype, result.shape);
  if (output.count() == 0) return output;
  const Shape a = x[0].shape();
  visit_compute<kNumbers>(result.dtype, [&]<class T>(T) {
    multiply(output.mutable_data<T>(), x[0].data<T>(), x[1].data<T>(), count_of(a.first(a.size() - 2)), a[a.size() - 2],
             x[1].shape().back(), a.back());
  });
  return output;
}

Term transposed(Term x) { return swap_axes(x, x.rank() - 2, x.rank() - 1); }

// Lanes that share the right matrix are more rows of one product.
Term multiply_lanes(Term lanes, Term shared) {
  Builder& b = lanes.builder();
  Values extents = lanes.extents();
  const Term product = matmul(reshape(lanes, Values{b.apply(Mul, {extents[0], extents[1]}), extents[2]}), shared);
  extents[2] = b.dim(shared.value(), 1);
  return reshape(product, extents);
}

Term batch_matmul(const BatchContext& c) {
  if (c.x(1).rank() == 2) return multiply_lanes(c.x(0), c.x(1));
  if (c.x(0).rank() == 2) return transposed(multiply_lanes(transposed(c.x(1)), transposed(c.x(0))));
  return matmul(c.per_lane(0), c.per_lane(1));
}

constexpr Primitive kRows[] = {{
    .code = MatMul,
    .name = "matmul",
    .traits = kMayTrap | kBilinear,
    .signature = {2},
    .role = Role::Product,
    .type = matmul_type,
    .eval = eval_matmul,
    .extent =
        [](const Function& f, const Op& op, std::size_t axis) {
          return extent_of(op.operands[axis + 1 == f.type_of(op.results[0])->rank() ? 1 : 0], axis);
        },
    .jvp = [](const JvpContext& c) { return matmul(c.dx(0), c.x(1)) + matmul(c.x(0), c.dx(1)); },
    .transpose =
        [](TransposeContext& c) {
          c.is_linear(0) ? c.add(0, matmul(c.dy, transposed(c.x(1)))) : c.add(1, matmul(transposed(c.x(0)), c.dy));
        },
    .batch = batch_matmul,
}};
static_assert(are_complete(kRows));

}  // namespace

Rows matrix_rows() { return kRows; }

}  // namespace msc::ir
