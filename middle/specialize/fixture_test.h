// What the specializer's unit tests share: an interpreter without the library, and an attempt that is under way.
#pragma once

#include <doctest/doctest.h>

#include "frontend/builtins/builtins.h"
#include "frontend/objects/interpreter.h"
#include "middle/specialize/specializer.h"
#include "middle/specialize/trace/environment.h"
#include "middle/specialize/values/lists.h"

namespace msc::specialize {

// Runs the source as a new module of host code.
class Script {
 public:
  explicit Script(std::string source) {
    [[maybe_unused]] static const bool started = [] {
      py::initialize();
      builtins::install();
      define_run_time_list();
      tracing::environment = new tracing::Environment;
      return true;
    }();
    module_ = py::run_source("test.py", std::move(source), "__main__");
  }

  Value operator[](std::string_view name) const { return module_->get(py::intern(name)); }

  // The packed call of one of its functions.
  Value call(std::string_view function, const std::vector<Value>& arguments = {}) const {
    return pack_call((*this)[function], {arguments.data(), arguments.size()});
  }

 private:
  Ref<py::Module> module_;
};

// While it lives the heap is journaled, and every object of the script belongs to the caller.
struct Attempt {
  explicit Attempt(std::string source) : script(std::move(source)) {}

  Script script;
  Policy policy;
  Specializer specializer{py::make_tuple({Value::none(), py::make_tuple({})}), policy, {}};
  Journal& journal = specializer.journal;
};

inline Value zero_array(DType dtype, ir::Extents shape) {
  return py::make<Array>(tracing::array_class(), tracing::data_of(ir::Tensor::zeros(dtype, shape)));
}

}  // namespace msc::specialize
