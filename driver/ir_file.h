// A file of IR, as JSON or as text, as a program.
#pragma once

#include <string>

#include "driver/options.h"
#include "frontend/objects/value.h"
#include "middle/ir/executor.h"
#include "middle/serialize/json.h"

namespace msc::driver {

inline bool is_ir_file(const std::string& path) { return path.ends_with(".json") || path.ends_with(".ir"); }

// Throws for a damaged file, and for options that need the source.
ir::StagedModule load_ir(const ProgramOptions& program);

// Calls the entry on the request's arguments, and gives the result as `_driver.report` takes it.
py::Value evaluate_ir(ir::Executor& executor, const ir::Module& module, const py::Value& request);

}  // namespace msc::driver
