// The GPU's memory. One arena is reserved, because a running kernel cannot ask the driver for more:
//
//   | the heaps of the runs in progress -> ...free... <- the host's allocations |
//
// A run's heap is gone when the run ends, so one that fails leaks nothing. Tensors live in allocations between runs.
#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "backend/cuda/device/abi.h"
#include "backend/cuda/run/gpu.h"
#include "middle/tensor/tensor.h"

namespace msc::cuda {

// A device::Buffer that the host owns, and device code never frees or overwrites. It is pooled when no longer used.
using Allocation = std::shared_ptr<const Address>;

inline Address contents_of(Address buffer) { return buffer + sizeof(device::Buffer); }

bool is_on_device(const ir::Tensor& tensor);

class Memory {
 public:
  static Memory& instance();

  Allocation allocate(std::size_t bytes);

  // Copies the tensor up only if it is not there yet.
  Allocation allocation_of(const ir::Tensor& tensor);

  // A tensor whose elements are the allocation's contents. They come down when the host first reads them.
  static ir::Tensor tensor_of(ir::DType dtype, ir::Shape shape, Allocation allocation);

  ir::OpError exhausted() const;

  Address heap_start;
  Address heap_top;    // Of the runs in progress, which move it.
  Address heap_limit;  // The lowest allocation.

 private:
  // While this refers to the tensor, whoever writes to it gets a copy, so the allocation cannot go stale.
  struct Upload {
    ir::Tensor tensor;
    Allocation allocation;
  };

  Memory();
  Address carve(device::i64 size_class);
  void forget_dead_uploads();

  Gpu& gpu_;
  std::size_t arena_bytes_;
  std::array<std::vector<Address>, device::kSizeClasses + 1> idle_;
  std::unordered_map<const ir::Storage*, Upload> uploads_;
  std::size_t uploaded_bytes_ = 0;  // Since dead uploads were last forgotten.
};

}  // namespace msc::cuda
