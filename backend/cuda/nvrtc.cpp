#include "backend/cuda/nvrtc.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "support/bug.h"

namespace msc::cuda {

std::string Compiler::version() const {
  int major = 0, minor = 0;
  nvrtc_.nvrtcVersion(&major, &minor);
  return fmt::format("{}.{}", major, minor);
}

int Compiler::target_for(int capability) const {
  int count = 0;
  nvrtc_.nvrtcGetNumSupportedArchs(&count);
  std::vector<int> known(count);
  nvrtc_.nvrtcGetSupportedArchs(known.data());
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

  api::Source program = nullptr;
  if (nvrtc_.nvrtcCreateProgram(&program, source.c_str(), "msc.cu", 0, nullptr, nullptr) != api::kSuccess)
    throw std::bad_alloc();
  const auto fetch = [&](auto get_size, auto get_text) {
    std::size_t size = 0;
    get_size(program, &size);
    std::string text(size, '\0');
    get_text(program, text.data());
    return text;
  };
  const bool compiled = nvrtc_.nvrtcCompileProgram(program, std::size(options), options) == api::kSuccess;
  std::string text = !compiled  ? fetch(nvrtc_.nvrtcGetProgramLogSize, nvrtc_.nvrtcGetProgramLog)
                     : is_exact ? fetch(nvrtc_.nvrtcGetCUBINSize, nvrtc_.nvrtcGetCUBIN)
                                : fetch(nvrtc_.nvrtcGetPTXSize, nvrtc_.nvrtcGetPTX);
  nvrtc_.nvrtcDestroyProgram(&program);
  if (!compiled) bug("NVRTC rejected the emitted code:\n" + text);
  return text;
}

}  // namespace msc::cuda
