// The part of a matrix product that one thread computes, and the routines for it by instruction set.
// Private to this layer.
#pragma once

#include <cstdint>

namespace msc::runtime {

template <class T>
struct Matrix {
  T* data;
  std::int64_t row_stride;
  std::int64_t column_stride;

  // Always inlined, because a copy from a unit with other instructions must not be linked in its place.
  [[gnu::always_inline]] T* at(std::int64_t row, std::int64_t column) const {
    return data + row * row_stride + column * column_stride;
  }
};

inline constexpr std::int64_t kBlockRows = 192;  // At most, so that its part of `a` stays in the L2 cache.

template <class T>
struct Block {
  std::int64_t m, n, k;
  Matrix<const T> a, b, addend;
  Matrix<T> c;   // Its rows are contiguous.
  bool by_dots;  // The whole product has few rows, and both factors are contiguous along k.
};

void multiply_sse2(const Block<float>& block);
void multiply_sse2(const Block<double>& block);
void multiply_avx2(const Block<float>& block);
void multiply_avx2(const Block<double>& block);
void multiply_avx512(const Block<float>& block);
void multiply_avx512(const Block<double>& block);

}  // namespace msc::runtime
