// Native code for host operations that are worth compiling on their own.
#pragma once

#include "middle/ir/opcode.h"
#include "middle/tensor/tensor.h"

namespace msc::cpu {

// A costly function of each element of a large float32 tensor, by the vector code that kernels use. For any other
// operation or tensor, the result is empty.
ir::Tensor try_vector_math(ir::Opcode code, const ir::Tensor& x);

}  // namespace msc::cpu
