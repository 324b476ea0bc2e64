// nvrtc-check FILE...: compiles each with the real NVRTC, for sm_80 and sm_90. Exits with 77 if there is none.
#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "backend/cuda/run/compiler.h"

int main(int argc, char** argv) {
  constexpr int kNewestMajor = 13, kSkipped = 77;
  try {
    const msc::cuda::Compiler compiler(kNewestMajor);
    for (int i = 1; i < argc; ++i) {
      std::ostringstream source;
      if (!(source << std::ifstream(argv[i]).rdbuf())) throw std::runtime_error(fmt::format("cannot read {}", argv[i]));
      for (const int capability : {80, 90})
        if (!compiler.compile(source.str(), capability).starts_with("\177ELF")) throw std::runtime_error("no cubin");
    }
    return 0;
  } catch (const msc::ir::OpError& error) {
    fmt::print(stderr, "{}\n", error.message);
    return kSkipped;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
