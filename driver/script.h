// How the commands run a user's script in a session. What is easier in Python is in the package `_driver`.
#pragma once

#include <string>
#include <vector>

#include "driver/options.h"
#include "driver/session/session.h"
#include "frontend/objects/protocol.h"

namespace msc::driver {

// Refuses --device cuda where nothing can run on it.
void require_device(const SessionFlags& flags);

// Refuses --wrt with nothing to differentiate, and matrices of saved IR.
void check_derivative_options(const ProgramOptions& program);

// Starts a session and runs `body`. However that ends, it finishes the session, reports any error, and gives the exit
// status.
int with_session(const SessionFlags& flags, const std::vector<std::string>& argv, FunctionRef<int(Session&)> body);

// Runs a script in a session, as `python FILE` would.
int run_program(const ProgramOptions& program, const SessionFlags& flags);

// The same, and then `body`, which may call the script's entry. It gets the module, or None if the file is IR.
int with_program(const ProgramOptions& program, const SessionFlags& flags,
                 FunctionRef<int(Session&, const py::Value&)> body);

// Writes out what `print` has buffered.
void flush_printed();

py::Value call_library(std::string_view module, std::string_view function, std::initializer_list<py::Value> arguments);

// The options as a `_driver.request.Request`.
py::Value make_request(const ProgramOptions& program, const py::Value& script);

// The IR of a call that `_driver.standalone` has described.
ir::Module specialize_target(const py::Value& target);

py::Value string_list(const std::vector<std::string>& strings);
py::Value string_or_none(const std::optional<std::string>& text);

// Whether it is `_driver.request.UsageError`.
bool is_usage_error(const py::Exception& exception);

}  // namespace msc::driver
