// The matrix product.
#include <algorithm>

#include "middle/ops/rows.h"
#include "middle/tensor/gemm.h"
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

template <class T>
void multiply(T* __restrict out, const T* a, const T* b, std::int64_t rows, std::int64_t depth, std::int64_t columns) {
  if constexpr (std::is_floating_point_v<T>) {
    constexpr std::int64_t kTiny = 128;
    if (rows * depth * columns > kTiny) return add_product(out, a, b, rows, depth, columns);
  }
  for (std::int64_t i = 0; i < rows; ++i, out += columns)
    for (std::int64_t k = 0; k < depth; ++k)
      for (std::int64_t j = 0; j < columns; ++j)
        out[j] = scalar::add(out[j], scalar::mul(a[i * depth + k], b[k * columns + j]));
}

Tensor eval_matmul(Opcode /*code*/, Tensors x, const Attributes& /*attributes*/, const Form& result) {
  const DType wide = compute_dtype(result.dtype);
  const Tensor a = x[0].cast(wide);
  const Tensor b = x[1].cast(wide);
  Tensor output = Tensor::zeros(wide, result.shape);
  const std::int64_t rows = a.shape()[a.rank() - 2];
  const std::int64_t depth = a.shape().back();
  const std::int64_t columns = b.shape().back();
  visit_compute<kNumbers>(wide, [&]<class T>(T) {
    for (std::int64_t i = 0; i * rows * columns < output.count(); ++i)
      multiply(output.mutable_data<T>() + i * rows * columns, a.data<T>() + i * rows * depth,
               b.data<T>() + i * depth * columns, rows, depth, columns);
  });
  return output.cast(result.dtype);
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
    .traits = kMayTrap,
    .signature = {2},
    .type = matmul_type,
    .eval = eval_matmul,
    .extent =
        [](Builder& b, const Op& op, std::size_t axis) {
          return b.dim(op.operands[axis + 1 == b.type_of(op.results[0])->rank() ? 1 : 0], axis);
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
