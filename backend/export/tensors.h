// Tensors to and from DLPack. Each function copies, so a call that fails has written nothing, and a result outlives it.
#pragma once

#include "backend/export/dlpack.h"
#include "middle/tensor/tensor.h"

namespace msc::exported {

// Throws OpError, which names the argument by its position.
ir::Tensor from_dlpack(const DLTensor& tensor, std::size_t position);

// Overwrites the elements of a tensor that from_dlpack() has accepted, with as many of its dtype.
void write_back(const ir::Tensor& source, const DLTensor& target);

// Whether two that it has accepted have an element in common.
bool share_memory(const DLTensor& a, const DLTensor& b);

// A description of row-major elements. It points to the extents of `type`.
DLTensor as_dlpack(void* elements, const ir::Type& type);

// One block, which any thread may delete.
DLManagedTensor* to_dlpack(const ir::Tensor& tensor);

}  // namespace msc::exported
