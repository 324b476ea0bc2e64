// `msc check-grad`: the comparison with finite differences is the library's `_driver.check_grad`.
#include "driver/failure.h"
#include "driver/ir_file.h"
#include "driver/script.h"

namespace msc::driver {

int execute(const CheckGradCommand& command) {
  const ProgramOptions& program = command.program;
  if (is_ir_file(program.file)) throw usage_error("check-grad needs the Python source", program.file);
  if (program.grad == 0) throw usage_error("--grad: check-grad needs an order of at least 1");
  require_device(command.flags);
  return with_program(program, command.flags, [&](Session&, const py::Value& script) {
    return py::is_true(call_library("_driver.check_grad", "check", {make_request(program, script)})) ? kSuccess
                                                                                                     : kFailed;
  });
}

}  // namespace msc::driver
