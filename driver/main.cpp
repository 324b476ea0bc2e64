#include "driver/failure.h"
#include "driver/options.h"
#include "driver/process.h"

int main(int argc, char** argv) {
  using namespace msc::driver;
  run_process([&] {
    try {
      return std::visit([](const auto& command) { return execute(command); },
                        read_command_line({argv + 1, argv + argc}));
    } catch (...) {
      return report_current_exception();
    }
  });
}
