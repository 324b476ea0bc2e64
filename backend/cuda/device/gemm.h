// A matrix product as cuBLASLt takes it. The emitter tests static ones, and the control thread the others.
namespace msc::cuda::device {

constexpr i64 kLargestInt = 0x7fffffff;
constexpr i64 kLargestBatch = 65535;

// A batch of matrices.
struct Strided {
  i64 offset;  // In bytes, from Machine::fixed.
  i64 batch, row, column;

  MSC_SHARED constexpr Strided transposed() const { return {offset, batch, column, row}; }

  // The leading dimension, if its rows are dense and apart; else 0.
  MSC_SHARED constexpr i64 pitch(i64 rows, i64 columns) const {
    const i64 apart = rows == 1 ? columns : row;
    return (columns == 1 || column == 1) && apart >= columns && apart <= kLargestInt && batch >= 0 ? apart : 0;
  }

  MSC_SHARED constexpr bool is_matrix(i64 rows, i64 columns) const {
    return pitch(rows, columns) != 0 || transposed().pitch(columns, rows) != 0;
  }
};

// c = addend + a b, where a is m x k.
struct Gemm {
  i64 element_bytes;
  i64 batch, m, n, k;
  Strided a, b, c;
  i64 has_addend;
  Strided addend;

  // The same product, in which the columns of c are dense.
  MSC_SHARED constexpr Gemm by_columns() const {
    if (c.pitch(m, n) == 0) return *this;
    return {element_bytes, batch, n, m, k, b.transposed(), a.transposed(), c.transposed(), has_addend, addend.transposed()};
  }

  // Of a product by columns: whether the addend is one column, which the epilogue can add.
  MSC_SHARED constexpr bool has_bias() const {
    return has_addend && element_bytes == 4 && batch == 1 && addend.row == 1 && addend.column == 0 && m > 1 && n > 1 &&
           m < 32 * kLargestBatch && n < 32 * kLargestBatch;
  }

  MSC_SHARED constexpr bool takes_addend() const {
    const Gemm g = by_columns();
    return !has_addend || g.has_bias() || (g.addend.transposed().pitch(g.n, g.m) != 0 && (batch == 1 || addend.batch != 0));
  }

  // Whether it has this many multiply-adds, in matrices that are not tiny.
  MSC_SHARED constexpr bool is_large(i64 least) const {
    const double each = double(m) * double(n) * double(k);
    return each * double(batch) >= double(least) && each * 1024 >= double(least) && batch <= kLargestBatch &&
           m <= kLargestInt && n <= kLargestInt && k <= kLargestInt;
  }

  MSC_SHARED constexpr bool suits_library() const {
    return a.is_matrix(m, k) && b.is_matrix(k, n) && c.is_matrix(m, n) && takes_addend();
  }
};

}  // namespace msc::cuda::device
