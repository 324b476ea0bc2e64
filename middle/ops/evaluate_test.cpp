// The typed loops that have paths of their own for some sizes, against plain definitions.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "middle/ops/primitive.h"

namespace msc::ir {
namespace {

using enum Opcode;

// Small whole numbers, so that sums are exact in any order.
Tensor pattern(DType dtype, const Extents& shape, std::int64_t seed) {
  Tensor tensor = Tensor::uninitialized(DType::I64, shape);
  for (std::int64_t i = 0; i < tensor.count(); ++i)
    tensor.mutable_data<std::int64_t>()[i] = (i * i + seed * i + seed) % 103 % 11 - 5;
  return tensor.cast(dtype);
}

double distance(const Tensor& a, const Tensor& b) {
  double most = 0;
  for (std::int64_t i = 0; i < a.count(); ++i) {
    const double gap = std::abs(a.float_at(i) - b.float_at(i));
    if (!(gap <= most)) most = std::isnan(most) ? most : gap;
  }
  return most;
}

TEST_CASE("a product of floats equals that of integers at every size of tile") {
  for (const DType dtype : {DType::F32, DType::F64}) {
    for (const std::int64_t rows : {0, 1, 5, 17, 490}) {
      for (const std::int64_t depth : {0, 3, 200}) {
        for (const std::int64_t columns : {1, 7, 32, 45}) {
          const Tensor a = pattern(DType::I64, {2, rows, depth}, 1);
          const Tensor b = pattern(DType::I64, {2, depth, columns}, 2);
          CHECK(distance(evaluate(MatMul, {a.cast(dtype), b.cast(dtype)}), evaluate(MatMul, {a, b})) == 0);
        }
      }
    }
  }
}

TEST_CASE("the FFT equals the sum that defines it") {
  for (const std::int64_t length : {1, 2, 12, 31, 37, 64, 74, 105}) {
    for (const std::int64_t sign : {-1, 1}) {
      const Tensor x = pattern(DType::F64, {length, 2}, 3);
      Tensor expected = Tensor::zeros(DType::F64, x.shape());
      for (std::int64_t k = 0; k < length; ++k) {
        for (std::int64_t j = 0; j < length; ++j) {
          const double angle =
              2 * std::numbers::pi * static_cast<double>(sign * j * k % length) / static_cast<double>(length);
          expected.mutable_data<std::complex<double>>()[k] +=
              x.data<std::complex<double>>()[j] * std::polar(1.0, angle);
        }
      }
      CHECK(distance(evaluate(Fft, {x}, {.ints = {sign}}), expected) < 1e-11);
    }
  }
}

TEST_CASE("small and large matrices factor alike") {
  for (const std::int64_t order : {1, 5, 60}) {
    const Tensor root = pattern(DType::F64, {order + 50, order}, 4);
    Tensor a = evaluate(MatMul, {evaluate(Transpose, {root}, {.ints = {1, 0}}), root});
    for (std::int64_t i = 0; i < order; ++i) a.mutable_data<double>()[i * order + i] += 1;
    const Tensor b = pattern(DType::F64, {order, 3}, 5);
    CHECK(distance(evaluate(MatMul, {a, evaluate(Solve, {a, b}, {.ints = {0}})}), b) < 1e-8);
    const Tensor lower = evaluate(Cholesky, {a});
    CHECK(distance(evaluate(MatMul, {lower, evaluate(Transpose, {lower}, {.ints = {1, 0}})}), a) < 1e-8);
    CHECK(evaluate(LogDet, {a}).float_at(1) == doctest::Approx(2 * evaluate(LogDet, {lower}).float_at(1)));
  }
}

TEST_CASE("a singular matrix has cofactors") {
  Tensor a = Tensor::uninitialized(DType::F64, Extents{2, 2});
  Tensor expected = a;
  std::ranges::copy(std::array{1, 2, 3, 6}, a.mutable_data<double>());
  std::ranges::copy(std::array{6, -3, -2, 1}, expected.mutable_data<double>());
  CHECK(evaluate(Det, {a}).float_at(0) == 0);
  CHECK(distance(evaluate(Cofactor, {a}), expected) < 1e-13);
}

}  // namespace
}  // namespace msc::ir
