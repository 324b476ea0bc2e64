// The product of dense, row-major matrices, on the widest vectors that the processor has.
#pragma once

#include <cstdint>

namespace msc::ir {

// out[rows, columns] += a[rows, depth] b[depth, columns], for float or double.
template <class T>
void add_product(T* out, const T* a, const T* b, std::int64_t rows, std::int64_t depth, std::int64_t columns);

}  // namespace msc::ir
