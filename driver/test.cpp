// `msc test`: the collector and the runner are the library's `pytest`.
#include "driver/session/engine.h"
#include "driver/session/python.h"

namespace msc::driver {

int execute(const TestCommand& command) {
  require_device(command.engine);
  return with_python(command.engine, {"msc"}, [&] {
    const py::Value status =
        call_library("pytest", "run",
                     {string_list(command.paths.empty() ? std::vector<std::string>{"."} : command.paths),
                      string_or_none(command.keyword), py::Value::boolean(command.verbose),
                      py::Value::boolean(command.exit_first), string_or_none(command.junit_xml)});
    return static_cast<int>(py::to_int(status));
  });
}

}  // namespace msc::driver
