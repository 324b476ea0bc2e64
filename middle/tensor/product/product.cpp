// Cuts a product into blocks for the thread pool. A cut along k changes the order of the sums, so it depends on the
// shapes alone; cuts along the other axes may also depend on the number of threads.
#include "middle/tensor/product/product.h"

#include <algorithm>
#include <bit>
#include <memory>

#include "middle/tensor/product/block.h"
#include "support/isa.h"
#include "support/threads.h"

namespace msc::ir::product {
namespace {

using Index = std::int64_t;

constexpr Index kWorkPerTask = 256 << 10;  // Multiply-adds: a few microseconds.
constexpr Index kTasksPerThread = 4;
constexpr Index kMostTasks = 1 << 20;
constexpr Index kRowGrain = 8;
constexpr Index kColumnGrain = 64;
constexpr Index kRoomySide = 512;  // A block this long repays packing the other factor again.
constexpr Index kLeastPartDepth = 512;
constexpr Index kMostParts = 16;
constexpr std::size_t kStreamedBytes = 256 << 10;
constexpr std::size_t kPartialBytes = 512 << 10;

Index divide_up(Index a, Index b) { return (a + b - 1) / b; }

template <std::size_t kBytes>
void* memory_of_thread() {
  struct alignas(64) Bytes {
    std::byte bytes[kBytes];
  };
  thread_local const auto memory = std::make_unique_for_overwrite<Bytes>();
  return memory.get();
}

template <class T>
void multiply(const Block<T>& block) {
  switch (host_isa()) {
    case Isa::Sse2: return multiply_sse2(block);
    case Isa::Avx2: return multiply_avx2(block);
    case Isa::Avx512: return multiply_avx512(block);
  }
}

// The first matrix product of the batch, as (a * b)^T = b^T * a^T if `flips`, with the routine that suits it.
template <class T>
Block<T> first_block(const ProductAxis* matrix_axes, bool flips, const T* a, const T* b, const T* addend, T* c) {
  const ProductAxis &m = matrix_axes[0], &n = matrix_axes[1], &k = matrix_axes[2];
  const Index rows = flips ? n.extent : m.extent, columns = flips ? m.extent : n.extent, depth = k.extent;
  using Factor = Matrix<const T>;
  const Factor left = flips ? Factor{b, n.b, k.b} : Factor{a, m.a, k.a};
  const Factor right = flips ? Factor{a, k.a, m.a} : Factor{b, k.b, n.b};
  const bool has_few_rows = rows <= 3 ? depth >= 8 : rows <= 32 && depth >= 24 * rows;
  return {.m = rows,
          .n = columns,
          .k = depth,
          .a = left,
          .b = right,
          .addend = flips ? Factor{addend, n.addend, m.addend} : Factor{addend, m.addend, n.addend},
          .c = flips ? Matrix<T>{c, n.c, m.c} : Matrix<T>{c, m.c, n.c},
          .by_dots = has_few_rows && left.column_stride == 1 && right.row_stride == 1,
          .streams = rows <= kRowGrain && right.column_stride == 1 && columns >= 2 * kColumnGrain &&
                     depth * columns * sizeof(T) > kStreamedBytes};
}

// Into how many parts to cut k, where c is too small to share among threads.
template <class T>
Index count_parts(const Block<T>& whole) {
  if (whole.k < 2 * kLeastPartDepth || whole.k < 8 * std::max(whole.m, whole.n)) return 1;
  const Index size = whole.m * whole.n;
  const Index parts = std::min({whole.k / kLeastPartDepth, kMostParts, Index{kPartialBytes / sizeof(T)} / size,
                                (size + 64) * whole.k / kWorkPerTask});
  return static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(parts)));
}

template <class T>
void multiply_in_parts(const Block<T>& whole, Index parts) {
  T* const partials = static_cast<T*>(memory_of_thread<kPartialBytes>());
  const Index size = whole.m * whole.n;
  const auto start_of = [&](Index part) { return part == parts ? whole.k : whole.k / 16 * part / parts * 16; };
  parallel_for(parts, [&](Index part) {
    const Index k = start_of(part);
    multiply(Block<T>{whole.m,
                      whole.n,
                      start_of(part + 1) - k,
                      whole.a.from(0, k),
                      whole.b.from(k, 0),
                      part == 0 ? whole.addend : Matrix<const T>{},
                      {partials + part * size, whole.n, 1},
                      whole.by_dots,
                      whole.streams});
  });
  // A product with a row of ones adds them up.
  T ones[kMostParts];
  std::ranges::fill(ones, 1);
  for (Index i = 0; i < whole.m; ++i)
    multiply(Block<T>{1, whole.n, parts, {ones, 0, 1}, {partials + i * whole.n, size, 1}, {}, whole.c.from(i, 0)});
}

template <class T>
void multiply_all(const ProductAxis* axes, Index rank, const T* a, const T* b, const T* addend, T* c) {
  const ProductAxis &m = axes[rank - 3], &n = axes[rank - 2];
  Index batches = 1;
  for (Index axis = 0; axis < rank - 3; ++axis) batches *= axes[axis].extent;
  if (batches == 0 || m.extent == 0 || n.extent == 0) return;
  // The routines need contiguous rows of c, and do better with a single row than with a single column.
  const bool flips = n.extent == 1 ? m.c == 1 : n.c != 1;
  const Block<T> first = first_block(&m, flips, a, b, addend, c);
  const auto advance = [&](Block<T>& block, const ProductAxis& axis, Index steps) {
    block.a.data += steps * (flips ? axis.b : axis.a);
    block.b.data += steps * (flips ? axis.a : axis.b);
    block.c.data += steps * axis.c;
    if (addend) block.addend.data += steps * axis.addend;
  };

  // A product with few rows or columns is bound by memory, and takes as long as one with eight.
  const double work = static_cast<double>(batches * std::max<Index>(first.m, 8) * std::max<Index>(first.n, 8)) *
                      static_cast<double>(first.k + 4);
  if (work < 2 * kWorkPerTask && batches == 1) return multiply(first);
  if (const Index parts = batches == 1 ? count_parts(first) : 1; parts > 1) return multiply_in_parts(first, parts);

  // Cutting rows repeats the packing of b, and cutting columns that of a. Rows are preferred, because the kernels
  // before and after a product share them among threads in the same way.
  const auto worthwhile = static_cast<Index>(std::clamp<double>(work / kWorkPerTask, 1, kMostTasks));
  const Index threads = std::min<Index>(thread_count(), worthwhile);
  Index row_cuts = 1, column_cuts = 1;
  while (threads > 1 && batches * row_cuts * column_cuts < std::min(worthwhile, threads * kTasksPerThread)) {
    const Index height = first.m / row_cuts, width = first.n / column_cuts;
    const bool has_enough = batches * row_cuts * column_cuts % threads == 0;
    const bool cuts_rows = 2 * height > width || width < 2 * kColumnGrain;
    if ((cuts_rows ? height : width) < 2 * (has_enough ? kRoomySide : kRowGrain)) break;
    (cuts_rows ? row_cuts : column_cuts) *= 2;
  }
  const Index height = divide_up(divide_up(first.m, row_cuts), kRowGrain) * kRowGrain;
  const Index width = divide_up(divide_up(first.n, column_cuts), kColumnGrain) * kColumnGrain;
  row_cuts = divide_up(first.m, height);
  column_cuts = divide_up(first.n, width);

  const auto block_at = [&](Index index) {
    const Index column = index % column_cuts * width, row = index / column_cuts % row_cuts * height;
    Block<T> block{std::min(height, first.m - row),
                   std::min(width, first.n - column),
                   first.k,
                   first.a.from(row, 0),
                   first.b.from(0, column),
                   first.addend.from(row, column),
                   first.c.from(row, column),
                   first.by_dots,
                   first.streams};
    for (Index axis = rank - 3, batch = index / column_cuts / row_cuts; axis-- > 0; batch /= axes[axis].extent)
      advance(block, axes[axis], batch % axes[axis].extent);
    return block;
  };
  const Index blocks = batches * row_cuts * column_cuts;
  const Index tasks = threads > 1 ? std::min(blocks, worthwhile) : 1;
  // Finding a block costs as much as a small product, so uncut ones are reached by steps along the last batch axis.
  const Index run = blocks == batches && rank > 3 ? axes[rank - 4].extent : 1;
  parallel_for(tasks, [&](Index task) {
    for (Index index = blocks * task / tasks, end = blocks * (task + 1) / tasks; index < end;) {
      const Index stop = std::min(end, (index / run + 1) * run);
      Block<T> block = block_at(index);
      for (multiply(block); ++index < stop; multiply(block)) advance(block, axes[rank - 4], 1);
    }
  });
}

}  // namespace

void* packing_memory() { return memory_of_thread<kPackingBytes>(); }

}  // namespace msc::ir::product

namespace msc::ir {

void product_f32(const ProductAxis* axes, std::int64_t rank, const float* a, const float* b, const float* addend,
                 float* c) noexcept {
  product::multiply_all(axes, rank, a, b, addend, c);
}

void product_f64(const ProductAxis* axes, std::int64_t rank, const double* a, const double* b, const double* addend,
                 double* c) noexcept {
  product::multiply_all(axes, rank, a, b, addend, c);
}

}  // namespace msc::ir
