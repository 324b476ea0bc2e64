// Register-tiled multiplication of one block, for any vector width. Only product_ISA.cpp include this.
//
// For each slab of k, a panel of `b` two vectors wide stays in the L1 cache while tiles of a few rows run down the
// block. Elements of `a` are broadcast from where they lie; either factor is copied only if its layout is poor.
#pragma once

#include <cstddef>
#include <utility>

#include "backend/runtime/product_block.h"

namespace msc::runtime {

template <class T, int kVectorBytes, int kRows>
class Tiles {
 public:
  static void multiply(const Block<T>& block) {
    if (block.by_dots) return multiply_by_dots(block);
    Matrix<const T> addend = block.addend;
    const Matrix<const T> so_far{block.c.data, block.c.row_stride, 1};
    if (addend.data && addend.column_stride != 1) {
      for (Index i = 0; i < block.m; ++i)
        for (Index j = 0; j < block.n; ++j) *block.c.at(i, j) = *addend.at(i, j);
      addend = so_far;
    }
    const Index slabs = (block.k + kDepth - 1) / kDepth;
    const Index depth = slabs > 1 ? ((block.k + slabs - 1) / slabs + kLanes - 1) / kLanes * kLanes : block.k;
    Index k = 0;
    do {
      multiply_slab(block, k, least(depth, block.k - k), k == 0 ? addend : so_far);
      k += depth;
    } while (k < block.k);
  }

 private:
  using Index = std::int64_t;
  // An attribute in a `using` declaration would be dropped from a dependent type.
  typedef T Vector __attribute__((vector_size(kVectorBytes)));  // NOLINT(modernize-use-using)
  typedef T Loose
      __attribute__((vector_size(kVectorBytes), aligned(sizeof(T)), may_alias));  // NOLINT(modernize-use-using)

  static constexpr int kLanes = kVectorBytes / sizeof(T);
  static constexpr int kPanel = 2 * kLanes;
  static constexpr Index kDepth = kVectorBytes == 64 ? 192 : 256;
  static constexpr Index kSmallBytes = 32 << 10;  // An operand that fits the L1 cache in any layout.

  static Index least(Index a, Index b) { return a < b ? a : b; }
  static Vector load(const T* from) { return *reinterpret_cast<const Loose*>(from); }
  static void store(T* to, Vector value) { *reinterpret_cast<Loose*>(to) = value; }

  // A column of tiles. Each is `a_tile_stride` from the one before in `a`.
  struct Strip {
    Index depth;
    Matrix<const T> a;
    Index a_tile_stride;
    const T* b;
    Index b_stride;
    Matrix<const T> addend;
    Matrix<T> c;
    Index columns;
  };

  template <int kHeight, int kWidth>
  [[gnu::always_inline]] static void tile(const Strip& strip, const T* a, Index row) {
    Vector sums[kHeight][kWidth] = {};
    const T* b = strip.b;
    const Index a_row = strip.a.row_stride, a_step = strip.a.column_stride, b_step = strip.b_stride;
#pragma GCC unroll 2
    for (Index k = strip.depth; k > 0; --k, a += a_step, b += b_step) {
#pragma GCC unroll 16
      for (int i = 0; i < kHeight; ++i) {
#pragma GCC unroll 16
        for (int j = 0; j < kWidth; ++j) sums[i][j] += a[i * a_row] * load(b + j * kLanes);
      }
    }

    const T* addend = strip.addend.data ? strip.addend.at(row, 0) : nullptr;
    T* c = strip.c.at(row, 0);
    const Index addend_row = strip.addend.row_stride, c_row = strip.c.row_stride;
    if (strip.columns == Index{kWidth} * kLanes) {
#pragma GCC unroll 16
      for (int i = 0; i < kHeight; ++i) {
#pragma GCC unroll 16
        for (int j = 0; j < kWidth; ++j)
          store(c + i * c_row + j * kLanes,
                addend ? sums[i][j] + load(addend + i * addend_row + j * kLanes) : sums[i][j]);
      }
      return;
    }
    T spilled[kHeight][kWidth * kLanes];
#pragma GCC unroll 16
    for (int i = 0; i < kHeight; ++i) {
#pragma GCC unroll 16
      for (int j = 0; j < kWidth; ++j) store(&spilled[i][j * kLanes], sums[i][j]);
    }
    for (int i = 0; i < kHeight; ++i)
      for (Index j = 0; j < strip.columns; ++j)
        c[i * c_row + j] = addend ? spilled[i][j] + addend[i * addend_row + j] : spilled[i][j];
  }

  // Whole tiles, then one that is shorter.
  template <int kHeight, int kWidth>
  static void run_strip(const Strip& strip, const T* a, Index row, Index rows) {
    for (; row + kHeight <= rows; row += kHeight, a += strip.a_tile_stride) tile<kHeight, kWidth>(strip, a, row);
    if constexpr (kHeight > 1)
      if (row < rows) run_strip<kHeight - 1, kWidth>(strip, a, row, rows);
  }

  template <std::size_t... kLane>
  static void transpose(Vector (&rows)[kLanes], std::index_sequence<kLane...> /*lanes*/) {
#pragma GCC unroll 4
    for (int round = 1; round < kLanes; round *= 2) {
      Vector next[kLanes];
#pragma GCC unroll 8
      for (int i = 0; i < kLanes / 2; ++i) {
        const Vector low = rows[i], high = rows[i + kLanes / 2];
        next[2 * i] = __builtin_shufflevector(low, high, (kLane / 2 + kLane % 2 * kLanes)...);
        next[2 * i + 1] = __builtin_shufflevector(low, high, (kLane / 2 + kLane % 2 * kLanes + kLanes / 2)...);
      }
#pragma GCC unroll 16
      for (int i = 0; i < kLanes; ++i) rows[i] = next[i];
    }
  }

  // Copies `depth` by `columns` of b into rows of kPanel, padded with zeros.
  static void pack_b(const Matrix<const T>& b, Index depth, Index columns, T* panel) {
    for (Index j = 0; j < columns; j += kLanes) {
      Index k = 0;
      const bool whole = j + kLanes <= columns;
      for (; whole && b.column_stride == 1 && k < depth; ++k) store(panel + k * kPanel + j, load(b.at(k, j)));
      for (; whole && b.row_stride == 1 && k + kLanes <= depth; k += kLanes) {
        Vector square[kLanes];
#pragma GCC unroll 16
        for (int i = 0; i < kLanes; ++i) square[i] = load(b.at(k, j + i));
        transpose(square, std::make_index_sequence<kLanes>());
#pragma GCC unroll 16
        for (int i = 0; i < kLanes; ++i) store(panel + (k + i) * kPanel + j, square[i]);
      }
      for (; k < depth; ++k) {
        store(panel + k * kPanel + j, Vector{});
        for (Index i = j; i < least(j + kLanes, columns); ++i) panel[k * kPanel + i] = *b.at(k, i);
      }
    }
  }

  // Copies an `a` whose columns are contiguous into tiles of `depth` by kRows.
  static void pack_a(const Matrix<const T>& a, Index rows, Index depth, T* tiles) {
    const Index whole = rows / kRows * kRows;
    for (Index k = 0; k < depth; ++k) {
      const T* column = a.at(0, k);
      T* target = tiles + k * kRows;
      for (Index i = 0; i < whole; i += kRows, target += depth * kRows)
        __builtin_memcpy(target, column + i, kRows * sizeof(T));
      for (Index i = whole; i < rows; ++i) target[i - whole] = column[i];
    }
  }

  static void multiply_slab(const Block<T>& block, Index k, Index depth, const Matrix<const T>& addend) {
    alignas(64) T panel[kDepth * kPanel];
    alignas(64) T tiles[kBlockRows * kDepth];
    const auto spans_little = [&](Index stride) { return depth * stride * Index{sizeof(T)} <= kSmallBytes; };
    Strip strip{depth, {block.a.at(0, k), block.a.row_stride, block.a.column_stride}, kRows * block.a.row_stride};
    if (strip.a.row_stride == 1 && !spans_little(strip.a.column_stride) && block.n > kPanel) {
      pack_a(strip.a, block.m, depth, tiles);
      strip.a = {tiles, 1, kRows};
      strip.a_tile_stride = depth * kRows;
    }
    const bool b_is_usable = block.b.column_stride == 1 && (block.m <= 2 * kRows || spans_little(block.b.row_stride));
    for (Index j = 0; j < block.n; j += strip.columns) {
      const bool wide = b_is_usable && block.m <= 2 && block.n - j >= 2 * kPanel;
      strip.columns = wide ? 2 * kPanel : least(kPanel, block.n - j);
      strip.b = block.b.at(k, j);
      strip.b_stride = block.b.row_stride;
      if (!b_is_usable || strip.columns % kLanes != 0) {
        pack_b({strip.b, block.b.row_stride, block.b.column_stride}, depth, strip.columns, panel);
        strip.b = panel;
        strip.b_stride = kPanel;
      }
      strip.addend = {addend.data ? addend.at(0, j) : nullptr, addend.row_stride, 1};
      strip.c = {block.c.at(0, j), block.c.row_stride, 1};
      if (wide) {
        run_strip<2, 4>(strip, strip.a.data, 0, block.m);
      } else if (strip.columns > kLanes) {
        run_strip<kRows, 2>(strip, strip.a.data, 0, block.m);
      } else {
        run_strip<kRows, 1>(strip, strip.a.data, 0, block.m);
      }
    }
  }

  // kLanes elements of a row of c at a time, so that one transpose sums the lanes of all.
  static void multiply_by_dots(const Block<T>& block) {
    for (Index j = 0; j < block.n; j += kLanes) {
      const Index columns = least(kLanes, block.n - j);
      const T* b[kLanes];
      for (int lane = 0; lane < kLanes; ++lane) b[lane] = block.b.at(0, j + least(lane, columns - 1));
      for (Index i = 0; i < block.m; ++i) {
        const T* a = block.a.at(i, 0);
        Vector sums[kLanes] = {};
        Index k = 0;
        for (; k + kLanes <= block.k; k += kLanes) {
#pragma GCC unroll 16
          for (int lane = 0; lane < kLanes; ++lane) sums[lane] += load(a + k) * load(b[lane] + k);
        }
        transpose(sums, std::make_index_sequence<kLanes>());
        Vector total = {};
#pragma GCC unroll 16
        for (int lane = 0; lane < kLanes; ++lane) total += sums[lane];
        if (k == block.k && columns == kLanes && (!block.addend.data || block.addend.column_stride == 1)) {
          store(block.c.at(i, j), block.addend.data ? total + load(block.addend.at(i, j)) : total);
          continue;
        }
        for (Index lane = 0; lane < columns; ++lane) {
          T sum = total[lane];
          for (Index rest = k; rest < block.k; ++rest) sum += a[rest] * b[lane][rest];
          *block.c.at(i, j + lane) = block.addend.data ? sum + *block.addend.at(i, j + lane) : sum;
        }
      }
    }
  }
};

}  // namespace msc::runtime
