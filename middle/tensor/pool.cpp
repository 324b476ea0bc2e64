#include "middle/tensor/pool.h"

#include <algorithm>
#include <array>
#include <bit>
#include <new>

#include "middle/tensor/error.h"

namespace msc::runtime {
namespace {

constexpr std::uint64_t kSmallest = 64;
constexpr std::uint64_t kLargest = std::uint64_t{1} << 56;
constexpr std::uint64_t kFinelySized = 4096;  // Above it there are eight sizes to each power of two.
constexpr std::uint64_t kLargeBlock = 64 << 10;
constexpr std::uint64_t kFirstSlab = 64 << 10;
constexpr std::uint64_t kLargestSlab = 32 << 20;
constexpr std::uint64_t kMostIdleBytes = 64 << 20;  // When more is needed; a steady program keeps all it has.

// An idle block holds the next one's address in its first bytes.
struct SizeClass {
  ir::Storage* idle = nullptr;
  void (*release_to_system)(ir::Storage*) = nullptr;
};

constinit std::array<SizeClass, std::size_t{8} * 58> classes;
constinit std::uint64_t idle_bytes = 0;
constinit ir::Storage* slab = nullptr;
constinit std::uint64_t slab_left = 0;
constinit std::int64_t misses = 0;

std::uint64_t rounded_up(std::uint64_t bytes) {
  if (bytes <= kFinelySized) return std::bit_ceil(std::max(bytes, kSmallest));
  const std::uint64_t grain = std::bit_floor(bytes) / 8;
  return (bytes + grain - 1) & ~(grain - 1);
}

std::size_t class_of(std::uint64_t capacity) {
  const std::size_t power = std::bit_width(capacity) - 1;
  return 8 * power + (capacity >> (power - 3) & 7);
}

ir::Storage*& next_idle(ir::Storage* storage) { return *static_cast<ir::Storage**>(storage->data); }

void keep(ir::Storage* storage) {
  next_idle(storage) = std::exchange(classes[class_of(storage->capacity)].idle, storage);
  idle_bytes += storage->capacity;
}

ir::Storage* take_idle(SizeClass& size) {
  ir::Storage* storage = std::exchange(size.idle, next_idle(size.idle));
  __builtin_prefetch(size.idle, 1);
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(size.idle) + kSmallest), 1);
  idle_bytes -= storage->capacity;
  return storage;
}

// Tapes take small blocks by the million. They are never given back, so they can be cut from slabs, whose huge pages
// spare most of the faults.
ir::Storage* cut_from_slab(std::uint64_t capacity) {
  const std::uint64_t size = kSmallest + capacity;
  static_assert(sizeof(ir::Storage) <= kSmallest);
  if (slab_left < size) {
    const std::uint64_t bytes =
        std::clamp(slab ? 2 * static_cast<std::uint64_t>(slab->capacity) : 0, kFirstSlab, kLargestSlab);
    ir::Storage* const next = ir::allocate_storage(bytes);
    *static_cast<ir::Storage**>(next->data) = std::exchange(slab, next);  // So that none looks leaked.
    slab_left = bytes - kSmallest;
  }
  std::byte* const block = static_cast<std::byte*>(slab->data) + slab->capacity - slab_left;
  slab_left -= size;
  return new (block) ir::Storage{1, static_cast<std::int64_t>(capacity), block + kSmallest, keep};
}

void free_large_blocks() {
  for (std::size_t i = class_of(kLargeBlock); i < classes.size(); ++i)
    while (classes[i].idle) classes[i].release_to_system(take_idle(classes[i]));
}

}  // namespace

ir::Storage* allocate_pooled(std::uint64_t bytes) {
  if (bytes > kLargest) throw ir::OpError{"MemoryError", "cannot allocate a tensor so large"};
  const std::uint64_t capacity = rounded_up(bytes);
  SizeClass& size = classes[class_of(capacity)];
  if (size.idle) {
    ir::Storage* storage = take_idle(size);
    storage->references = 1;
    return storage;
  }
  ++misses;
  if (capacity <= kFinelySized) return cut_from_slab(capacity);
  if (capacity >= kLargeBlock && idle_bytes > kMostIdleBytes) free_large_blocks();
  ir::Storage* storage = ir::allocate_storage(capacity);
  storage->capacity = static_cast<std::int64_t>(capacity);
  size.release_to_system = std::exchange(storage->release, keep);
  return storage;
}

std::int64_t pool_misses() { return misses; }

}  // namespace msc::runtime
