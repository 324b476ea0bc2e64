#include "backend/cuda/run/library.h"

#include <fmt/core.h>
#include <glob.h>

#include <cstdlib>
#include <filesystem>
#include <span>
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

SharedLibrary find(const LibraryNames& names, int driver_major) {
  const auto releases = std::span(names.releases).subspan(driver_major > kOldestMajor ? 0 : 1);
  for (const auto& release : releases)
    if (SharedLibrary file(candidates(release.soname)); file) return file;
  throw unavailable(fmt::format("{} ({}) was not found; install it and set CUDA_HOME, or run 'pip install {}'",
                                names.title, releases[0].soname, releases[0].pip_package));
}

}  // namespace

Library::Library(const LibraryNames& names, int driver_major) : Library(names.title, find(names, driver_major)) {}

}  // namespace msc::cuda
