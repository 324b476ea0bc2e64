// TEMPORARY: declarations from layers that do not exist yet.
#pragma once
#include "frontend/python/classes.h"
#include "middle/ir/ir.h"
namespace msc::arrays {
void define_natives(py::Module& module);
}
namespace msc::cuda {
std::string emit_text(const ir::Module& module);
}
namespace msc::driver {
py::Value run_saved(const ir::Module& module, const py::Args& args);
}
