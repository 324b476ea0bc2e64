// Orients a product and cuts it into blocks for the thread pool. Cuts along k depend on the shapes alone.
#include "middle/tensor/product.h"

#include <algorithm>
#include <bit>
#include <memory>

#include "middle/tensor/product_block.h"
#include "support/isa.h"
#include "support/threads.h"

namespace msc::runtime {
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

template <class T>
Matrix<T> transposed(Matrix<T> matrix) {
  return {matrix.data, matrix.column_stride, matrix.row_stride};
}

// The rows of c become contiguous, and a single column becomes a single row.
template <class T>
void orient(Block<T>& whole) {
  const bool is_column = whole.n == 1 && whole.c.row_stride == 1;
  if (is_column || (whole.c.column_stride != 1 && whole.n > 1))
    whole = {whole.n,
             whole.m,
             whole.k,
             transposed(whole.b),
             transposed(whole.a),
             transposed(whole.addend),
             transposed(whole.c)};
  const bool has_few_rows = whole.m <= 3 ? whole.k >= 8 : whole.m <= 32 && whole.k >= 24 * whole.m;
  whole.by_dots = has_few_rows && whole.a.column_stride == 1 && whole.b.row_stride == 1;
  whole.streams = whole.m <= kRowGrain && whole.b.column_stride == 1 && whole.n >= 2 * kColumnGrain &&
                  whole.k * whole.n * sizeof(T) > kStreamedBytes;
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
void product(const ProductAxis* axes, Index rank, const T* a, const T* b, const T* addend, T* c) {
  const ProductAxis &m = axes[rank - 3], &n = axes[rank - 2], &k = axes[rank - 1];
  Index batches = 1;
  for (Index axis = 0; axis < rank - 3; ++axis) batches *= axes[axis].extent;
  if (batches == 0 || m.extent == 0 || n.extent == 0) return;
  const auto matrices_of = [&](Index batch) {
    Block<T> whole{m.extent,     n.extent, k.extent, {a, m.a, k.a}, {b, k.b, n.b}, {addend, m.addend, n.addend},
                   {c, m.c, n.c}};
    for (Index axis = rank - 3; axis-- > 0; batch /= axes[axis].extent) {
      const Index position = batch % axes[axis].extent;
      whole.a.data += position * axes[axis].a;
      whole.b.data += position * axes[axis].b;
      whole.c.data += position * axes[axis].c;
      if (addend) whole.addend.data += position * axes[axis].addend;
    }
    orient(whole);
    return whole;
  };

  // A product with few rows or columns is bound by memory, and takes as long as one with eight.
  const Block<T> first = matrices_of(0);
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

  const Index blocks = batches * row_cuts * column_cuts;
  const Index tasks = threads > 1 ? std::min(blocks, worthwhile) : 1;
  parallel_for(tasks, [&](Index task) {
    for (Index index = blocks * task / tasks; index < blocks * (task + 1) / tasks; ++index) {
      const Index column = index % column_cuts * width, row = index / column_cuts % row_cuts * height;
      const Block<T> whole = matrices_of(index / column_cuts / row_cuts);
      multiply(Block<T>{std::min(height, whole.m - row), std::min(width, whole.n - column), whole.k,
                        whole.a.from(row, 0), whole.b.from(0, column), whole.addend.from(row, column),
                        whole.c.from(row, column), whole.by_dots, whole.streams});
    }
  });
}

}  // namespace

void* packing_memory() { return memory_of_thread<kPackingBytes>(); }

void product_f32(const ProductAxis* axes, Index rank, const float* a, const float* b, const float* addend,
                 float* c) noexcept {
  product(axes, rank, a, b, addend, c);
}

void product_f64(const ProductAxis* axes, Index rank, const double* a, const double* b, const double* addend,
                 double* c) noexcept {
  product(axes, rank, a, b, addend, c);
}

}  // namespace msc::runtime
