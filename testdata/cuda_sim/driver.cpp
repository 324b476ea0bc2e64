// The driver's calls for the device, memory, modules and launches.
#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>

#include "testdata/cuda_sim/sim.h"

struct CUfunc_st : msc::cuda::sim::Kernel {};
struct CUmod_st {
  void* library;
  CUfunc_st kernel;
};

namespace msc::cuda::sim {

using namespace api;

namespace {

constexpr Result kInvalidImage = 200, kNotFound = 500;

std::map<const char*, std::size_t> pinned;  // Sizes, by address.

bool is_pinned(const void* pointer, std::size_t bytes) {
  const auto* first = static_cast<const char*>(pointer);
  return std::ranges::any_of(
      pinned, [&](const auto& range) { return first >= range.first && first + bytes <= range.first + range.second; });
}

Result transfer(const char* event, Stream stream, void* target, const void* source, std::size_t bytes) {
  if (!target || !source) return kInvalidValue;
  log(event, bytes);
  return enqueue(stream, [=] { std::memcpy(target, source, bytes); });
}

Result launch(Function function, unsigned blocks, unsigned threads, Stream stream, void** parameters) {
  if (blocks == 0 || threads == 0 || threads > kMaxBlockThreads) return kInvalidValue;
  if (!is_capturing(stream)) log("launch", blocks);
  return enqueue(stream, [=, kernel = *function, parameter = *static_cast<void**>(parameters[0])] {
    log("kernel", blocks);
    start_grid(kernel, blocks, threads, parameter);
  });
}

}  // namespace

int setting(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text ? std::atoi(text) : otherwise;
}

bool is_broken(std::string_view call) {
  const char* name = std::getenv("MSC_SIM_BROKEN");
  return name && name == call;
}

void log(const char* event, std::size_t amount) {
  static std::FILE* const file = std::getenv("MSC_SIM_LOG") ? std::fopen(std::getenv("MSC_SIM_LOG"), "ae") : nullptr;
  if (!file) return;
  std::fprintf(file, "%s %zu\n", event, amount);
  std::fflush(file);
}

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {
MSC_DRIVER_CALLS(MSC_DECLARE)

Result cuInit(unsigned) { return setting("MSC_SIM_DEVICES", 1) == 0 ? kNoDevice : kSuccess; }

Result cuDriverGetVersion(int* version) {
  *version = setting("MSC_SIM_DRIVER", 13000);
  return kSuccess;
}

Result cuGetErrorString(Result error, const char** text) {
  *text = error == kNoDevice         ? "no CUDA-capable device is detected"
          : error == kOutOfMemory    ? "out of memory"
          : error == kIllegalAddress ? "an illegal memory access was encountered"
                                     : "invalid argument";
  return kSuccess;
}

Result cuDeviceGetCount(int* count) {
  *count = setting("MSC_SIM_DEVICES", 1);
  return kSuccess;
}

Result cuDeviceGet(int* device, int ordinal) {
  *device = ordinal;
  return ordinal < setting("MSC_SIM_DEVICES", 1) ? kSuccess : kInvalidValue;
}

Result cuDeviceGetName(char* name, int length, int) {
  std::snprintf(name, length, "Simulated GPU");
  return kSuccess;
}

Result cuDeviceGetAttribute(int* value, int attribute, int) {
  switch (attribute) {
    case kMultiprocessorCount: *value = kMultiprocessors; break;
    case kCapabilityMajor: *value = 9; break;
    case kCapabilityMinor: *value = 0; break;
    case kCooperativeLaunch: *value = 1; break;
    default: return kInvalidValue;
  }
  return kSuccess;
}

Result cuMemGetInfo_v2(std::size_t* free, std::size_t* total) {
  *free = free_device_bytes();
  *total = kDeviceBytes;
  return drain();
}

Result cuMemAlloc_v2(Address* address, std::size_t bytes) {
  if (const Result result = drain(); result != kSuccess) return result;
  if (bytes == 0) return kInvalidValue;
  log("allocate", bytes);
  *address = allocate_device(bytes);
  return *address != 0 ? kSuccess : kOutOfMemory;
}

Result cuMemHostAlloc(void** pointer, std::size_t bytes, unsigned flags) {
  *pointer = (flags & kMapToDevice) != 0 ? allocate_mapped(bytes) : std::malloc(bytes);
  if (!*pointer) return kOutOfMemory;
  pinned[static_cast<char*>(*pointer)] = bytes;
  return drain();
}

Result cuMemFreeHost(void* pointer) {
  const Result result = drain();
  if (pinned.erase(static_cast<char*>(pointer)) == 0) return kInvalidValue;
  std::free(pointer);
  return result;
}

Result cuMemHostGetDevicePointer_v2(Address* address, void* pointer, unsigned flags) {
  *address = reinterpret_cast<Address>(pointer);
  return is_mapped(pointer) && flags == 0 ? kSuccess : kInvalidValue;
}

Result cuMemcpyHtoD_v2(Address target, const void* source, std::size_t bytes) {
  const Result result = transfer("upload", nullptr, host_view(target, bytes), source, bytes);
  return result != kSuccess ? result : drain();
}

Result cuMemcpyDtoH_v2(void* target, Address source, std::size_t bytes) {
  const Result result = transfer("download", nullptr, target, host_view(source, bytes), bytes);
  return result != kSuccess ? result : drain();
}

// With pageable memory a driver would wait, and Ctrl-C could not be passed on.
Result cuMemcpyHtoDAsync_v2(Address target, const void* source, std::size_t bytes, Stream stream) {
  return is_pinned(source, bytes) ? transfer("upload", stream, host_view(target, bytes), source, bytes) : kInvalidValue;
}

Result cuMemcpyDtoHAsync_v2(void* target, Address source, std::size_t bytes, Stream stream) {
  return is_pinned(target, bytes) ? transfer("download", stream, target, host_view(source, bytes), bytes)
                                  : kInvalidValue;
}

Result cuMemcpyDtoDAsync_v2(Address target, Address source, std::size_t bytes, Stream stream) {
  return transfer("copy", stream, host_view(target, bytes), host_view(source, bytes), bytes);
}

// An image is the size of a shared library, and then the library.
Result cuModuleLoadData(Module* module, const void* image) {
  std::size_t size = 0;
  std::memcpy(&size, image, sizeof size);
  char path[] = "/tmp/cuda-sim-XXXXXX";
  const int file = mkstemp(path);
  const bool written = write(file, static_cast<const char*>(image) + sizeof size, size) == static_cast<ssize_t>(size);
  close(file);
  void* library = written ? dlopen(path, RTLD_NOW) : nullptr;
  unlink(path);
  if (!library) return kInvalidImage;
  *module = new CUmod_st{library, {}};
  return drain();
}

Result cuModuleUnload(Module module) {
  const Result result = drain();
  dlclose(module->library);
  delete module;
  return result;
}

Result cuModuleGetFunction(Function* function, Module module, const char* name) {
  void* entry = dlsym(module->library, name);
  if (!entry) return kNotFound;
  char* begin = nullptr;
  char* end = nullptr;
  reinterpret_cast<void (*)(char**, char**)>(dlsym(module->library, "sim_shared_memory"))(&begin, &end);
  Dl_info library{};
  dladdr(entry, &library);
  module->kernel = {
      {reinterpret_cast<void (*)(void*)>(entry), {begin, end}, {static_cast<char*>(library.dli_fbase), begin}}};
  *function = &module->kernel;
  return kSuccess;
}

Result cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Function, int, std::size_t) {
  *blocks = 1;
  return kSuccess;
}

Result cuLaunchCooperativeKernel(Function function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                                 unsigned block_y, unsigned block_z, unsigned shared, Stream stream,
                                 void** parameters) {
  if (grid_y * grid_z * block_y * block_z != 1 || shared != 0) return kInvalidValue;
  return grid_x > kMultiprocessors ? kCooperativeLaunchTooLarge : launch(function, grid_x, block_x, stream, parameters);
}

// Its blocks need not be resident together, so more than one could deadlock at the grid's barrier.
Result cuLaunchKernel(Function function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                      unsigned block_y, unsigned block_z, unsigned shared, Stream stream, void** parameters,
                      void** extra) {
  if (grid_x * grid_y * grid_z * block_y * block_z != 1 || shared != 0 || extra) return kInvalidValue;
  return launch(function, 1, block_x, stream, parameters);
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

}  // namespace msc::cuda::sim
