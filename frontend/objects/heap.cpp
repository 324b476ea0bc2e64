#include "frontend/objects/heap.h"

#include <array>
#include <new>

#include "frontend/objects/cycles.h"
#include "frontend/objects/frame.h"

namespace msc::py {
namespace {

constexpr std::size_t kGrain = 16;
constexpr std::size_t kLargestBlock = 512;
constexpr std::size_t kChunkBytes = std::size_t{16} * 1024;
constexpr int kDeepestDestruction = 100;

// A live object starts with its vtable pointer, so a null there marks a free block.
struct FreeBlock {
  const void* vtable;
  FreeBlock* next;
};

struct alignas(kGrain) Chunk {
  Chunk* next;

  char* block(std::size_t index, std::size_t size) { return reinterpret_cast<char*>(this + 1) + index * size; }
  static std::size_t capacity(std::size_t size) { return (kChunkBytes - sizeof(Chunk)) / size; }
};

struct SizeClass {
  FreeBlock* free = nullptr;
  Chunk* chunks = nullptr;
};

std::array<SizeClass, kLargestBlock / kGrain + 1> size_classes;

std::size_t grains(std::size_t size) { return (size + kGrain - 1) / kGrain; }

[[gnu::noinline]] void grow(SizeClass& blocks, std::size_t size) {
  blocks.chunks = new (::operator new(kChunkBytes)) Chunk{blocks.chunks};
  for (std::size_t i = Chunk::capacity(size); i-- > 0;) {
    blocks.free = new (blocks.chunks->block(i, size)) FreeBlock{nullptr, blocks.free};
  }
}

int destruction_depth = 0;
std::vector<Object*>* doomed = nullptr;  // Never freed, because static objects are released at exit.

}  // namespace

void* Object::operator new(std::size_t size) {
  if (size > kLargestBlock) return ::operator new(size);
  SizeClass& blocks = size_classes[grains(size)];
  if (!blocks.free) grow(blocks, grains(size) * kGrain);
  ++live_objects;
  return std::exchange(blocks.free, blocks.free->next);
}

void Object::operator delete(void* block, std::size_t size) {
  if (size > kLargestBlock) return ::operator delete(block);
  SizeClass& blocks = size_classes[grains(size)];
  blocks.free = new (block) FreeBlock{nullptr, blocks.free};
  --live_objects;
}

// A long chain is destroyed a stretch at a time, so that its length does not reach the native stack.
void Object::destroy() noexcept {
  if (kind_ == Kind::Instance && cls_->has_finalizer && born == 0 && interpreter.clock.epoch == 0 && interpreter.frame)
      [[unlikely]] {
    references_ = 1;
    finalize(*this);
    if (--references_ > 0) return;
  }
  if (destruction_depth >= kDeepestDestruction) [[unlikely]] {
    if (!doomed) doomed = new std::vector<Object*>;
    doomed->push_back(this);
    return;
  }
  ++destruction_depth;
  delete this;
  while (doomed && destruction_depth == 1 && !doomed->empty()) {
    const Object* next = doomed->back();
    doomed->pop_back();
    delete next;
  }
  --destruction_depth;
}

void for_each_object(FunctionRef<void(Object&)> visit) {
  for (std::size_t index = 1; index < size_classes.size(); ++index) {
    const std::size_t size = index * kGrain;
    for (Chunk* chunk = size_classes[index].chunks; chunk; chunk = chunk->next) {
      for (std::size_t i = 0; i < Chunk::capacity(size); ++i) {
        char* block = chunk->block(i, size);
        if (reinterpret_cast<const FreeBlock*>(block)->vtable) visit(*reinterpret_cast<Object*>(block));
      }
    }
  }
}

}  // namespace msc::py
