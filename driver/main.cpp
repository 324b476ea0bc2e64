#include <malloc.h>

#include "driver/failure.h"
#include "driver/options.h"
#include "driver/process.h"

int main(int argc, char** argv) {
  using namespace msc::driver;
  // glibc raises these two towards the same values as it sees large blocks. Until then it hands the temporaries of an
  // array expression back to the kernel, and the next one faults every page in again, which costs ten times the work.
  constexpr int kLargestFromHeap = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargestFromHeap);
  mallopt(M_TRIM_THRESHOLD, 2 * kLargestFromHeap);
  run_process([&] {
    try {
      return std::visit([](const auto& command) { return execute(command); },
                        read_command_line({argv + 1, argv + argc}));
    } catch (...) {
      return report_current_exception();
    }
  });
}
