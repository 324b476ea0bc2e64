#include "backend/cuda/run/memory.h"

#include <fmt/core.h>

#include "backend/cuda/environment.h"

namespace msc::cuda {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;
constexpr std::size_t kUploadBytesPerSweep = 16 * kMebibyte;
constexpr std::size_t kLeastUploadBytes = 4096;  // What a small upload counts for.

std::size_t choose_arena_bytes(const Gpu& gpu) {
  return reserved_mebibytes().value_or(gpu.free_bytes() / 4 * 3 / kMebibyte) * kMebibyte;
}

// The bytes are in `allocation` or in `host`, never both: the host may write to them in place.
struct DeviceStorage : ir::Storage {
  Allocation allocation;
  ir::Tensor host;
};

void release_storage(ir::Storage* storage) { delete static_cast<DeviceStorage*>(storage); }

void fetch_storage(ir::Storage* base) {
  auto& storage = *static_cast<DeviceStorage*>(base);
  storage.host = ir::Tensor::uninitialized(ir::DType::U8, {&storage.capacity, 1});
  Gpu::open().download(storage.host.mutable_data(), contents_of(*storage.allocation), storage.capacity);
  storage.data = storage.host.mutable_data();
  storage.allocation.reset();
}

}  // namespace

bool is_on_device(const ir::Tensor& tensor) {
  return !tensor.storage()->data && tensor.storage()->fetch == fetch_storage;
}

Memory& Memory::instance() {
  static Memory& memory = *new Memory;  // Tensors may outlive every static object.
  return memory;
}

Memory::Memory() : gpu_(Gpu::open()), arena_bytes_(choose_arena_bytes(gpu_)) {
  heap_top = heap_start = gpu_.allocate(arena_bytes_);
  heap_limit = heap_top + arena_bytes_;
}

ir::OpError Memory::exhausted() const {
  return {"MemoryError", fmt::format("the {} MiB that msc reserved on the GPU are full; {} sets the amount",
                                     arena_bytes_ / kMebibyte, kMemoryVariable)};
}

Address Memory::carve(device::i64 size_class) {
  heap_limit -= device::class_bytes(size_class);
  const device::Buffer header{.references = device::kImmortal, .size_class = size_class};
  gpu_.upload(heap_limit, &header, sizeof header);
  return heap_limit;
}

Allocation Memory::allocate(std::size_t bytes) {
  const device::i64 size_class = device::size_class_of(bytes);
  std::vector<Address>& idle = idle_[size_class];
  const bool fits = device::class_bytes(size_class) <= heap_limit - heap_top;
  if (idle.empty() && !fits) forget_dead_uploads();
  if (idle.empty() && !fits) throw exhausted();
  if (idle.empty()) idle.push_back(carve(size_class));
  const Address address = idle.back();
  idle.pop_back();
  return {new Address(address), [&idle](const Address* owned) {
            idle.push_back(*owned);
            delete owned;
          }};
}

void Memory::forget_dead_uploads() {
  std::erase_if(uploads_, [](const auto& entry) { return !entry.second.tensor.is_shared(); });
  uploaded_bytes_ = 0;
}

Allocation Memory::allocation_of(const ir::Tensor& tensor) {
  const ir::Storage* storage = tensor.storage();
  if (is_on_device(tensor)) return static_cast<const DeviceStorage*>(storage)->allocation;
  const auto found = uploads_.find(storage);
  if (found != uploads_.end() && found->second.tensor.bytes() >= tensor.bytes()) return found->second.allocation;

  uploaded_bytes_ += std::max(tensor.bytes(), kLeastUploadBytes);
  if (uploaded_bytes_ > kUploadBytesPerSweep) forget_dead_uploads();
  Allocation allocation = allocate(tensor.bytes());
  gpu_.upload(contents_of(*allocation), tensor.data(), tensor.bytes());
  uploads_[storage] = {tensor, allocation};
  return allocation;
}

ir::Tensor Memory::tensor_of(ir::DType dtype, ir::Shape shape, Allocation allocation) {
  const auto bytes = static_cast<std::int64_t>(ir::count_of(shape) * size_of(dtype));
  return ir::Tensor::adopt(
      dtype, shape, new DeviceStorage{{1, bytes, nullptr, release_storage, fetch_storage}, std::move(allocation)});
}

}  // namespace msc::cuda
