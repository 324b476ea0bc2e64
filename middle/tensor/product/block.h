// The part of a matrix product that one thread computes, and the routines for it by instruction set.
//
// tiles.h, dots.h and vectors.h are compiled once for each instruction set. An inline function that they shared with
// other code could be linked from the wrong copy, so they call none from the standard library.
#pragma once

#include <cstddef>
#include <cstdint>

namespace msc::ir::product {

template <class T>
struct Matrix {
  T* data;
  std::int64_t row_stride;
  std::int64_t column_stride;

  // Always inlined, so that no copy compiled for another instruction set is linked in their place.
  [[gnu::always_inline]] T* at(std::int64_t row, std::int64_t column) const {
    return data + row * row_stride + column * column_stride;
  }
  [[gnu::always_inline]] Matrix from(std::int64_t row, std::int64_t column) const {
    return {data ? at(row, column) : nullptr, row_stride, column_stride};
  }
};

template <class T>
struct Block {
  std::int64_t m, n, k;
  Matrix<const T> a, b, addend;
  Matrix<T> c;   // Its rows are contiguous.
  bool by_dots;  // The whole product has few rows, and both factors are contiguous along k.
  bool streams;  // It has few rows, and b is large and contiguous along n.
};

// The calling thread's own memory for packed copies of the factors, aligned to 64.
inline constexpr std::size_t kPackingBytes = 640 << 10;
void* packing_memory();

void multiply_sse2(const Block<float>& block);
void multiply_sse2(const Block<double>& block);
void multiply_avx2(const Block<float>& block);
void multiply_avx2(const Block<double>& block);
void multiply_avx512(const Block<float>& block);
void multiply_avx512(const Block<double>& block);

}  // namespace msc::ir::product
