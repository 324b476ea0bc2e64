#include "middle/tensor/gemm.h"

#include <algorithm>
#include <cstring>

namespace msc::ir {
namespace {

// Everything is inlined into a caller that is compiled for one instruction set.
template <class T, int kBytes>
struct Product {
  using Vector [[gnu::vector_size(kBytes)]] = T;
  static constexpr std::int64_t kLanes = kBytes / sizeof(T);
  static constexpr std::int64_t kWidth = 2 * kLanes;
  static constexpr int kHeight = kBytes == 64 ? 12 : 6;  // As many sums as there are registers for.
  // Adding up blocks of the depth loses less accuracy, and keeps a panel of `b` in the first cache.
  static constexpr std::int64_t kDepth = 192;
  static constexpr std::int64_t kRowBlock = 40 * kHeight;

  T* out;
  const T* a;
  const T* b;
  std::int64_t rows;
  std::int64_t depth;
  std::int64_t columns;

  // Part of `b`: `length` rows of kWidth elements, of which `width` count.
  struct Panel {
    const T* data;
    std::int64_t stride;
    std::int64_t length;
    std::int64_t width;
  };

  static Vector load(const T* source) {
    Vector vector;
    std::memcpy(&vector, source, sizeof(vector));
    return vector;
  }

  template <int kRows>
  void add_tiles(T* target, const T* source, std::int64_t count, const Panel& panel) const {
    for (; count >= kRows; count -= kRows, target += kRows * columns, source += kRows * depth) {
      Vector left[kRows] = {};
      Vector right[kRows] = {};
      for (std::int64_t k = 0; k < panel.length; ++k) {
        const Vector first = load(panel.data + k * panel.stride);
        const Vector second = load(panel.data + k * panel.stride + kLanes);
#pragma GCC unroll 12
        for (int i = 0; i < kRows; ++i) {
          left[i] += source[i * depth + k] * first;
          right[i] += source[i * depth + k] * second;
        }
      }
#pragma GCC unroll 12
      for (int i = 0; i < kRows; ++i) add_row(target + i * columns, left[i], right[i], panel.width);
    }
    if constexpr (kRows > 1) add_tiles<(kRows > 4 ? 4 : 1)>(target, source, count, panel);
  }

  static void add_row(T* target, Vector left, Vector right, std::int64_t width) {
    if (width == kWidth) {
      const Vector sums[] = {load(target) + left, load(target + kLanes) + right};
      std::memcpy(target, sums, sizeof(sums));
      return;
    }
    const Vector both[] = {left, right};
    T sums[kWidth];
    std::memcpy(sums, both, sizeof(sums));
    for (std::int64_t j = 0; j < width; ++j) target[j] += sums[j];
  }

  Panel packed(const Panel& panel, T* buffer) const {
    if (panel.width == kWidth && rows <= kHeight) return panel;
    if (panel.width < kWidth) std::fill_n(buffer, panel.length * kWidth, T{});
    for (std::int64_t k = 0; k < panel.length; ++k) {
      if (panel.width == kWidth) {
        std::memcpy(buffer + k * kWidth, panel.data + k * panel.stride, kWidth * sizeof(T));
      } else {
        std::copy_n(panel.data + k * panel.stride, panel.width, buffer + k * kWidth);
      }
    }
    return {buffer, kWidth, panel.length, panel.width};
  }

  T dot(const T* row) const {
    Vector even{};
    Vector odd{};
    std::int64_t k = 0;
    for (; k + kWidth <= depth; k += kWidth) {
      even += load(row + k) * load(b + k);
      odd += load(row + k + kLanes) * load(b + k + kLanes);
    }
    T total = 0;
    for (std::int64_t lane = 0; lane < kLanes && k > 0; ++lane) total += even[lane] + odd[lane];
    for (; k < depth; ++k) total += row[k] * b[k];
    return total;
  }

  void run() const {
    if (columns == 1) {
      for (std::int64_t i = 0; i < rows; ++i) out[i] += dot(a + i * depth);
      return;
    }
    alignas(64) T buffer[kDepth * kWidth];
    for (std::int64_t i = 0; i < rows; i += kRowBlock) {
      for (std::int64_t k = 0; k < depth; k += kDepth) {
        for (std::int64_t j = 0; j < columns; j += kWidth) {
          const Panel panel{b + k * columns + j, columns, std::min(kDepth, depth - k), std::min(kWidth, columns - j)};
          add_tiles<kHeight>(out + i * columns + j, a + i * depth + k, std::min(kRowBlock, rows - i),
                             packed(panel, buffer));
        }
      }
    }
  }
};

#ifdef __x86_64__
template <class T>
[[gnu::target("avx512f,fma"), gnu::flatten]] void run_avx512(const Product<T, 64>& product) {
  product.run();
}

template <class T>
[[gnu::target("avx2,fma"), gnu::flatten]] void run_avx2(const Product<T, 32>& product) {
  product.run();
}
#endif

}  // namespace

template <class T>
void add_product(T* out, const T* a, const T* b, std::int64_t rows, std::int64_t depth, std::int64_t columns) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return run_avx512<T>({out, a, b, rows, depth, columns});
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return run_avx2<T>({out, a, b, rows, depth, columns});
#endif
  Product<T, 16>{out, a, b, rows, depth, columns}.run();
}

template void add_product(float*, const float*, const float*, std::int64_t, std::int64_t, std::int64_t);
template void add_product(double*, const double*, const double*, std::int64_t, std::int64_t, std::int64_t);

}  // namespace msc::ir
