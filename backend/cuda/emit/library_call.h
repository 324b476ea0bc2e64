// The work that compiled code hands to cuBLASLt and cuDNN.
#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "backend/cuda/device/abi.h"
#include "middle/ir/convolution.h"

namespace msc::cuda {

// Which products go to cuBLASLt. The emitter asks `has_blas` only when it has one, as opening a library is slow.
struct LibraryPolicy {
  std::int64_t large;  // The fewest multiply-adds that are worth a library call.
  std::function<bool()> has_blas;
};

struct Convolution : ir::ConvolutionForm {
  std::int64_t offsets[3];  // By part, in bytes from Machine::fixed.
};

struct RunTimeProduct {};  // The control thread leaves its Gemm in the words.

struct LibraryCall {
  std::variant<device::Gemm, RunTimeProduct, Convolution> work;
  ir::DType dtype;
  bool from_halves;  // Both factors were 16-bit floats, which TF32 holds exactly.
};

}  // namespace msc::cuda
