#include "backend/cuda/libraries.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <glob.h>
#include <link.h>

#include <cstdlib>
#include <filesystem>
#include <vector>

namespace msc::cuda {
namespace {

constexpr int kOldestMajor = 12;

std::vector<std::string> matches(const std::string& pattern) {
  glob_t found{};
  glob(pattern.c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

// The loader's path, the toolkit, then pip's packages: those beside a wheel of msc, and the active environment's.
std::vector<std::string> candidates(const std::string& name) {
  constexpr const char* kPackages = "/lib/python3*/site-packages/nvidia/*/lib/";
  std::vector<std::string> folders;
  const auto add = [&](const char* variable, const std::string& rest) {
    if (const char* value = std::getenv(variable)) folders.push_back(value + rest);
  };
  add("CUDA_HOME", "/lib*/");
  folders.emplace_back("/usr/local/cuda/lib64/");
  std::error_code ignored;
  folders.push_back(std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path().string() +
                    kPackages);
  add("VIRTUAL_ENV", kPackages);
  add("CONDA_PREFIX", kPackages);
  add("HOME", std::string("/.local") + kPackages);

  std::vector<std::string> paths{name};
  for (const std::string& folder : folders)
    for (std::string& path : matches(folder + name)) paths.push_back(std::move(path));
  return paths;
}

std::string path_of(void* handle) {
  const link_map* map = nullptr;
  dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  return map->l_name;
}

template <class Pointer>
void bind(void* handle, const char* name, Pointer& pointer) {
  pointer = reinterpret_cast<Pointer>(dlsym(handle, name));
  if (!pointer) throw Unavailable{fmt::format("{} is too old: it has no {}", path_of(handle), name)};
}

// Its soname's number for CUDA 13 and for CUDA 12, and its package for pip.
struct Wanted {
  const char* title;
  const char* stem;
  int numbers[2];
  const char* packages[2];
};

void* find(const Wanted& wanted, int newest_major) {
  const int first = newest_major > kOldestMajor ? 0 : 1;
  for (int which = first; which < 2; ++which)
    for (const std::string& path : candidates(fmt::format("{}.so.{}", wanted.stem, wanted.numbers[which])))
      if (void* handle = dlopen(path.c_str(), RTLD_LAZY)) return handle;
  throw Unavailable{fmt::format("{} ({}.so.{}) was not found; install it and set CUDA_HOME, or run 'pip install {}'",
                                wanted.title, wanted.stem, wanted.numbers[first], wanted.packages[first])};
}

#define MSC_BIND(name, parameters) bind(handle, #name, library.name);
#define MSC_BIND_IF_PRESENT(name, parameters) \
  library.name = reinterpret_cast<decltype(library.name)>(dlsym(handle, #name));

}  // namespace

Library<api::Driver> open_driver() {
  void* handle = dlopen("libcuda.so.1", RTLD_NOW);
  if (!handle) throw Unavailable{"the NVIDIA driver (libcuda.so.1) was not found"};
  Library<api::Driver> library{{}, path_of(handle)};
  MSC_DRIVER_CALLS(MSC_BIND)
  MSC_CONDITIONAL_CALLS(MSC_BIND_IF_PRESENT)
  return library;
}

Library<api::Nvrtc> open_nvrtc(int newest_major) {
  void* handle = find({"NVRTC", "libnvrtc", {13, 12}, {"nvidia-cuda-nvrtc", "nvidia-cuda-nvrtc-cu12"}}, newest_major);
  Library<api::Nvrtc> library{{}, path_of(handle)};
  MSC_NVRTC_CALLS(MSC_BIND)
  // NVRTC opens this by name, which fails if its folder is not on the loader's path.
  int major = 0, minor = 0;
  library.nvrtcVersion(&major, &minor);
  const std::filesystem::path folder = std::filesystem::path(library.path).parent_path();
  dlopen((folder / fmt::format("libnvrtc-builtins.so.{}.{}", major, minor)).c_str(), RTLD_NOW);
  return library;
}

Library<api::Blas> open_blas(int newest_major) {
  void* handle = find({"cuBLASLt", "libcublasLt", {13, 12}, {"nvidia-cublas", "nvidia-cublas-cu12"}}, newest_major);
  Library<api::Blas> library{{}, path_of(handle)};
  MSC_BLAS_CALLS(MSC_BIND)
  bind(handle, "cublasLtGetStatusString", library.explain);
  return library;
}

Library<api::Dnn> open_dnn(int newest_major) {
  void* handle = find({"cuDNN", "libcudnn", {9, 9}, {"nvidia-cudnn-cu13", "nvidia-cudnn-cu12"}}, newest_major);
  Library<api::Dnn> library{{}, path_of(handle)};
  MSC_DNN_CALLS(MSC_BIND)
  bind(handle, "cudnnGetErrorString", library.explain);
  return library;
}

Library<api::Solver> open_solver(int newest_major) {
  void* handle = find({"cuSOLVER", "libcusolver", {12, 11}, {"nvidia-cusolver", "nvidia-cusolver-cu12"}}, newest_major);
  Library<api::Solver> library{{}, path_of(handle)};
  MSC_SOLVER_CALLS(MSC_BIND)
  return library;
}

Library<api::Nccl> open_nccl(int newest_major) {
  void* handle = find({"NCCL", "libnccl", {2, 2}, {"nvidia-nccl-cu13", "nvidia-nccl-cu12"}}, newest_major);
  Library<api::Nccl> library{{}, path_of(handle)};
  MSC_NCCL_CALLS(MSC_BIND)
  bind(handle, "ncclGetErrorString", library.explain);
  return library;
}

}  // namespace msc::cuda
