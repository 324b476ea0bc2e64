// The library writes a convolution as a product over the input's patches, and grad transposes that. This finds the
// three forms again, before fusion, so that cuDNN can compute them without the patches:
//
//   y  = matmul(w, patches(x))
//   dw = matmul(dy, transpose(patches(x)))
//   dx = fold(matmul(transpose(w), dy))
//
// Each large one of static shape becomes a routine (plan::is_routine). The rest stay products.
#pragma once

#include "backend/cuda/calls.h"
#include "middle/ir/ir.h"

namespace msc::cuda {

void outline_convolutions(ir::Module& module, const Offer& offer);

}  // namespace msc::cuda
