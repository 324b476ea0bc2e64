// The matrix product c = addend + a * b, over operands of any strides, on the thread pool. Compiled code, host code and
// the reference executor all call it. The order in which an element is summed depends on the shapes, the strides and
// the instruction set, and never on the number of threads.
#pragma once

#include <cstdint>

namespace msc::ir {

// An axis of the loop nest, with each tensor's stride along it in elements: 0 if the tensor does not vary along it.
struct ProductAxis {
  std::int64_t extent;
  std::int64_t a;
  std::int64_t b;
  std::int64_t addend;
  std::int64_t c;
};

// The axes are (batch..., m, n, k). Along m or n, c is contiguous. The addend may be null, or c itself.
void product_f32(const ProductAxis* axes, std::int64_t rank, const float* a, const float* b, const float* addend,
                 float* c) noexcept;
void product_f64(const ProductAxis* axes, std::int64_t rank, const double* a, const double* b, const double* addend,
                 double* c) noexcept;

}  // namespace msc::ir
