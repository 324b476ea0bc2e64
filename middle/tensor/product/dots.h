// Multiplies one block as dot products. That needs no packing where both factors are contiguous along k, which pays
// when `a` has too few rows to make up for transposing `b`.
#pragma once

#include "middle/tensor/product/block.h"
#include "middle/tensor/product/vectors.h"

namespace msc::ir::product {

template <class T, int kVectorBytes>
class Dots {
 public:
  static void multiply(const Block<T>& block) {
    if (block.m == 1 && block.n == 1) return inner_product(block);
    for (Index j = 0; j < block.n; j += kLanes) multiply_rows<kMostRows>(block, 0, j);
  }

 private:
  using V = Vectors<T, kVectorBytes>;
  using Vector = typename V::Vector;
  using Index = std::int64_t;

  static constexpr int kLanes = V::kLanes;
  static constexpr int kMostRows = kLanes >= 16 ? 4 : 2;

  // A lone element has no neighbours to overlap its additions with, so it is summed in several chains.
  static void inner_product(const Block<T>& block) {
    const T *a = block.a.data, *b = block.b.data;
    Vector sums[4] = {};
    Index k = 0;
    while (k + 4 * kLanes <= block.k) {
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i, k += kLanes) sums[i] += V::load(a + k) * V::load(b + k);
    }
    for (; k + kLanes <= block.k; k += kLanes) sums[0] += V::load(a + k) * V::load(b + k);
    sums[1] += V::load_first(a + k, block.k - k) * V::load_first(b + k, block.k - k);
    const T total = V::sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
    *block.c.data = block.addend.data ? total + *block.addend.data : total;
  }

  // The rows from i on, of kLanes columns from j on.
  template <int kHeight>
  static void multiply_rows(const Block<T>& block, Index i, Index j) {
    const Index end = V::least(j + kLanes, block.n);
    for (; i + kHeight <= block.m; i += kHeight)
      for (Index column = j; column < end; column += kLanes / kHeight) tile<kHeight>(block, i, column);
    if constexpr (kHeight > 1) multiply_rows<kHeight / 2>(block, i, j);
  }

  // As many elements of c as a vector has lanes, so that their sums are folded together.
  template <int kHeight>
  static void tile(const Block<T>& block, Index row, Index column) {
    constexpr int kWidth = kLanes / kHeight;
    const Index columns = V::least(kWidth, block.n - column);
    const T* b[kWidth];
#pragma GCC unroll 16
    for (int j = 0; j < kWidth; ++j) b[j] = block.b.at(0, column + V::least(j, columns - 1));
    const Matrix<const T> a = block.a.from(row, 0);
    Vector sums[kLanes];  // GCC would clear them in memory, with `= {}`.
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i) sums[i] = Vector{};
    const auto step = [&](Index k, auto load) __attribute__((always_inline)) {
#pragma GCC unroll 16
      for (int j = 0; j < kWidth; ++j) {
        const Vector right = load(b[j] + k);
#pragma GCC unroll 4
        for (int i = 0; i < kHeight; ++i) sums[i * kWidth + j] += load(a.data + i * a.row_stride + k) * right;
      }
    };
    const Index whole = block.k / kLanes * kLanes, rest = block.k - whole;
    for (Index k = 0; k < whole; k += kLanes) step(k, [](const T* from) { return V::load(from); });
    if (rest > 0) step(whole, [&](const T* from) { return V::load_first(from, rest); });

    const Vector totals = V::sum_each(sums);
    const Matrix<const T> addend = block.addend.from(row, column);
    if (kHeight == 1 && columns == kLanes && (!addend.data || addend.column_stride == 1))
      return V::store(block.c.at(row, column), addend.data ? totals + V::load(addend.data) : totals);
    for (int i = 0; i < kHeight; ++i) {
      for (Index j = 0; j < columns; ++j) {
        const T total = totals[i * kWidth + j];
        *block.c.at(row + i, column + j) = addend.data ? total + *addend.at(i, j) : total;
      }
    }
  }
};

}  // namespace msc::ir::product
