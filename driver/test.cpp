// `msc test`: the collector and the runner are the library's `pytest`.
#include "driver/script.h"

namespace msc::driver {

int execute(const TestCommand& command) {
  require_device(command.flags);
  return with_session(command.flags, {"msc"}, [&](Session&) {
    const py::Value status =
        call_library("pytest", "run",
                     {string_list(command.paths.empty() ? std::vector<std::string>{"."} : command.paths),
                      string_or_none(command.keyword), py::Value::boolean(command.verbose),
                      py::Value::boolean(command.exit_first), string_or_none(command.junit_xml)});
    return static_cast<int>(py::to_int(status));
  });
}

}  // namespace msc::driver
