// `msc golden`: the runner is `_driver.golden`.
#include "driver/failure.h"
#include "driver/script.h"

namespace msc::driver {

int execute(const GoldenCommand& command) {
  return with_session({}, {"msc"}, [&](Session& /*session*/) {
    const py::Value update = py::Value::boolean(command.update);
    return py::is_true(call_library("_driver.golden", "run", {string_list(command.paths), update})) ? kSuccess
                                                                                                    : kFailed;
  });
}

}  // namespace msc::driver
