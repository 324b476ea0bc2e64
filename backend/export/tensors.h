// Tensors to and from DLPack. Both copy, so the caller's memory is never written and a result outlives any call.
#pragma once

#include "backend/export/dlpack.h"
#include "middle/tensor/tensor.h"

namespace msc::exported {

// Throws OpError, which names the argument by its position.
ir::Tensor from_dlpack(const DLTensor& tensor, std::size_t position);

// One block, which any thread may delete.
DLManagedTensor* to_dlpack(const ir::Tensor& tensor);

}  // namespace msc::exported
