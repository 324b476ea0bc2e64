// Register-tiled multiplication of one block, for any vector width.
//
// For each slab of k, a few hundred columns of `b` stay in the L2 cache as panels a few vectors wide, and each tile of
// rows runs across them. Elements of `a` are broadcast from where they lie. A factor is copied only if its layout is
// poor.
#pragma once

#include <utility>

#include "middle/tensor/product/dots.h"

namespace msc::ir::product {

template <class T, int kVectorBytes>
class Tiles {
 public:
  static void multiply(const Block<T>& block) {
    if (block.by_dots) return Dots<T, kVectorBytes>::multiply(block);
    Matrix<const T> addend = block.addend;
    const Matrix<const T> so_far{block.c.data, block.c.row_stride, 1};
    if (addend.data && addend.column_stride != 1) {
      for (Index i = 0; i < block.m; ++i)
        for (Index j = 0; j < block.n; ++j) *block.c.at(i, j) = *addend.at(i, j);
      addend = so_far;
    }
    if (is_one_tile(block)) {
      const Grid grid{block.m, 1, block.k, block.a, 0, block.b.data, block.b.row_stride, 0, addend, block.c, kLanes};
      return run_sized(grid, block.m, block.n / kLanes, kSizes);
    }
    const Index depth = block.streams ? kStreamedDepth : even_share(block.k, kDepth, kLanes);
    const Index panel = panel_width(block) * kLanes;
    const bool fits = block.n * depth <= kCachedElements;
    const Index width = fits ? block.n : even_share(block.n, kCachedElements / depth / panel * panel, panel);
    for (Index j = 0; j < block.n; j += width) {
      Index k = 0;
      do {
        multiply_slab({block.m, V::least(width, block.n - j), V::least(depth, block.k - k), block.a.from(0, k),
                       block.b.from(k, j), (k == 0 ? addend : so_far).from(0, j), block.c.from(0, j)},
                      panel);
        k += depth;
      } while (k < block.k);
    }
  }

 private:
  using V = Vectors<T, kVectorBytes>;
  using Vector = typename V::Vector;
  using Index = std::int64_t;

  static constexpr int kLanes = V::kLanes;
  static constexpr int kMostWidth = kVectorBytes == 64 ? 4 : 2;  // In vectors.
  static constexpr int kMostHeight = 8;
  static constexpr std::make_integer_sequence<int, kMostHeight * kMostWidth> kSizes{};  // Of tiles.
  static constexpr Index kDepth = kVectorBytes == 64 ? 1536 / sizeof(T) : 256;
  static constexpr Index kStreamedDepth = 8;  // The rows of b that the hardware can prefetch side by side.
  static constexpr Index kCachedElements = (kVectorBytes == 64 ? 384 << 10 : 160 << 10) / sizeof(T);  // Of b.
  static constexpr Index kPackedTiles = 8;                                                            // Of a.
  static constexpr Index kPackedAElements = kPackedTiles * kMostHeight * kDepth;
  static constexpr Index kSmallElements = (128 << 10) / sizeof(T);  // A factor that caches well in any layout.
  static_assert((kPackedAElements + kCachedElements + kDepth * kMostWidth * kLanes) * sizeof(T) <= kPackingBytes);

  // What the registers hold. Without fused multiply-adds, products need some too.
  static constexpr int most_height(int width) { return width < kMostWidth ? kMostHeight : kVectorBytes == 16 ? 4 : 6; }

  // Such a block needs no cutting and no packing, and takes less time than working that out in general.
  static bool is_one_tile(const Block<T>& block) {
    return block.m <= most_height(kMostWidth) && block.n <= kMostWidth * kLanes && block.n % kLanes == 0 &&
           block.k <= kDepth && block.b.column_stride == 1 && !block.streams;
  }

  // A multiple of `grain` that cuts `total` into the fewest parts of at most `most`.
  static Index even_share(Index total, Index most, Index grain) {
    return total <= most ? total : V::divide_up(V::divide_up(total, V::divide_up(total, most)), grain) * grain;
  }

  static Index panel_width(const Block<T>& block) {
    const Index vectors = V::divide_up(block.n, kLanes);
    if constexpr (kMostWidth == 4) {
      const bool is_one_tall_tile = block.m > most_height(4) && block.m <= kMostHeight;
      if (is_one_tall_tile) return vectors == 4 ? 2 : V::least(vectors, 3);
      if (vectors % 4 != 0 && (vectors % 3 == 0 || vectors == 5)) return 3;
    }
    return V::least(vectors, kMostWidth);
  }

  // Tiles of one size.
  struct Grid {
    Index rows, panels, depth;
    Matrix<const T> a;
    Index a_tile_stride;
    const T* b;
    Index b_stride, b_panel_stride;
    Matrix<const T> addend;
    Matrix<T> c;
    Index last_lanes;  // Of a tile's last vector.
  };

  template <int kHeight, int kWidth>
  [[gnu::always_inline]] static void tile(const Grid& grid, const T* a, const T* b, const T* addend, T* c) {
    Vector sums[kHeight][kWidth] = {};
    const Index a_row = grid.a.row_stride, a_step = grid.a.column_stride, b_step = grid.b_stride;
    const auto step = [&]() __attribute__((always_inline)) {
#pragma GCC unroll 8
      for (int i = 0; i < kHeight; ++i) {
#pragma GCC unroll 4
        for (int j = 0; j < kWidth; ++j) sums[i][j] += a[i * a_row] * V::load(b + j * kLanes);
      }
      a += a_step;
      b += b_step;
    };
    const Index addend_row = grid.addend.row_stride, c_row = grid.c.row_stride;
    Index k = grid.depth;
    // The rows of c are fetched one at a time, so as not to hold up those of b.
    constexpr Index kStepsPerRow = 8;
    if (k >= kStepsPerRow * kHeight) {
      for (const T* row = c; row != c + kHeight * c_row; row += c_row) {
#pragma GCC unroll 4
        for (int j = 0; j < kWidth; ++j) __builtin_prefetch(row + j * kLanes, 1);
        for (Index i = 0; i < kStepsPerRow; ++i) step();
        k -= kStepsPerRow;
      }
    }
#pragma GCC unroll 2
    for (; k > 0; --k) step();

    const Index last_lanes = grid.last_lanes;
#pragma GCC unroll 8
    for (int i = 0; i < kHeight; ++i, c += c_row) {
      if (addend) {
#pragma GCC unroll 4
        for (int j = 0; j + 1 < kWidth; ++j) sums[i][j] += V::load(addend + j * kLanes);
        sums[i][kWidth - 1] += load_last(addend + (kWidth - 1) * kLanes, last_lanes);
        addend += addend_row;
      }
#pragma GCC unroll 4
      for (int j = 0; j + 1 < kWidth; ++j) V::store(c + j * kLanes, sums[i][j]);
      store_last(c + (kWidth - 1) * kLanes, sums[i][kWidth - 1], last_lanes);
    }
  }

  // Masks are free only with AVX-512.
  static Vector load_last(const T* from, Index count) {
    return kVectorBytes < 64 && count == kLanes ? V::load(from) : V::load_first(from, count);
  }
  static void store_last(T* to, Vector value, Index count) {
    kVectorBytes < 64 && count == kLanes ? V::store(to, value) : V::store_first(to, value, count);
  }

  template <int kHeight, int kWidth>
  static void run_grid(const Grid& grid) {
    if constexpr (kHeight <= most_height(kWidth)) {
      const T* a = grid.a.data;
      for (Index i = 0; i < grid.rows; i += kHeight, a += grid.a_tile_stride) {
        for (Index panel = 0; panel < grid.panels; ++panel) {
          const Index j = panel * kWidth * kLanes;
          tile<kHeight, kWidth>(grid, a, grid.b + panel * grid.b_panel_stride,
                                grid.addend.data ? grid.addend.data + i * grid.addend.row_stride + j : nullptr,
                                grid.c.data + i * grid.c.row_stride + j);
        }
      }
    }
  }

  template <int... kSize>
  static void run_sized(const Grid& grid, Index height, Index width, std::integer_sequence<int, kSize...> /*sizes*/) {
    static constexpr void (*kRoutines[])(const Grid&) = {run_grid<kSize / kMostWidth + 1, kSize % kMostWidth + 1>...};
    kRoutines[(height - 1) * kMostWidth + width - 1](grid);
  }

  // Whole tiles, then one that is shorter.
  static void run_rows(Grid grid, Index height, Index width) {
    const Index tiles = static_cast<std::uint32_t>(grid.rows) / static_cast<std::uint32_t>(height);
    const Index rest = grid.rows - tiles * height;
    grid.rows -= rest;
    run_sized(grid, height, width, kSizes);
    if (rest == 0) return;
    grid.a.data += tiles * grid.a_tile_stride;
    grid.addend = grid.addend.from(grid.rows, 0);
    grid.c = grid.c.from(grid.rows, 0);
    grid.rows = rest;
    run_sized(grid, rest, width, kSizes);
  }

  // Copies `depth` by `columns` of b into panels whose rows have `panel` elements, padded with zeros.
  static void pack_b(const Matrix<const T>& b, Index depth, Index columns, Index panel, T* panels) {
    if (b.column_stride == 1) {
      for (Index k = 0; k < depth; ++k) {
        const T* row = b.at(k, 0);
        T* target = panels + k * panel;
        for (Index first = 0; first < columns; first += panel, target += depth * panel)
          for (Index j = first; j < V::least(first + panel, columns); j += kLanes)
            V::store(target + j - first, load_last(row + j, V::least(kLanes, columns - j)));
      }
      return;
    }
    for (Index first = 0; first < columns; first += panel, panels += depth * panel)
      for (Index j = first; j < V::least(first + panel, columns); j += kLanes)
        pack_columns(b.from(0, j), depth, V::least(kLanes, columns - j), panel, panels + j - first);
  }

  static void pack_columns(const Matrix<const T>& b, Index depth, Index columns, Index panel, T* target) {
    if (b.row_stride != 1) {
      for (Index k = 0; k < depth; ++k)
        for (Index j = 0; j < kLanes; ++j) target[k * panel + j] = j < columns ? *b.at(k, j) : 0;
      return;
    }
    Index k = 0;
    for (; columns == kLanes && k + kLanes <= depth; k += kLanes) {
      Vector square[kLanes];
#pragma GCC unroll 16
      for (int i = 0; i < kLanes; ++i) square[i] = V::load(b.data + i * b.column_stride + k);
      V::transpose(square);
#pragma GCC unroll 16
      for (int i = 0; i < kLanes; ++i) V::store(target + (k + i) * panel, square[i]);
    }
    for (; k < depth; k += kLanes) {
      const Index rows = V::least(kLanes, depth - k);
      Vector square[kLanes];
      for (int i = 0; i < kLanes; ++i) square[i] = i < columns ? V::load_first(b.at(k, i), rows) : Vector{};
      V::transpose(square);
      for (Index i = 0; i < rows; ++i) V::store(target + (k + i) * panel, square[i]);
    }
  }

  // Copies an `a` whose columns are contiguous into tiles of `depth` by kMostHeight, of which `height` are used.
  static void pack_a(const Matrix<const T>& a, Index rows, Index readable, Index depth, Index height, T* tiles) {
    for (Index k = 0; k < depth; ++k) {
      const T* column = a.at(0, k);
      for (Index i = 0; i < rows + kLanes; i += kLanes) __builtin_prefetch(a.at(i, k + 8));
      T* target = tiles + k * kMostHeight;
      Index i = 0;
      for (; i < rows && i + kMostHeight <= readable; i += height, target += depth * kMostHeight)
        __builtin_memcpy(target, column + i, kMostHeight * sizeof(T));
      for (; i < rows; i += height, target += depth * kMostHeight)
        for (Index row = 0; row < V::least(height, rows - i); ++row) target[row] = column[i + row];
    }
  }

  static void multiply_slab(const Block<T>& slab, Index panel) {
    const Index depth = slab.k, height = most_height(static_cast<int>(panel / kLanes));
    const auto spans_little = [&](Index stride) { return depth * stride <= kSmallElements; };
    const bool packs_a = slab.a.row_stride == 1 && slab.n > panel && !spans_little(2 * slab.a.column_stride);
    const bool packs_b = slab.b.column_stride != 1 ||
                         !(slab.m <= 2 * kMostHeight || slab.b.row_stride <= panel || spans_little(slab.b.row_stride));
    const Index panels = static_cast<std::uint32_t>(slab.n) / static_cast<std::uint32_t>(panel);
    const Index edge = panels * panel, rest = slab.n - edge;
    const bool packs_edge = packs_b || rest % kLanes != 0;
    T* const tiles = packs_a || packs_edge ? static_cast<T*>(packing_memory()) : nullptr;

    Grid body{.panels = panels, .depth = depth, .last_lanes = kLanes};
    body.b = slab.b.data;
    body.b_stride = slab.b.row_stride;
    body.b_panel_stride = panel;
    Grid side = body;
    side.panels = 1;
    side.b = slab.b.at(0, edge);
    side.last_lanes = (rest + kLanes - 1) % kLanes + 1;
    if (packs_edge) {
      T* const packed = tiles + kPackedAElements;
      pack_b(slab.b.from(0, packs_b ? 0 : edge), depth, packs_b ? slab.n : rest, panel, packed);
      side.b = packed + (packs_b ? edge * depth : 0);
      side.b_stride = panel;
      if (packs_b) {
        body.b = packed;
        body.b_stride = panel;
        body.b_panel_stride = panel * depth;
      }
    }

    for (Index i = 0; i < slab.m; i += kPackedTiles * height) {
      const Index rows = V::least(kPackedTiles * height, slab.m - i);
      if (packs_a) pack_a(slab.a.from(i, 0), rows, slab.m - i, depth, height, tiles);
      const auto run = [&](Grid& grid, Index j, Index columns) {
        grid.rows = rows;
        grid.a = packs_a ? Matrix<const T>{tiles, 1, kMostHeight} : slab.a.from(i, 0);
        grid.a_tile_stride = packs_a ? depth * kMostHeight : height * slab.a.row_stride;
        grid.addend = slab.addend.from(i, j);
        grid.c = slab.c.from(i, j);
        run_rows(grid, height, V::divide_up(columns, kLanes));
      };
      if (panels > 0) run(body, 0, panel);
      if (rest > 0) run(side, edge, rest);
    }
  }
};

}  // namespace msc::ir::product
