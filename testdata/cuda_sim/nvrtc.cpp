// NVRTC's calls. They build the source for the host, with the script that compile.in becomes.
#include <nvrtc.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

struct _nvrtcProgram {
  std::string text;
  std::string log;
  std::string image;
};

namespace msc::cuda::sim {

namespace {

std::string read(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

nvrtcResult give(auto value, auto* target) {
  *target = value;
  return NVRTC_SUCCESS;
}

nvrtcResult give_text(const std::string& text, char* target) {
  std::ranges::copy(text, target);
  return NVRTC_SUCCESS;
}

}  // namespace

}  // namespace msc::cuda::sim

using namespace msc::cuda::sim;

extern "C" {

nvrtcResult nvrtcVersion(int* major, int* minor) {
  *major = 13;
  return give(0, minor);
}
nvrtcResult nvrtcGetNumSupportedArchs(int* count) { return give(1, count); }
nvrtcResult nvrtcGetSupportedArchs(int* capabilities) { return give(90, capabilities); }

nvrtcResult nvrtcCreateProgram(nvrtcProgram* source, const char* text, const char*, int, const char* const*,
                               const char* const*) {
  return give(new _nvrtcProgram{text}, source);
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* source) {
  delete *source;
  return give(nullptr, source);
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram source, int, const char* const*) {
  std::string folder = "/tmp/cuda-sim-XXXXXX";
  if (!mkdtemp(folder.data())) return NVRTC_ERROR_COMPILATION;
  std::ofstream(folder + "/msc.cu") << source->text;
  const int status = std::system(("cd " + folder + " && '" MSC_SIM_COMPILE "' msc.cu msc.so > log 2>&1").c_str());
  source->log = read(folder + "/log");
  const std::string library = read(folder + "/msc.so");
  const std::size_t size = library.size();
  source->image = std::string(reinterpret_cast<const char*>(&size), sizeof size) + library;
  std::filesystem::remove_all(folder);
  return status == 0 ? NVRTC_SUCCESS : NVRTC_ERROR_COMPILATION;
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram source, std::size_t* size) { return give(source->log.size(), size); }
nvrtcResult nvrtcGetProgramLog(nvrtcProgram source, char* log) { return give_text(source->log, log); }
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram source, std::size_t* size) { return give(source->image.size(), size); }
nvrtcResult nvrtcGetCUBIN(nvrtcProgram source, char* cubin) { return give_text(source->image, cubin); }
nvrtcResult nvrtcGetPTXSize(nvrtcProgram, std::size_t*) { return NVRTC_ERROR_INVALID_INPUT; }
nvrtcResult nvrtcGetPTX(nvrtcProgram, char*) { return NVRTC_ERROR_INVALID_INPUT; }
}
