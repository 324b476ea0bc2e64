// Orients a product and cuts it into blocks for the thread pool. No cut is along k.
#include "backend/runtime/product.h"

#include <algorithm>

#include "backend/runtime/isa.h"
#include "backend/runtime/product_block.h"
#include "backend/runtime/threads.h"

namespace msc::runtime {
namespace {

using Index = std::int64_t;

constexpr Index kWorkPerTask = 128 << 10;  // Multiply-adds: a few microseconds.
constexpr Index kTasksPerThread = 4;
constexpr Index kMostTasks = 1 << 20;
constexpr Index kRowGrain = 24;     // A multiple of every tile's height,
constexpr Index kColumnGrain = 32;  // and of its width.
constexpr Index kMostDotRows = 3;

Index divide_up(Index a, Index b) { return (a + b - 1) / b; }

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
  whole.by_dots = whole.m <= kMostDotRows && whole.a.column_stride == 1 && whole.b.row_stride == 1 && whole.k >= 8;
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

  const Block<T> first = matrices_of(0);
  const double work = static_cast<double>(batches * first.m * first.n) * static_cast<double>(first.k + 4);
  if (work < 2 * kWorkPerTask && batches == 1 && first.m <= kBlockRows) return multiply(first);

  // Cutting rows repeats the packing of b, and cutting columns that of a, so the longer side is cut.
  const auto worthwhile = static_cast<Index>(std::clamp<double>(work / kWorkPerTask, 1, kMostTasks));
  const Index threads = std::min<Index>(thread_count(), worthwhile);
  Index row_cuts = divide_up(first.m, kBlockRows), column_cuts = 1;
  while (threads > 1 && batches * row_cuts * column_cuts < std::min(worthwhile, threads * kTasksPerThread)) {
    const Index height = first.m / row_cuts, width = first.n / column_cuts;
    const bool has_enough = batches * row_cuts * column_cuts % threads == 0;
    if (std::max(height, width) < (has_enough ? 6 : 2) * kColumnGrain) break;
    (height > width ? row_cuts : column_cuts) *= 2;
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
      Block<T> block = matrices_of(index / column_cuts / row_cuts);
      block.m = std::min(height, block.m - row);
      block.n = std::min(width, block.n - column);
      block.a.data = block.a.at(row, 0);
      block.b.data = block.b.at(0, column);
      block.c.data = block.c.at(row, column);
      if (addend) block.addend.data = block.addend.at(row, column);
      multiply(block);
    }
  });
}

}  // namespace

void product_f32(const ProductAxis* axes, Index rank, const float* a, const float* b, const float* addend,
                 float* c) noexcept {
  product(axes, rank, a, b, addend, c);
}

void product_f64(const ProductAxis* axes, Index rank, const double* a, const double* b, const double* addend,
                 double* c) noexcept {
  product(axes, rank, a, b, addend, c);
}

}  // namespace msc::runtime
