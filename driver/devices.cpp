// `msc devices`: what programs can run on, and why not.
#include <fmt/core.h>

#include "backend/cuda/cuda.h"
#include "driver/failure.h"
#include "driver/files.h"
#include "driver/options.h"
#include "support/isa.h"
#include "support/threads.h"

namespace msc::driver {

int execute(const DevicesCommand&) {
  constexpr const char* kIsaNames[] = {"SSE2", "AVX2", "AVX-512"};
  const std::optional<std::string> reason = cuda::why_unavailable();
  write_stdout(fmt::format("cpu: {}, {} threads\ncuda: {}\n", kIsaNames[static_cast<int>(host_isa())], thread_count(),
                           reason ? "not available: " + *reason : cuda::describe_device()));
  return kSuccess;
}

}  // namespace msc::driver
