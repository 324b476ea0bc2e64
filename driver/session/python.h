// The evaluator as the commands use it. What is easier in Python is in the library's package `_driver`.
#pragma once

#include <string>
#include <vector>

#include "driver/options.h"
#include "frontend/objects/protocol.h"
#include "middle/ir/ir.h"

namespace msc::driver {

// Starts the evaluator, with every native module.
void start_python(const std::vector<std::string>& argv);

// Starts the engine and the evaluator, runs `body`, and flushes what was printed, however `body` ends.
int with_python(const EngineOptions& engine, const std::vector<std::string>& argv, FunctionRef<int()> body);

// The same for a program's file, which runs first, as `python FILE` would. `body` gets its module, or None for IR.
int with_program(const ProgramOptions& program, const EngineOptions& engine, FunctionRef<int(const py::Value&)> body);

// Writes out what `print` has buffered.
void flush_printed();

py::Value call_library(std::string_view module, std::string_view function, std::initializer_list<py::Value> arguments);

// The options as a `_driver.request.Request`.
py::Value make_request(const ProgramOptions& program, const py::Value& script);

// The IR of a call that `_driver.derivatives` has described.
ir::Module specialize_target(const py::Value& target);

py::Value string_list(const std::vector<std::string>& strings);
py::Value string_or_none(const std::optional<std::string>& text);

// Whether it is `_driver.request.UsageError`.
bool is_usage_error(const py::Exception& exception);

}  // namespace msc::driver
