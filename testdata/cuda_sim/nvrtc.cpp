// NVRTC's calls. They build the source for the host, with the script that compile.in becomes.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "testdata/cuda_sim/sim.h"

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier,
// readability-inconsistent-declaration-parameter-name)
struct _nvrtcProgram {
  std::string text;
  std::string log;
  std::string image;
};

namespace msc::cuda::sim {

using namespace api;

namespace {

constexpr Result kCompilationFailed = 6;

std::string read(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

Result give(auto value, auto* target) {
  *target = value;
  return kSuccess;
}

Result give_text(const std::string& text, char* target) {
  std::ranges::copy(text, target);
  return kSuccess;
}

}  // namespace

extern "C" {
MSC_NVRTC_CALLS(MSC_DECLARE)

Result nvrtcVersion(int* major, int* minor) { return give(13, major) | give(0, minor); }
Result nvrtcGetNumSupportedArchs(int* count) { return give(1, count); }
Result nvrtcGetSupportedArchs(int* capabilities) { return give(90, capabilities); }

Result nvrtcCreateProgram(Source* source, const char* text, const char*, int, const char* const*, const char* const*) {
  return give(new _nvrtcProgram{text}, source);
}

Result nvrtcDestroyProgram(Source* source) {
  delete *source;
  return give(nullptr, source);
}

Result nvrtcCompileProgram(Source source, int, const char* const*) {
  std::string folder = "/tmp/cuda-sim-XXXXXX";
  if (!mkdtemp(folder.data())) return kCompilationFailed;
  std::ofstream(folder + "/msc.cu") << source->text;
  const int status = std::system(("cd " + folder + " && '" MSC_SIM_COMPILE "' msc.cu msc.so > log 2>&1").c_str());
  source->log = read(folder + "/log");
  const std::string library = read(folder + "/msc.so");
  const std::size_t size = library.size();
  source->image = std::string(reinterpret_cast<const char*>(&size), sizeof size) + library;
  std::filesystem::remove_all(folder);
  return status == 0 ? kSuccess : kCompilationFailed;
}

Result nvrtcGetProgramLogSize(Source source, std::size_t* size) { return give(source->log.size(), size); }
Result nvrtcGetProgramLog(Source source, char* log) { return give_text(source->log, log); }
Result nvrtcGetCUBINSize(Source source, std::size_t* size) { return give(source->image.size(), size); }
Result nvrtcGetCUBIN(Source source, char* cubin) { return give_text(source->image, cubin); }
Result nvrtcGetPTXSize(Source, std::size_t*) { return kInvalidValue; }
Result nvrtcGetPTX(Source, char*) { return kInvalidValue; }
}

}  // namespace msc::cuda::sim
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier,
// readability-inconsistent-declaration-parameter-name)
