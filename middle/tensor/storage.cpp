// A large block comes from malloc, with its header before its data. Small ones, which tapes take by the million, are
// cut from slabs. A slab is itself a large block, and is released when the last of its blocks is.
#include "middle/tensor/storage.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <new>

#include "middle/tensor/error.h"
#include "support/cgroup.h"

namespace msc::ir {
namespace {

constexpr std::size_t kAlignment = 64;
constexpr std::size_t kLargestSmall = 4096;
constexpr std::size_t kFirstSlab = 64 << 10;
constexpr std::size_t kLargestSlab = 16 << 20;
constexpr std::size_t kHugePage = 2 << 20;
constexpr std::size_t kMostIdle = 64 << 20;
constexpr std::size_t kMostIdleAtNewSize = 4 << 20;
constexpr std::size_t kFreshZeros = 32 << 20;  // From here on, calloc maps pages that cost nothing until they are used.

enum class Request : std::uint8_t { Plain, Zeroed, Recurring };

struct Slab;

struct Block : Storage {
  Block* next_idle;
  Slab* slab;  // Null for a large block.
};

// It holds blocks of one size, and stands at the front of its storage.
struct Slab {
  Storage* storage;
  Slab* next;  // In a ring of the slabs for that size.
  Block* idle;
  std::byte* uncut;
  std::size_t used, room;  // In blocks.
};
static_assert(sizeof(Block) <= kAlignment && sizeof(Slab) <= kAlignment);

struct LargeSize {
  Block* idle;
  std::size_t returned;  // Blocks that went back to the system for want of allowance, and have not been missed yet.
  bool is_known;         // It has been asked for before.
};

constinit std::array<Slab*, std::bit_width(kLargestSmall)> slabs{};  // The one in use, for each power of two.
constinit std::array<LargeSize, std::size_t{8} * 64> large_sizes{};  // Eight for each power of two.
constinit std::size_t allowance = kMostIdle;
constinit PoolStatistics statistics;

LargeSize& large_size(std::size_t capacity) {
  const std::size_t power = std::bit_width(capacity) - 1;
  return large_sizes[8 * power + (capacity >> (power - 3) & 7)];
}

Block* take_idle(LargeSize& size) {
  statistics.idle_bytes -= size.idle->capacity;
  return std::exchange(size.idle, size.idle->next_idle);
}

void release_to_system(Storage* storage) { std::free(storage); }

void release_to_pool(Storage* storage) {
  LargeSize& size = large_size(storage->capacity);
  if (statistics.idle_bytes + storage->capacity > allowance) {
    ++size.returned;
    return release_to_system(storage);
  }
  statistics.idle_bytes += storage->capacity;
  auto* block = static_cast<Block*>(storage);
  block->next_idle = std::exchange(size.idle, block);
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
  constexpr std::size_t kAlwaysFits = 64 << 20;
  if (bytes <= kAlwaysFits) return true;
  static const std::size_t limit = memory_limit();
  return bytes < limit;
}

[[noreturn]] void out_of_memory(std::size_t bytes) {
  const double gibibytes = static_cast<double>(bytes) / (1 << 30);
  throw OpError{"MemoryError", fmt::format("cannot allocate {:.1f} GiB for an array", gibibytes)};
}

std::byte* align_up(void* pointer, std::size_t alignment) {
  return static_cast<std::byte*>(pointer) + (-reinterpret_cast<std::uintptr_t>(pointer) & (alignment - 1));
}

Block* allocate_from_system(std::size_t capacity, Request request) {
  ++statistics.misses;
  const bool is_known = std::exchange(large_size(capacity).is_known, true);
  if (statistics.idle_bytes > (is_known ? kMostIdle : kMostIdleAtNewSize)) {
    for (LargeSize& size : large_sizes)
      while (size.idle) release_to_system(take_idle(size));
  }
  const std::size_t bytes = sizeof(Block) + kAlignment + capacity;
  auto* block = static_cast<Block*>(request == Request::Zeroed ? std::calloc(1, bytes) : std::malloc(bytes));
  if (!block) out_of_memory(capacity);
  new (block) Block{{1, static_cast<std::int64_t>(capacity), align_up(block + 1, kAlignment),
                     request == Request::Recurring ? release_to_pool : release_to_system}};
  if (capacity >= 2 * kHugePage)
    madvise(align_up(block->data, kHugePage), (capacity / kHugePage - 1) * kHugePage, MADV_HUGEPAGE);
  return block;
}

Block* allocate_large(std::size_t bytes, Request request) {
  if (!fits_in_memory(bytes)) out_of_memory(bytes);
  const std::size_t grain = std::bit_floor(bytes) / 8, capacity = (bytes + grain - 1) & ~(grain - 1);
  if (request == Request::Zeroed && capacity >= kFreshZeros) return allocate_from_system(capacity, request);
  LargeSize& size = large_size(capacity);
  if (!size.idle) {
    if (size.returned > 0 && request == Request::Recurring) {
      --size.returned;
      allowance += capacity;
    }
    return allocate_from_system(capacity, request);
  }
  Block* block = take_idle(size);
  block->references = 1;
  if (request == Request::Zeroed) std::memset(block->data, 0, bytes);
  return block;
}

Slab*& slab_in_use(std::size_t capacity) { return slabs[std::countr_zero(capacity)]; }

// The slab in use stays even when it is empty, or else a loop with one temporary would make a slab in each iteration.
void release_small(Storage* storage) {
  auto* block = static_cast<Block*>(storage);
  Slab* slab = block->slab;
  block->next_idle = std::exchange(slab->idle, block);
  if (--slab->used > 0 || slab == slab_in_use(block->capacity)) return;
  Slab* before = slab;
  while (before->next != slab) before = before->next;
  before->next = slab->next;
  slab->storage->release(slab->storage);
}

// The next slab in the ring that has room, or else a new one that is as large as all of them together.
Slab* slab_with_room(Slab* ring, std::size_t capacity, Request request) {
  std::size_t total = 0;
  for (Slab* slab = ring; slab; slab = slab->next == ring ? nullptr : slab->next) {
    if (slab->used < slab->room) return slab;
    total += slab->storage->capacity;
  }
  Storage* storage = allocate_large(std::clamp(std::bit_floor(total), kFirstSlab, kLargestSlab), request);
  auto* slab = new (storage->data) Slab{.storage = storage,
                                        .uncut = static_cast<std::byte*>(storage->data) + kAlignment,
                                        .room = (storage->capacity - kAlignment) / (kAlignment + capacity)};
  slab->next = ring ? std::exchange(ring->next, slab) : slab;
  return slab;
}

Block* allocate_small(std::size_t bytes, Request request) {
  const std::size_t capacity = std::bit_ceil(std::max(bytes, kAlignment));
  Slab*& slab = slab_in_use(capacity);
  if (!slab || slab->used == slab->room) slab = slab_with_room(slab, capacity, request);
  ++slab->used;
  Block* block = slab->idle;
  if (block) {
    slab->idle = block->next_idle;
    __builtin_prefetch(slab->idle, 1);
    block->references = 1;
  } else {
    std::byte* header = std::exchange(slab->uncut, slab->uncut + kAlignment + capacity);
    block =
        new (header) Block{{1, static_cast<std::int64_t>(capacity), header + kAlignment, release_small}, nullptr, slab};
  }
  if (request == Request::Zeroed) std::memset(block->data, 0, bytes);
  return block;
}

Block* allocate(std::size_t bytes, Request request) {
  return bytes <= kLargestSmall ? allocate_small(bytes, request) : allocate_large(bytes, request);
}

}  // namespace

Storage* allocate_storage(std::size_t bytes, bool zeroed) {
  return allocate(bytes, zeroed ? Request::Zeroed : Request::Plain);
}

Storage* allocate_recurring(std::size_t bytes) { return allocate(bytes, Request::Recurring); }

const PoolStatistics& pool_statistics() { return statistics; }

}  // namespace msc::ir
