// The pool behind allocate_storage, which host code, compiled code and exported libraries all use.
//
// Any caller takes an idle block of its size if there is one. What happens to a new block depends on who asked for it.
// Host code's goes back to malloc, which can reuse it for any size, and so keeps the peak low. Compiled code's is kept,
// so that a steady call allocates nothing and takes no page faults. Two rules bound what is kept:
//   - The pool may hold 64 MiB. That allowance grows only when it is asked again for a size that it gave back.
//   - Before it asks the system for more while it holds over 64 MiB, it gives all of that back, so the peak is at most
//     that much above what the program needs. For a size that is new, as a growing array's is, the limit is 4 MiB.
//
// Like a tensor's reference count, the pool is for one thread at a time. Tasks of the thread pool never make or drop a
// tensor, and the callers of an exported library take turns.
#pragma once

#include "middle/tensor/tensor.h"

namespace msc::ir {

// As allocate_storage, for compiled code, which is likely to ask for the same size again.
Storage* allocate_recurring(std::size_t bytes);

struct PoolStatistics {
  std::int64_t misses = 0;     // How many times it has asked the system for memory.
  std::size_t idle_bytes = 0;  // What it holds for reuse, apart from the free blocks of slabs that are in use.
};

const PoolStatistics& pool_statistics();

}  // namespace msc::ir
