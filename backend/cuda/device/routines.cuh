// The jobs that are not generated: products, and the primitives that no fused kernel holds.
namespace msc::cuda::device {

template <class Members, class T>
MSC_INLINE void fill(Members team, T* out, i64 count, T value) {
  for (i64 i = team.member; i < count; i += team.members) out[i] = value;
}

// out[k] is the fold of the `count` values that begin at partials[k * count].
template <class Members, class T, class Fold>
MSC_INLINE void fold_partials(Members team, T* out, const T* partials, i64 length, i64 count, Fold fold, T identity) {
  const auto group = team.split(length, count);
  for (i64 k = group.index; k < length; k += group.count) {
    T x = identity;
    for (i64 i = group.lane; i < count; i += group.lanes) x = fold(x, partials[k * count + i]);
    x = group.fold(x, fold, identity);
    if (group.lane == 0) out[k] = x;
  }
}

// Copies `rows` rows of `length` elements, which begin `stride` apart in the target.
template <class Members, class T>
MSC_INLINE void place(Members team, T* out, const T* in, i64 rows, i64 length, i64 stride) {
  for (i64 i = team.member; i < rows * length; i += team.members)
    out[rows == 1 ? i : i / length * stride + i % length] = in[i];
}

template <class Members>
MSC_INLINE void check_positions(Members team, const i64* positions, i64 count, i64 limit, int& failed) {
  for (i64 i = team.member; i < count; i += team.members)
    if (u64(positions[i]) >= u64(limit)) atomicExch(&failed, 1);
  team.sync();
}

// The next three index the first axis, and `width` is the number of elements in each slice of it.
template <class Members, class T>
MSC_INLINE void gather(Members team, T* out, const T* in, const i64* positions, i64 count, i64 width) {
  for (i64 i = team.member; i < count * width; i += team.members) out[i] = in[positions[i / width] * width + i % width];
}

template <class Members, class T>
MSC_INLINE void scatter_add(Members team, T* out, const T* in, const i64* positions, i64 count, i64 width) {
  for (i64 i = team.member; i < count * width; i += team.members)
    team.combine(out + positions[i / width] * width + i % width, in[i], Add{});
}

// Of duplicate positions the last wins. `winners` has room for a number for each slice of `out`.
template <class Members, class T>
MSC_INLINE void scatter(Members team, T* out, const T* in, const i64* positions, i64 count, i64 width, i64* winners) {
  for (i64 i = team.member; i < count; i += team.members) team.combine(winners + positions[i], i64{0}, Min{});
  team.sync();
  for (i64 i = team.member; i < count; i += team.members) team.combine(winners + positions[i], i, Max{});
  team.sync();
  for (i64 i = team.member; i < count * width; i += team.members)
    if (winners[positions[i / width]] == i / width) out[positions[i / width] * width + i % width] = in[i];
}

// A tensor as lines along one axis, whose elements are `inner` apart.
struct Lines {
  i64 outer, length, inner;

  MSC_INLINE i64 count() const { return outer * inner; }
  MSC_INLINE i64 at(i64 line, i64 k) const { return (line / inner * length + k) * inner + line % inner; }
};

// out[k] = step(out[k - 1], in[k], its flat index), computed in `Wide`.
template <class Wide, class Members, class T, class Step>
MSC_INLINE void scan(Members team, T* out, const T* in, Lines lines, Step step) {
  for (i64 line = team.member; line < lines.count(); line += team.members) {
    Wide running{};
    for (i64 k = 0, i = lines.at(line, 0); k < lines.length; ++k, i += lines.inner) {
      running = k == 0 ? convert<Wide>(in[i]) : step(running, convert<Wide>(in[i]), i);
      out[i] = convert<T>(running);
    }
  }
}

// The first extreme wins, and NaN is the most extreme. No line is empty.
template <class Wide, class Members, class T, class Fold>
MSC_INLINE void find_extremes(Members team, i64* out, const T* in, Lines lines, Fold fold) {
  const auto group = team.split(lines.count(), lines.length);
  for (i64 line = group.index; line < lines.count(); line += group.count) {
    const T* first = in + lines.at(line, 0);
    Wide best = convert<Wide>(*first);
    for (i64 k = group.lane; k < lines.length; k += group.lanes) best = fold(best, convert<Wide>(first[k * lines.inner]));
    best = group.fold(best, fold, best);
    i64 position = group.lane;
    for (; position < lines.length; position += group.lanes)
      if (const Wide x = convert<Wide>(first[position * lines.inner]); x == best || x != x) break;
    position = group.fold(position, Min{}, position);
    if (group.lane == 0) out[line] = position;
  }
}

// How many of the sorted items from `low` to `high` go before x. NaN is last, and with `right` x follows its equals.
template <class Wide, class Item>
MSC_INLINE i64 count_before(Wide x, i64 low, i64 high, bool right, Item item) {
  const i64 first = low;
  while (low < high) {
    const i64 middle = (low + high) / 2;
    const Wide y = convert<Wide>(item(middle));
    const bool is_before = right ? y <= x || x != x : y < x || (x != x && y == y);
    is_before ? low = middle + 1 : high = middle;
  }
  return low - first;
}

// Each `width` keys have a line of the table, of `length` items.
template <class Wide, class Members, class T>
MSC_INLINE void search_sorted(Members team, i64* out, const T* table, const T* keys, i64 count, i64 width, i64 length,
                              bool right) {
  for (i64 i = team.member; i < count; i += team.members)
    out[i] = count_before(convert<Wide>(keys[i]), 0, length, right, [&](i64 k) { return table[i / width * length + k]; });
}

// A merge sort, in which each element finds its place by a search of the other run. NaN is last. `spare` is as large
// as `out`.
template <class Wide, class Members, class T>
MSC_INLINE void sort_positions(Members team, i64* out, const T* in, Lines lines, i64* spare) {
  const i64 points = lines.count() * lines.length;
  i64 *from = out, *to = spare;
  const auto swap = [&] { i64* const was = from; from = to, to = was; };
  for (i64 run = 1; run < lines.length; run *= 2) swap();  // So that the last pass writes to `out`.
  for (i64 i = team.member; i < points; i += team.members) from[i] = i / lines.inner % lines.length;
  for (i64 run = 1; run < lines.length; run *= 2, swap()) {
    team.sync();
    for (i64 i = team.member; i < points; i += team.members) {
      const i64 k = i / lines.inner % lines.length, first = i - k * lines.inner;
      const i64 own = k & -run, other = op::min(own ^ run, lines.length);
      const Wide x = convert<Wide>(in[first + from[i] * lines.inner]);
      const i64 before = count_before(x, other, op::min(other + run, lines.length), other < own,
                                      [&](i64 j) { return in[first + from[first + j * lines.inner] * lines.inner]; });
      to[first + ((k & ~run) + before) * lines.inner] = from[i];
    }
  }
}

MSC_INLINE u64 mix_bits(u64 bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

template <class Members>
MSC_INLINE void random_bits(Members team, u64* out, i64 count, const u64* keys, i64 per_key) {
  for (i64 i = team.member; i < count; i += team.members)
    out[i] = mix_bits(mix_bits(keys[i / per_key]) + (i % per_key + 1) * u64{0x9e3779b97f4a7c15});
}

template <class T>
struct Matrix {
  T* first;
  i64 row_stride, column_stride;

  MSC_INLINE T& operator()(i64 row, i64 column) const { return first[row * row_stride + column * column_stride]; }
};

// c = addend + a b. An addend whose `first` is null is zero.
template <class T>
struct Product {
  Matrix<const T> a, b, addend;
  Matrix<T> c;

  MSC_INLINE void store(i64 i, i64 j, T sum) const { c(i, j) = addend.first ? addend(i, j) + sum : sum; }
};

constexpr int kTile = 64, kTileDepth = 16, kThreadTile = 4;

// Loads kTile rows of kTileDepth columns, transposed, with neighbouring threads on neighbouring addresses.
template <class T>
MSC_INLINE void load_tile(T (*tile)[kTile + 1], Matrix<const T> matrix, i64 row, i64 rows, i64 column, i64 columns) {
  const bool by_rows = matrix.column_stride == 1;
  for (int n = threadIdx.x; n < kTile * kTileDepth; n += kBlockThreads) {
    const int i = by_rows ? n / kTileDepth : n % kTile, k = by_rows ? n % kTileDepth : n / kTile;
    tile[k][i] = row + i < rows && column + k < columns ? matrix(row + i, column + k) : T(0);
  }
}

// One block computes the tile of c at (row, column).
template <class T>
MSC_CALLED void multiply_tile(Product<T> p, i64 row, i64 column, i64 m, i64 n, i64 depth) {
  constexpr int kSide = kTile / kThreadTile;
  __shared__ T a[kTileDepth][kTile + 1], b[kTileDepth][kTile + 1];
  const int y = threadIdx.x / kSide, x = threadIdx.x % kSide;
  T sums[kThreadTile][kThreadTile] = {};
  for (i64 done = 0; done < depth; done += kTileDepth) {
    load_tile(a, p.a, row, m, done, depth);
    load_tile(b, {p.b.first, p.b.column_stride, p.b.row_stride}, column, n, done, depth);
    __syncthreads();
    for (int k = 0; k < kTileDepth; ++k)
      for (int i = 0; i < kThreadTile; ++i)
        for (int j = 0; j < kThreadTile; ++j) sums[i][j] = fma(a[k][y + i * kSide], b[k][x + j * kSide], sums[i][j]);
    __syncthreads();
  }
  for (int i = 0; i < kThreadTile; ++i)
    for (int j = 0; j < kThreadTile; ++j)
      if (row + y + i * kSide < m && column + x + j * kSide < n)
        p.store(row + y + i * kSide, column + x + j * kSide, sums[i][j]);
}

// `product_at` gives the Product of each index in the batch.
template <class T, class Members, class ProductAt>
MSC_INLINE void multiply(Members team, i64 batch, i64 m, i64 n, i64 depth, ProductAt product_at) {
  if constexpr (kSame<Members, Team>) {
    if (m >= kTile / 4 && n >= kTile / 4) {
      const i64 down = (m + kTile - 1) / kTile, across = (n + kTile - 1) / kTile;
      for (i64 tile = blockIdx.x; tile < batch * down * across; tile += team.blocks)
        multiply_tile(product_at(tile / across / down), tile / across % down * kTile, tile % across * kTile, m, n, depth);
      return;
    }
  }
  const auto group = team.split(batch * m * n, depth);
  for (i64 point = group.index; point < batch * m * n; point += group.count) {
    const Product<T> p = product_at(point / n / m);
    const i64 i = point / n % m, j = point % n;
    T sum = 0;
    for (i64 k = group.lane; k < depth; k += group.lanes) sum = fma(p.a(i, k), p.b(k, j), sum);
    sum = group.fold(sum, Add{}, T(0));
    if (group.lane == 0) p.store(i, j, sum);
  }
}

}  // namespace msc::cuda::device
