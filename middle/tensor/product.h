// Matrix products over operands of any strides: c = addend + a * b. Each element is summed in an order that depends
// on the shapes and strides alone.
#pragma once

#include <cstdint>

namespace msc::runtime {

// An axis of the loop, with each tensor's stride along it in elements.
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

}  // namespace msc::runtime
