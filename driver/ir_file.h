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

// A `_driver.saved_ir.SavedProgram`: a Python callable from tensors to tensors.
py::Value make_saved_program(ir::Executor& executor, ir::Module module);

}  // namespace msc::driver
