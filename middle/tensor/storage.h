// The pool behind allocate_storage, which host code, compiled code and exported libraries all use.
//
// Released storage is kept by size, so that a steady program allocates nothing and takes no page faults. Two rules
// bound what is kept:
//   - The pool may hold a few MiB. That allowance grows only when the pool is asked again for a size that it gave back
//     to the system, so the memory of a single large temporary is returned at once.
//   - Before it asks the system for more while it holds over 64 MiB, it gives all of that back, so the peak is at
//     most that much above what the program needs. For a size that is new, as a growing array's is, the limit is 4 MiB.
//
// Like a tensor's reference count, the pool is for one thread at a time. Tasks of the thread pool never make or drop a
// tensor, and the callers of an exported library take turns.
#pragma once

#include <cstddef>
#include <cstdint>

namespace msc::ir {

struct PoolStatistics {
  std::int64_t misses = 0;     // How many times it has asked the system for memory.
  std::size_t idle_bytes = 0;  // What it holds for reuse, apart from the free blocks of slabs that are in use.
};

const PoolStatistics& pool_statistics();

}  // namespace msc::ir
