#include "backend/cuda/run/compiler.h"

#include <fmt/core.h>
#include <nvrtc.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "support/bug.h"

#define MSC_NVRTC(name) MSC_FUNCTION(*this, name)

namespace msc::cuda {

Compiler::Compiler(int driver_major)
    : Library({"NVRTC", {{"libnvrtc.so.13", "nvidia-cuda-nvrtc"}, {"libnvrtc.so.12", "nvidia-cuda-nvrtc-cu12"}}},
              driver_major) {
  // NVRTC opens this by name, which fails if its folder is not on the loader's path and it is not open already.
  const SharedLibrary builtins(
      {std::filesystem::path(path()).replace_filename("libnvrtc-builtins.so." + version()).string()});
}

std::string Compiler::version() const {
  int major = 0, minor = 0;
  MSC_NVRTC(nvrtcVersion)(&major, &minor);
  return fmt::format("{}.{}", major, minor);
}

int Compiler::target_for(int capability) const {
  int count = 0;
  MSC_NVRTC(nvrtcGetNumSupportedArchs)(&count);
  std::vector<int> known(count);
  MSC_NVRTC(nvrtcGetSupportedArchs)(known.data());
  int best = 0;
  for (const int target : known)
    if (target <= capability) best = std::max(best, target);
  return best;
}

std::string Compiler::compile(const std::string& source, int capability) const {
  const int target = target_for(capability);
  const bool is_exact = target == capability;
  const std::string architecture = fmt::format("--gpu-architecture={}_{}", is_exact ? "sm" : "compute", target);
  const char* const options[] = {architecture.c_str(), "--std=c++17", "--fmad=false", "--disable-warnings"};

  nvrtcProgram program = nullptr;
  if (MSC_NVRTC(nvrtcCreateProgram)(&program, source.c_str(), "msc.cu", 0, nullptr, nullptr) != NVRTC_SUCCESS)
    throw std::bad_alloc();
  const auto fetch = [&](auto get_size, auto get_text) {
    std::size_t size = 0;
    get_size(program, &size);
    std::string text(size, '\0');
    get_text(program, text.data());
    return text;
  };
  const bool compiled = MSC_NVRTC(nvrtcCompileProgram)(program, std::size(options), options) == NVRTC_SUCCESS;
  std::string text = !compiled  ? fetch(MSC_NVRTC(nvrtcGetProgramLogSize), MSC_NVRTC(nvrtcGetProgramLog))
                     : is_exact ? fetch(MSC_NVRTC(nvrtcGetCUBINSize), MSC_NVRTC(nvrtcGetCUBIN))
                                : fetch(MSC_NVRTC(nvrtcGetPTXSize), MSC_NVRTC(nvrtcGetPTX));
  MSC_NVRTC(nvrtcDestroyProgram)(&program);
  if (!compiled) bug("NVRTC rejected the emitted code:\n" + text);
  return text;
}

}  // namespace msc::cuda
