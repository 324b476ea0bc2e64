// A trace is the IR function that operations on Data are being appended to. There are two kinds:
//
//   staged     The specializer's. Run-time data is only an IR value, and nothing is computed for it.
//   recorded   For the derivative of a function that runs as host code. Every operation executes, and those that depend
//              on a differentiated input are appended too, as on the tape of an eager framework.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "frontend/objects/frame.h"
#include "middle/ops/builder.h"
#include "middle/specialize/trace/array.h"
#include "middle/specialize/trace/dialect.h"

namespace msc::specialize {
class HostFunction;
class TransformScope;
}  // namespace msc::specialize

namespace msc::tracing {

class Trace {
 public:
  enum class Mode : std::uint8_t { Staged, Recorded };

  explicit Trace(Mode mode);  // Becomes the current trace while it lives.
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;
  ~Trace();

  // Null in host code, which includes the imports that run during a specialization.
  static Trace* current() { return py::staging || (innermost && innermost->is_recorded()) ? innermost : nullptr; }
  bool is_recorded() const { return recording_ != 0; }

  // Between the evaluator's data and the function's values. Known data becomes a constant.
  ir::ValueId value_of(const Data& data);
  DataRef data_of(ir::ValueId value, bool is_inactive = false);
  // In a recording, every value has a concrete tensor.
  void remember(ir::ValueId value, ir::Tensor tensor) { evaluated_[value] = std::move(tensor); }
  const ir::Tensor& tensor_of(ir::ValueId value) { return *evaluated(value, 0); }
  bool has_recorded(const Data& data) const { return is_recorded() && data.recording_ == recording_; }

  static ir::ValueId id_of(const Data& unknown) { return unknown.value_; }
  static ir::ValueId extent_of(const Data& unknown, std::size_t axis) { return unknown.extents_[axis]; }
  static bool is_inactive(const Data& data) { return data.is_known() ? data.recording_ == 0 : data.is_inactive_; }
  // Moves the tensor out of data that nothing else refers to, so that it can be updated in place.
  static ir::Tensor consume(Data& known) { return known.is_shared() ? known.tensor_ : std::move(known.tensor_); }

  DataRef apply(ir::Opcode code, std::span<DataRef> operands, const ir::Attributes& attributes);

  // The value of data that depends on no input, though it was left to run time. Null for other data.
  const ir::Tensor* try_evaluate(const Data& unknown);

  // Gives the operations appended next the user's current line and its callers.
  void locate();
  void add_callee(const ir::Function& callee);  // Unless its name is there.

  ir::Function function;
  ir::Builder builder{function};
  // What its Calls and HostCalls name, if they came from another trace or from a file.
  std::deque<ir::Function> callees;
  std::vector<std::shared_ptr<specialize::HostFunction>> host_functions;

  // Where in the program the evaluator is.
  int handlers = 0;                                 // The `try` and `with` blocks that could catch an exception now.
  specialize::TransformScope* transform = nullptr;  // The innermost transformation whose function is running.
  int rule_depth = 0;                               // The custom derivatives that are running.
  bool folds_everything = false;                    // See FoldEverything.

  // Copies are cheaper to join than views, so a copy stands in for a view until the program could tell them apart.
  // Then the specializer starts again with exact views.
  bool has_exact_views = false;
  std::function<void(Array& copy, Array& base)> on_copied_view;
  std::function<void()> require_exact_views;    // Returns only if they are exact already.
  std::function<bool(const py::Value&)> guess;  // See guess().

  std::function<void(ir::ValueId)> on_recorded_read;  // The host is looking at recorded data.

 private:
  DataRef record(ir::Opcode code, std::span<DataRef> operands, const ir::Attributes& attributes);
  const ir::Location* location_of(const py::Frame* frame);
  const ir::Tensor* evaluated(ir::ValueId value, int depth);

  static inline Trace* innermost = nullptr;

  Trace* outer_;
  const py::Frame* host_frame_ = py::interpreter.frame;
  std::uint32_t recording_ = 0;
  std::map<std::pair<const syntax::Node*, const ir::Location*>, const ir::Location*> locations_;
  std::unordered_map<ir::ValueId, ir::Tensor> evaluated_;
};

// Lets a specialization go on as if `condition`, a Python bool, held. Where it does not, the call is run again with
// fewer speculations, and at last as host code. No handler sees that; IR that runs on its own raises `exception`.
void assume(const py::Value& condition, std::string_view exception, std::string_view reason);

// Decides a condition on which a dtype depends, and which usually holds. At first it is assumed. After a misprediction,
// the native that asks is run again under each answer, so it must have changed nothing yet.
inline bool guess(const py::Value& condition) {
  return condition.is_symbolic() ? Trace::current()->guess(condition) : condition.as_bool();
}

// Whether operations may be differentiated or compiled, so that a native must go through apply() and
// not compute on tensor() directly.
inline bool is_tracing() { return Trace::current() != nullptr; }

// While specializing, apply() leaves a large result to run time even if its operands are known. Operations on constant
// arrays run under this instead, since the program may go on to need their values.
class FoldEverything {
 public:
  FoldEverything() {
    if (py::staging) folding_.emplace(Trace::current()->folds_everything, true);
  }

 private:
  std::optional<ScopedValue<bool>> folding_;
};

// Runs a primitive on concrete tensors, as a compiled kernel if that pays. It may move from `operands`.
ir::Tensor evaluate_now(ir::Opcode code, std::span<ir::Tensor> operands, const ir::Attributes& attributes);

}  // namespace msc::tracing
