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

#define MSC_BIND(name, parameters) bind(handle, #name, library.name);

}  // namespace

Library<api::Driver> open_driver() {
  void* handle = dlopen("libcuda.so.1", RTLD_NOW);
  if (!handle) throw Unavailable{"the NVIDIA driver (libcuda.so.1) was not found"};
  Library<api::Driver> library{{}, path_of(handle)};
  MSC_DRIVER_CALLS(MSC_BIND)
  return library;
}

Library<api::Nvrtc> open_nvrtc(int newest_major) {
  for (int major = newest_major; major >= kOldestMajor; --major) {
    for (const std::string& path : candidates(fmt::format("libnvrtc.so.{}", major))) {
      void* handle = dlopen(path.c_str(), RTLD_NOW);
      if (!handle) continue;
      Library<api::Nvrtc> library{{}, path_of(handle)};
      MSC_NVRTC_CALLS(MSC_BIND)
      // NVRTC opens this by name, which fails if its folder is not on the loader's path.
      const std::filesystem::path folder = std::filesystem::path(library.path).parent_path();
      for (const std::string& builtins : matches(folder / fmt::format("libnvrtc-builtins.so.{}.*", major)))
        dlopen(builtins.c_str(), RTLD_NOW);
      return library;
    }
  }
  throw Unavailable{fmt::format(
      "NVRTC (libnvrtc.so.{}) was not found; install the CUDA toolkit and set CUDA_HOME, or run 'pip install {}'",
      newest_major, newest_major == kOldestMajor ? "nvidia-cuda-nvrtc-cu12" : "nvidia-cuda-nvrtc")};
}

}  // namespace msc::cuda
