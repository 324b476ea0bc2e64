// The IR function that operations on Data append to.
#pragma once

#include <functional>
#include <map>

#include "frontend/objects/frame.h"
#include "middle/ops/builder.h"
#include "middle/specialize/trace/array.h"

namespace msc::tracing {

class Trace {
 public:
  // Staged: run-time data is symbolic. Recorded: every operation also executes, so all data is concrete.
  enum class Mode : std::uint8_t { Staged, Recorded };

  explicit Trace(Mode mode);  // Becomes the current trace while it lives.
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;
  ~Trace();

  // Null in host code, which includes the imports that run during a specialization.
  static Trace* current() { return py::staging || (innermost && innermost->is_recorded()) ? innermost : nullptr; }
  bool is_recorded() const { return recording_ != 0; }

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

  ir::Function function;
  ir::Builder builder{function};
  int handlers = 0;  // The `try` and `with` blocks that could catch an exception raised now.
  std::function<void(Array& copy, Array& base)> on_copied_view;
  // A copy stands for a Tensor's view, or for a view from the host, until the program could tell. Then they all share.
  bool has_exact_views = false;
  std::function<void()> require_exact_views;          // Starts again, unless it has.
  std::function<void(ir::ValueId)> on_recorded_read;  // The host is looking at recorded data.

 private:
  DataRef record(ir::Opcode code, std::span<DataRef> operands, const ir::Attributes& attributes);
  const ir::Location* location_of(const py::Frame* frame);
  const ir::Tensor* evaluated(ir::ValueId value, int depth);

  static inline Trace* innermost = nullptr;

  Trace* outer_;
  const py::Frame* host_frame_ = py::current_frame;
  std::uint32_t recording_ = 0;
  std::map<std::pair<const syntax::Node*, const ir::Location*>, const ir::Location*> locations_;
  std::unordered_map<ir::ValueId, ir::Tensor> evaluated_;
};

// Lets a specialization go on as if `condition`, a Python bool, held. Where it does not, the call is run again with
// fewer speculations, and at last as host code. No handler sees that; IR that runs on its own raises `exception`.
void assume(const py::Value& condition, std::string_view exception, std::string_view reason);

// Sets what in_graph() answers while it lives.
class GraphMode {
 public:
  explicit GraphMode(bool graph) : outer_(std::exchange(is_on, graph)) {}
  GraphMode(const GraphMode&) = delete;
  GraphMode& operator=(const GraphMode&) = delete;
  ~GraphMode() { is_on = outer_; }

  static inline bool is_on = false;

 private:
  bool outer_;
};

}  // namespace msc::tracing
