// Linear algebra on small matrices, in float64 and in the CPU's order. A thread takes a matrix, or one of its right
// hand sides.
namespace msc::cuda::device {

template <int kOrder>
struct Square {
  f64 at[kOrder][kOrder];

  template <class T>
  MSC_INLINE Square(const T* in, i64 index) {
    for (int i = 0; i < kOrder * kOrder; ++i) at[i / kOrder][i % kOrder] = convert<f64>(in[index * kOrder * kOrder + i]);
  }

  // Leaves U, by the steps that it also takes on `side`. Gives the sign of the permutation.
  MSC_INLINE f64 eliminate(f64* side) {
    const auto swap = [](f64& x, f64& y) { const f64 was = x; x = y, y = was; };
    f64 sign = 1;
    for (int k = 0; k < kOrder; ++k) {
      int best = k;
      for (int i = k + 1; i < kOrder; ++i)
        if (fabs(at[i][k]) > fabs(at[best][k])) best = i;
      if (best != k) sign = -sign;
      for (int j = k; j < kOrder; ++j) swap(at[k][j], at[best][j]);
      swap(side[k], side[best]);
      for (int i = k + 1; i < kOrder && at[k][k] != 0; ++i) {
        const f64 ratio = at[i][k] / at[k][k];
        for (int j = k + 1; j < kOrder; ++j) at[i][j] -= ratio * at[k][j];
        side[i] -= ratio * side[k];
      }
    }
    return sign;
  }
};

// `structure` is Solve's attribute: 0 for a general matrix, 1 for a lower triangle and 2 for an upper one.
template <int kOrder, class Members, class T>
MSC_INLINE void solve(Members team, T* out, const T* in, const T* sides, i64 count, i64 columns, int structure) {
  for (i64 point = team.member; point < count * columns; point += team.members) {
    Square<kOrder> a(in, point / columns);
    const i64 first = point / columns * kOrder * columns + point % columns;
    f64 x[kOrder];
    for (int i = 0; i < kOrder; ++i) x[i] = convert<f64>(sides[first + i * columns]);
    if (structure == 0) a.eliminate(x);
    for (int step = 0; step < kOrder; ++step) {
      const int k = structure == 1 ? step : kOrder - 1 - step;
      x[k] /= a.at[k][k];
      for (int i = structure == 1 ? k + 1 : 0; i < (structure == 1 ? kOrder : k); ++i) x[i] -= x[k] * a.at[i][k];
      out[first + k * columns] = convert<T>(x[k]);
    }
  }
}

// Each determinant; or its sign and the logarithm of its magnitude.
template <int kOrder, class Members, class T>
MSC_INLINE void determinants(Members team, T* out, const T* in, i64 count, bool as_logarithm) {
  for (i64 index = team.member; index < count; index += team.members) {
    Square<kOrder> a(in, index);
    f64 unused[kOrder] = {};
    f64 fraction = a.eliminate(unused), logarithm = 0;
    int exponent = 0;
    for (int k = 0; k < kOrder; ++k) {
      const f64 pivot = a.at[k][k];
      int shift = 0;
      if (as_logarithm) logarithm += log(fabs(pivot));
      fraction = as_logarithm ? fraction * (pivot == 0 ? 0 : copysign(1.0, pivot)) : frexp(fraction * pivot, &shift);
      exponent += shift;
    }
    out[as_logarithm ? 2 * index : index] = convert<T>(ldexp(fraction, exponent) + 0.0);
    if (as_logarithm) out[2 * index + 1] = convert<T>(logarithm);
  }
}

template <int kOrder, class Members, class T>
MSC_INLINE void cholesky(Members team, T* out, const T* in, i64 count) {
  for (i64 index = team.member; index < count; index += team.members) {
    Square<kOrder> a(in, index);
    bool is_positive = true;
    for (int j = 0; j < kOrder; ++j) {
      for (int k = 0; k < j; ++k)
        for (int i = j; i < kOrder; ++i) a.at[i][j] -= a.at[i][k] * a.at[j][k];
      is_positive = is_positive && a.at[j][j] > 0;
      a.at[j][j] = sqrt(a.at[j][j]);
      for (int i = j + 1; i < kOrder; ++i) a.at[i][j] /= a.at[j][j], a.at[j][i] = 0;
    }
    for (int i = 0; i < kOrder * kOrder; ++i)
      out[index * kOrder * kOrder + i] = convert<T>(is_positive ? a.at[i / kOrder][i % kOrder] : with_bits<f64>(~u64{0} >> 1));
  }
}

}  // namespace msc::cuda::device
