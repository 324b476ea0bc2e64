// Allocates tensor storage: the header and the data in one block, with small blocks pooled by size.
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "middle/tensor/error.h"
#include "middle/tensor/tensor.h"
#include "support/cgroup.h"

namespace msc::ir {
namespace {

constexpr std::size_t kAlignment = 64;
constexpr std::size_t kSizeClasses = 7;  // Powers of two, from kAlignment.
constexpr std::size_t kLargestPooled = kAlignment << (kSizeClasses - 1);
constexpr std::size_t kHugePage = std::size_t{2} << 20;

struct Pool {
  std::array<Storage*, 64> blocks;
  std::size_t size;
};
constinit thread_local std::array<Pool, kSizeClasses> pools{};

Pool& pool_for(std::size_t capacity) { return pools[std::countr_zero(capacity / kAlignment)]; }

void release_to_system(Storage* storage) { std::free(storage); }

void release_to_pool(Storage* storage) {
  Pool& pool = pool_for(storage->capacity);
  if (pool.size == pool.blocks.size()) return release_to_system(storage);
  pool.blocks[pool.size++] = storage;
}

// The kernel overcommits: a larger request would succeed, and the process be killed when it wrote to the block.
std::size_t memory_limit() {
  auto limit = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  for (const std::string& folder : cgroup_folders("memory")) {
    for (const char* name : {"/memory.max", "/memory.limit_in_bytes"})
      if (std::size_t granted = 0; std::ifstream(folder + name) >> granted) limit = std::min(limit, granted);
  }
  return limit;
}

bool fits_in_memory(std::size_t bytes) {
  constexpr std::size_t kAlwaysFits = std::size_t{64} << 20;
  if (bytes <= kAlwaysFits) return true;
  static const std::size_t limit = memory_limit();
  return bytes < limit;
}

std::byte* align_up(void* pointer, std::size_t alignment) {
  return static_cast<std::byte*>(pointer) + (-reinterpret_cast<std::uintptr_t>(pointer) & (alignment - 1));
}

Storage* allocate_block(std::size_t capacity, bool zeroed, void (*release)(Storage*)) {
  const std::size_t size = sizeof(Storage) + kAlignment + capacity;
  void* block = nullptr;
  if (fits_in_memory(capacity)) block = zeroed ? std::calloc(1, size) : std::malloc(size);
  if (!block) {
    const double gibibytes = static_cast<double>(capacity) / (1 << 30);
    throw OpError{"MemoryError", fmt::format("cannot allocate {:.1f} GiB for a tensor", gibibytes)};
  }
  auto* storage = static_cast<Storage*>(block);
  *storage = {1, static_cast<std::int64_t>(capacity), align_up(storage + 1, kAlignment), release};
  if (capacity >= 2 * kHugePage)
    madvise(align_up(storage->data, kHugePage), (capacity / kHugePage - 1) * kHugePage, MADV_HUGEPAGE);
  return storage;
}

}  // namespace

Storage* allocate_storage(std::size_t bytes, bool zeroed) {
  if (bytes > kLargestPooled) return allocate_block(bytes, zeroed, release_to_system);
  const std::size_t capacity = std::bit_ceil(std::max(bytes, kAlignment));
  Pool& pool = pool_for(capacity);
  if (pool.size == 0) return allocate_block(capacity, zeroed, release_to_pool);
  Storage* storage = pool.blocks[--pool.size];
  storage->references = 1;
  if (zeroed) std::memset(storage->data, 0, bytes);
  return storage;
}

}  // namespace msc::ir
