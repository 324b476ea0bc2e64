// What the specializer and the library's natives are given by the session, which owns it: executors, settings, and the
// parts of the array library that are written in Python.
#pragma once

#include <functional>
#include <string>

#include "frontend/objects/classes.h"
#include "middle/ir/executor.h"

namespace msc::ir {
class EagerKernels;
struct DeviceCollectives;
}  // namespace msc::ir

namespace msc::tracing {

// These are functions because each may import a module, which a program that does not need it should not pay for.
struct ArrayLibrary {
  // For an array that has no other to take its class from.
  py::Class* (*tensor_class)();
  py::Class* (*numpy_class)();
  // (primitive's name, *operands, *attributes): computes a primitive of complex arrays from their parts.
  py::Value (*complex_formula)(const py::Args& args);
  // (function's name, result, *operands): an array with the derivative of that function of Python floats.
  py::Value (*float_formula)(const py::Args& args);
};

struct Environment {
  ArrayLibrary library{};
  ir::Executor* executor = nullptr;   // Compiles specializations.
  ir::Executor* reference = nullptr;  // Runs what is not worth compiling, such as the derivative of a recording.
  ir::EagerKernels* eager = nullptr;  // Compiles large operations of host code. Null leaves them to the primitives.
  const ir::DeviceCollectives* collectives = nullptr;  // For tensors that every rank of a job has on a device.

  bool strict = false;                           // It is an error if a function in a dialect cannot be compiled.
  bool checks_nan = false;                       // Compiled code raises FloatingPointError where host code would not.
  std::function<void(const std::string&)> note;  // Shows one line to the user.

  // The specializer adds to these.
  int compilations = 0;
  double specialize_seconds = 0;
};

// That of the session which is running.
inline Environment* environment = nullptr;

}  // namespace msc::tracing
