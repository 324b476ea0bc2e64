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

namespace {

std::map<const char*, std::size_t> pinned;  // Sizes, by address.

bool is_pinned(const void* pointer, std::size_t bytes) {
  const auto* first = static_cast<const char*>(pointer);
  return std::ranges::any_of(
      pinned, [&](const auto& range) { return first >= range.first && first + bytes <= range.first + range.second; });
}

CUresult transfer(const char* event, CUstream stream, void* target, const void* source, std::size_t bytes) {
  if (!target || !source) return CUDA_ERROR_INVALID_VALUE;
  log(event, bytes);
  return enqueue(stream, [=] { std::memcpy(target, source, bytes); });
}

CUresult launch(CUfunction function, unsigned blocks, unsigned threads, CUstream stream, void** parameters) {
  if (blocks == 0 || threads == 0 || threads > kMaxBlockThreads) return CUDA_ERROR_INVALID_VALUE;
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

}  // namespace msc::cuda::sim

using namespace msc::cuda::sim;

extern "C" {

CUresult cuInit(unsigned) { return setting("MSC_SIM_DEVICES", 1) == 0 ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS; }

CUresult cuDriverGetVersion(int* version) {
  *version = setting("MSC_SIM_DRIVER", 13000);
  return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char** text) {
  *text = error == CUDA_ERROR_NO_DEVICE         ? "no CUDA-capable device is detected"
          : error == CUDA_ERROR_OUT_OF_MEMORY   ? "out of memory"
          : error == CUDA_ERROR_ILLEGAL_ADDRESS ? "an illegal memory access was encountered"
                                                : "invalid argument";
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int* count) {
  *count = setting("MSC_SIM_DEVICES", 1);
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(int* device, int ordinal) {
  *device = ordinal;
  return ordinal < setting("MSC_SIM_DEVICES", 1) ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuDeviceGetName(char* name, int length, int) {
  std::snprintf(name, length, "Simulated GPU");
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice) {
  switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: *value = kMultiprocessors; break;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *value = 9; break;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *value = 0; break;
    case CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH: *value = 1; break;
    default: return CUDA_ERROR_INVALID_VALUE;
  }
  return CUDA_SUCCESS;
}

CUresult cuMemGetInfo(std::size_t* free, std::size_t* total) {
  *free = free_device_bytes();
  *total = kDeviceBytes;
  return drain();
}

CUresult cuMemAlloc(CUdeviceptr* address, std::size_t bytes) {
  if (const CUresult result = drain(); result != CUDA_SUCCESS) return result;
  if (bytes == 0) return CUDA_ERROR_INVALID_VALUE;
  log("allocate", bytes);
  *address = allocate_device(bytes);
  return *address != 0 ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult cuMemHostAlloc(void** pointer, std::size_t bytes, unsigned flags) {
  *pointer = (flags & CU_MEMHOSTALLOC_DEVICEMAP) != 0 ? allocate_mapped(bytes) : std::malloc(bytes);
  if (!*pointer) return CUDA_ERROR_OUT_OF_MEMORY;
  pinned[static_cast<char*>(*pointer)] = bytes;
  return drain();
}

CUresult cuMemFreeHost(void* pointer) {
  const CUresult result = drain();
  if (pinned.erase(static_cast<char*>(pointer)) == 0) return CUDA_ERROR_INVALID_VALUE;
  std::free(pointer);
  return result;
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr* address, void* pointer, unsigned flags) {
  *address = reinterpret_cast<CUdeviceptr>(pointer);
  return is_mapped(pointer) && flags == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuMemcpyHtoD(CUdeviceptr target, const void* source, std::size_t bytes) {
  const CUresult result = transfer("upload", nullptr, host_view(target, bytes), source, bytes);
  return result != CUDA_SUCCESS ? result : drain();
}

CUresult cuMemcpyDtoH(void* target, CUdeviceptr source, std::size_t bytes) {
  const CUresult result = transfer("download", nullptr, target, host_view(source, bytes), bytes);
  return result != CUDA_SUCCESS ? result : drain();
}

// With pageable memory a driver would wait, and Ctrl-C could not be passed on.
CUresult cuMemcpyHtoDAsync(CUdeviceptr target, const void* source, std::size_t bytes, CUstream stream) {
  return is_pinned(source, bytes) ? transfer("upload", stream, host_view(target, bytes), source, bytes)
                                  : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuMemcpyDtoHAsync(void* target, CUdeviceptr source, std::size_t bytes, CUstream stream) {
  return is_pinned(target, bytes) ? transfer("download", stream, target, host_view(source, bytes), bytes)
                                  : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr target, CUdeviceptr source, std::size_t bytes, CUstream stream) {
  return transfer("copy", stream, host_view(target, bytes), host_view(source, bytes), bytes);
}

// An image is the size of a shared library, and then the library.
CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  std::size_t size = 0;
  std::memcpy(&size, image, sizeof size);
  char path[] = "/tmp/cuda-sim-XXXXXX";
  const int file = mkstemp(path);
  const bool written = write(file, static_cast<const char*>(image) + sizeof size, size) == static_cast<ssize_t>(size);
  close(file);
  void* library = written ? dlopen(path, RTLD_NOW) : nullptr;
  unlink(path);
  if (!library) return CUDA_ERROR_INVALID_IMAGE;
  *module = new CUmod_st{library, {}};
  return drain();
}

CUresult cuModuleUnload(CUmodule module) {
  const CUresult result = drain();
  dlclose(module->library);
  delete module;
  return result;
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  void* entry = dlsym(module->library, name);
  if (!entry) return CUDA_ERROR_NOT_FOUND;
  char* begin = nullptr;
  char* end = nullptr;
  reinterpret_cast<void (*)(char**, char**)>(dlsym(module->library, "sim_shared_memory"))(&begin, &end);
  Dl_info library{};
  dladdr(entry, &library);
  module->kernel = {
      {reinterpret_cast<void (*)(void*)>(entry), {begin, end}, {static_cast<char*>(library.dli_fbase), begin}}};
  *function = &module->kernel;
  return CUDA_SUCCESS;
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction, int, std::size_t) {
  *blocks = 1;
  return CUDA_SUCCESS;
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                   unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                                   CUstream stream, void** parameters) {
  if (grid_y * grid_z * block_y * block_z != 1 || shared != 0) return CUDA_ERROR_INVALID_VALUE;
  return grid_x > kMultiprocessors ? CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE
                                   : launch(function, grid_x, block_x, stream, parameters);
}

// Its blocks need not be resident together, so more than one could deadlock at the grid's barrier.
CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                        unsigned block_y, unsigned block_z, unsigned shared, CUstream stream, void** parameters,
                        void** extra) {
  if (grid_x * grid_y * grid_z * block_y * block_z != 1 || shared != 0 || extra) return CUDA_ERROR_INVALID_VALUE;
  return launch(function, 1, block_x, stream, parameters);
}
}
