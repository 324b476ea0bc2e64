// The stand-in's memory, and the check of every access that a kernel makes.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "testdata/cuda_sim/sim.h"

namespace msc::cuda::sim {
namespace {

constexpr std::size_t kMappedBytes = 4096;
constexpr std::size_t kSharedBytes = 48 << 10;

template <class T>
T* map(std::size_t count, int protection, int file = -1) {
  const int flags = MAP_NORESERVE | (file < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED);
  return static_cast<T*>(mmap(nullptr, count * sizeof(T), protection, flags, file, 0));
}

// The last plain write and read that began at one byte.
struct Access {
  std::uint32_t epoch;
  std::uint16_t block;
  std::uint16_t thread;

  bool races() const { return epoch > position.seen[block] && (block != position.block || thread != position.thread); }
};
struct History {
  Access write;
  Access read;
};

struct Memory {
  Memory() {
    const int file = memfd_create("device", MFD_CLOEXEC);
    if (ftruncate(file, kDeviceBytes) != 0) std::abort();
    device = map<char>(kDeviceBytes, PROT_NONE, file);
    view = map<char>(kDeviceBytes, PROT_READ | PROT_WRITE, file);
  }

  char* device;  // The host cannot touch it here.
  char* view;
  std::size_t used = 0;
  char* mapped = map<char>(kMappedBytes, PROT_READ | PROT_WRITE);
  std::size_t mapped_used = 0;
  History* history = map<History>(kDeviceBytes + kMultiprocessors * kSharedBytes, PROT_READ | PROT_WRITE);
  const Kernel* kernel = nullptr;
} memory;

bool holds(std::span<const char> range, const char* pointer, std::size_t bytes) {
  return pointer >= range.data() && pointer + bytes <= range.data() + range.size();
}

enum class Kind : std::uint8_t { Read, Write, Atomic };

void check(const void* address, std::size_t bytes, Kind kind, std::size_t alignment) {
  const auto* pointer = static_cast<const char*>(address);
  if (holds(position.stack, pointer, bytes)) return;
  History* history = nullptr;
  if (holds({memory.device, memory.used}, pointer, bytes)) {
    history = memory.history + (pointer - memory.device);
  } else if (holds(memory.kernel->shared, pointer, bytes) && memory.kernel->shared.size() <= kSharedBytes) {
    history = memory.history + kDeviceBytes + position.block * kSharedBytes + (pointer - memory.kernel->shared.data());
  } else if (is_mapped(pointer)) {
    return yield_to_host();
  } else if (kind == Kind::Read && holds(memory.kernel->constants, pointer, bytes)) {
    return;
  } else {
    fault("an access outside device memory");
  }
  if (reinterpret_cast<std::uintptr_t>(pointer) % alignment != 0) fault("a misaligned access");
  if (history->write.races() || (kind == Kind::Write && history->read.races())) fault("a data race");
  const Access access{position.seen[position.block] + 1, static_cast<std::uint16_t>(position.block),
                      static_cast<std::uint16_t>(position.thread)};
  if (kind == Kind::Write) history->write = access;
  if (kind == Kind::Read && !history->read.races()) history->read = access;
}

}  // namespace

std::uintptr_t allocate_device(std::size_t bytes) {
  if (bytes > free_device_bytes()) return 0;
  char* const start = memory.device + memory.used;
  memory.used += (bytes + 255) / 256 * 256;
  return reinterpret_cast<std::uintptr_t>(start);
}

std::size_t free_device_bytes() { return kDeviceBytes - memory.used; }

void* allocate_mapped(std::size_t bytes) {
  if (bytes > kMappedBytes - memory.mapped_used) return nullptr;
  memory.mapped_used += bytes;
  return memory.mapped + memory.mapped_used - bytes;
}

bool is_mapped(const void* pointer) {
  return holds({memory.mapped, memory.mapped_used}, static_cast<const char*>(pointer), 1);
}

char* host_view(std::uintptr_t address, std::size_t bytes) {
  const std::size_t offset = address - reinterpret_cast<std::uintptr_t>(memory.device);
  return offset <= memory.used && bytes <= memory.used - offset ? memory.view + offset : nullptr;
}

void expose_device_memory(const Kernel* kernel) {
  memory.kernel = kernel;
  mprotect(memory.device, kDeviceBytes, kernel ? PROT_READ | PROT_WRITE : PROT_NONE);
}

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the compiler calls these.

#define MSC_ACCESSES(bytes, alignment)                                           \
  void __tsan_read##bytes(void* p) { check(p, bytes, Kind::Read, alignment); }   \
  void __tsan_write##bytes(void* p) { check(p, bytes, Kind::Write, alignment); } \
  void __tsan_volatile_read##bytes(void* p) { check(p, bytes, Kind::Atomic, alignment); }

extern "C" {
MSC_ACCESSES(1, 1)
MSC_ACCESSES(2, 2)
MSC_ACCESSES(4, 4)
MSC_ACCESSES(8, 8)
MSC_ACCESSES(16, 8)
void __tsan_read_range(void* p, std::size_t bytes) { check(p, bytes, Kind::Read, 1); }
void __tsan_write_range(void* p, std::size_t bytes) { check(p, bytes, Kind::Write, 1); }
void __tsan_init() {}
void sim_atomic(void* p, std::size_t bytes) { check(p, bytes, Kind::Atomic, bytes); }
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

}  // namespace msc::cuda::sim
