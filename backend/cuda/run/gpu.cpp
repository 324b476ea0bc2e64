#include "backend/cuda/run/gpu.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <thread>

#include "backend/code_cache/code_cache.h"
#include "backend/cuda/device/abi.h"
#include "support/interrupt.h"

namespace msc::cuda {
namespace {

constexpr int kOldestDriver = 12000;
constexpr int kOldestCapability = 70;  // For __nanosleep, and threads that advance independently.
constexpr int kOldestConditionalDriver = 12040;
constexpr std::size_t kWorkspaceBytes = std::size_t{256} << 20;

std::string version_text(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

// Under mpirun or srun, the ranks of one machine take its GPUs in turn.
unsigned long local_rank() {
  const char* text = std::getenv("OMPI_COMM_WORLD_LOCAL_RANK");
  if (!text) text = std::getenv("SLURM_LOCALID");
  return text ? std::strtoul(text, nullptr, 10) : 0;
}

}  // namespace

const Library& driver() {
  static const SharedLibrary file({"libcuda.so.1"});
  if (!file) throw unavailable("the NVIDIA driver (libcuda.so.1) was not found");
  static const Library library("driver", file);
  return library;
}

void check(CUresult result, const char* what) {
  if (result == CUDA_SUCCESS) return;
  const char* text = nullptr;
  MSC_DRIVER(cuGetErrorString)(result, &text);
  throw ir::OpError{
      result == CUDA_ERROR_OUT_OF_MEMORY ? "MemoryError" : "RuntimeError",
      fmt::format("{} failed: {} (CUDA error {})", what, text ? text : "unknown error", static_cast<int>(result))};
}

Gpu& Gpu::open() {
  static Gpu& gpu = *new Gpu;  // Tensors may outlive every static object.
  thread_local const CUresult current = MSC_DRIVER(cuCtxSetCurrent)(gpu.context_);  // Each thread has its own.
  check(current, "selecting the GPU");
  return gpu;
}

Gpu::Gpu() {
  check(MSC_DRIVER(cuDriverGetVersion)(&driver_version_), "querying the NVIDIA driver");
  if (driver_version_ < kOldestDriver)
    throw unavailable(fmt::format("the NVIDIA driver is for CUDA {}, and msc needs {} or later",
                                  version_text(driver_version_), version_text(kOldestDriver)));
  check(MSC_DRIVER(cuInit)(0), "starting the NVIDIA driver");
  int count = 0;
  check(MSC_DRIVER(cuDeviceGetCount)(&count), "finding a GPU");
  check(MSC_DRIVER(cuDeviceGet)(&device_, static_cast<int>(local_rank() % std::max(count, 1))), "finding a GPU");
  char name[256] = {};
  check(MSC_DRIVER(cuDeviceGetName)(name, sizeof name - 1, device_), "querying the GPU");
  name_ = name;
  capability_ = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  if (capability_ < kOldestCapability)
    throw unavailable(fmt::format("{} is sm_{}, and msc needs sm_{} or later", name_, capability_, kOldestCapability));
  compiler_ = std::make_unique<Compiler>(major());
  if (compiler_->target_for(capability_) < kOldestCapability)
    throw unavailable(fmt::format("NVRTC {} cannot compile for {} (sm_{})", compiler_->version(), name_, capability_));

  check(MSC_DRIVER(cuDevicePrimaryCtxRetain)(&context_, device_), "opening the GPU");
  check(MSC_DRIVER(cuCtxSetCurrent)(context_), "opening the GPU");
  check(MSC_DRIVER(cuStreamCreate)(&stream_, 0), "opening the GPU");
  check(MSC_DRIVER(cuStreamCreate)(&capture_stream_, CU_STREAM_NON_BLOCKING), "opening the GPU");
  void* flag = nullptr;
  check(MSC_DRIVER(cuMemHostAlloc)(&flag, sizeof(int), CU_MEMHOSTALLOC_DEVICEMAP), "mapping host memory");
  check(MSC_DRIVER(cuMemHostGetDevicePointer)(&interrupt_address_, flag, 0), "mapping host memory");
  interrupt_ = static_cast<int*>(flag);
}

int Gpu::attribute(CUdevice_attribute which) const {
  int value = 0;
  check(MSC_DRIVER(cuDeviceGetAttribute)(&value, which, device_), "querying the GPU");
  return value;
}

std::string Gpu::description() const {
  return fmt::format("{}, sm_{}, {} multiprocessors, {} MiB free\n  driver: CUDA {}, {}\n  NVRTC: {}, {}", name_,
                     capability_, attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT), free_bytes() >> 20,
                     version_text(driver_version_), driver().path(), compiler_->version(), compiler_->path());
}

std::size_t Gpu::free_bytes() const {
  std::size_t free = 0, total = 0;
  check(MSC_DRIVER(cuMemGetInfo)(&free, &total), "querying the GPU");
  return free;
}

Address Gpu::allocate(std::size_t bytes) const {
  Address address = 0;
  check(MSC_DRIVER(cuMemAlloc)(&address, bytes), "reserving GPU memory");
  return address;
}

bool Gpu::has_conditional_nodes() const { return driver_version_ >= kOldestConditionalDriver; }

const Gpu::Workspace& Gpu::workspace() {
  if (workspace_.bytes == 0) {
    const std::size_t bytes = std::min(kWorkspaceBytes, free_bytes() / 2);
    workspace_ = {allocate(bytes), bytes};
  }
  return workspace_;
}

void Gpu::upload(Address target, const void* source, std::size_t bytes) const {
  if (bytes > 0) check(MSC_DRIVER(cuMemcpyHtoD)(target, source, bytes), "copying to the GPU");
}

void Gpu::download(void* target, Address source, std::size_t bytes) const {
  if (bytes > 0) check(MSC_DRIVER(cuMemcpyDtoH)(target, source, bytes), "copying from the GPU");
}

void Gpu::copy(Address target, Address source, std::size_t bytes) const {
  if (bytes > 0) check(MSC_DRIVER(cuMemcpyDtoDAsync)(target, source, bytes, stream_), "copying on the GPU");
}

Kernel Gpu::load(const std::string& source, std::int64_t most_points) const {
  const std::string key =
      code_cache::digest(fmt::format("{} {} sm_{} {}", compiler_->path(), compiler_->version(), capability_, source));
  std::optional<std::string> code = code_cache::read(key);
  if (!code) {
    code = compiler_->compile(source, capability_);
    code_cache::write(key, *code);
    code_cache::prune();
  }
  CUmodule module = nullptr;
  check(MSC_DRIVER(cuModuleLoadData)(&module, code->c_str()), "loading a GPU kernel");
  Kernel kernel{.module = {module, MSC_DRIVER(cuModuleUnload)}};
  check(MSC_DRIVER(cuModuleGetFunction)(&kernel.function, module, device::kEntryKernel), "loading a GPU kernel");
  if (most_points > 0) kernel.threads = device::kBlockThreads;
  if (most_points > device::kBlockPoints && attribute(CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH) != 0) {
    int resident = 0;
    check(MSC_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)(&resident, kernel.function, device::kBlockThreads, 0),
          "querying the GPU");
    // Each block makes the grid's barrier slower.
    const std::int64_t useful = std::min<std::int64_t>(most_points / (2 * device::kBlockThreads), device::kMaxBlocks);
    kernel.blocks = std::clamp<std::int64_t>(resident * attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT), 1, useful);
  }
  return kernel;
}

void Gpu::launch(const Kernel& kernel, Address parameter, CUstream stream) const {
  void* parameters[] = {&parameter};
  check(kernel.blocks == 1
            ? MSC_DRIVER(cuLaunchKernel)(kernel.function, 1, 1, 1, kernel.threads, 1, 1, 0, stream, parameters, nullptr)
            : MSC_DRIVER(cuLaunchCooperativeKernel)(kernel.function, kernel.blocks, 1, 1, kernel.threads, 1, 1, 0,
                                                    stream, parameters),
        "launching a GPU kernel");
}

void Gpu::round_trip(Address state, std::span<std::byte> copy, FunctionRef<void()> enqueue) {
  if (copy.size() > pinned_.size()) {
    void* larger = nullptr;
    check(MSC_DRIVER(cuMemHostAlloc)(&larger, 2 * copy.size(), 0), "pinning host memory");
    if (!pinned_.empty()) MSC_DRIVER(cuMemFreeHost)(pinned_.data());
    pinned_ = {static_cast<std::byte*>(larger), 2 * copy.size()};
  }
  std::memcpy(pinned_.data(), copy.data(), copy.size());
  *interrupt_ = interrupt_flag;
  check(MSC_DRIVER(cuMemcpyHtoDAsync)(state, pinned_.data(), copy.size(), stream_), "copying to the GPU");
  enqueue();
  check(MSC_DRIVER(cuMemcpyDtoHAsync)(pinned_.data(), state, copy.size(), stream_), "a GPU kernel");
  wait();
  std::memcpy(copy.data(), pinned_.data(), copy.size());
}

// A short kernel is awaited by spinning, as the driver would.
void Gpu::wait() const {
  using namespace std::chrono_literals;
  const auto spin_until = std::chrono::steady_clock::now() + 20ms;
  CUresult result = CUDA_SUCCESS;
  while ((result = MSC_DRIVER(cuStreamQuery)(stream_)) == CUDA_ERROR_NOT_READY) {
    *interrupt_ = interrupt_flag;
    if (std::chrono::steady_clock::now() > spin_until) std::this_thread::sleep_for(100us);
  }
  check(result, "a GPU kernel");
}

}  // namespace msc::cuda
