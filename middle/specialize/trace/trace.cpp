#include "middle/specialize/trace/trace.h"

#include "middle/ir/walk.h"
#include "middle/ops/eager.h"
#include "middle/ops/primitive.h"
#include "middle/specialize/trace/environment.h"

namespace msc::tracing {

Trace::Trace(Mode mode) : outer_(std::exchange(innermost, this)) {
  static std::uint32_t recordings = 0;
  if (mode == Mode::Recorded) recording_ = ++recordings;
}

Trace::~Trace() { innermost = outer_; }

ir::ValueId Trace::value_of(const Data& data) {
  if (data.is_known()) return has_recorded(data) ? data.value_ : builder.constant(data.tensor_);
  // The builder forgets extents when a region closes, and the data does not.
  for (std::size_t axis = 0; axis < data.extents_.size(); ++axis)
    if (data.type_->shape[axis] == ir::kSymbolic) builder.assume_dim(data.value_, axis, data.extents_[axis]);
  return data.value_;
}

DataRef Trace::data_of(ir::ValueId value, bool is_inactive) {
  const ir::ValueInfo& info = function[value];
  if (info.constant) return tracing::data_of(info.constant);
  if (is_recorded()) {
    DataRef data = tracing::data_of(tensor_of(value));
    data->value_ = value;
    data->recording_ = recording_;
    return data;
  }
  DataRef data = py::make<Data>(value, info.type);
  data->is_inactive_ = is_inactive || info.type->dtype == ir::DType::Bool;
  if (!info.type->is_static()) data->extents_ = builder.dims(value);
  return data;
}

DataRef Trace::apply(ir::Opcode code, std::span<DataRef> operands, const ir::Attributes& attributes) {
  if (is_recorded()) return record(code, operands, attributes);
  locate();
  ir::Values values;
  values.reserve(operands.size());
  bool inactive = true;
  for (const DataRef& operand : operands) {
    values.push_back(value_of(*operand));
    inactive = inactive && is_inactive(*operand);
  }
  return data_of(builder.apply(code, values, attributes), inactive || ir::primitive(code).is(ir::kNoTangent));
}

DataRef Trace::record(ir::Opcode code, std::span<DataRef> operands, const ir::Attributes& attributes) {
  std::vector<ir::Tensor> tensors;
  for (const DataRef& operand : operands) tensors.push_back(operand->tensor_);
  ir::Tensor result = evaluate_now(code, tensors, attributes);
  if (ir::primitive(code).is(ir::kNoTangent) && !on_recorded_read) return tracing::data_of(std::move(result));
  locate();
  ir::Values values;
  for (const DataRef& operand : operands) values.push_back(value_of(*operand));
  const ir::ValueId value = builder.apply(code, values, attributes);
  remember(value, std::move(result));
  return data_of(value);
}

const ir::Tensor* Trace::try_evaluate(const Data& unknown) { return evaluated(unknown.value_, 0); }

const ir::Tensor* Trace::evaluated(ir::ValueId value, int depth) {
  constexpr int kDeepest = 2000;
  if (function[value].constant) return &function[value].constant;
  if (const auto found = evaluated_.find(value); found != evaluated_.end()) return &found->second;
  const ir::Op* op = ir::producer(function, value);
  if (!op || !ir::primitive(op->code).is_tensor_primitive() || depth > kDeepest) return nullptr;
  if (op->code == ir::Opcode::Retie) return nullptr;  // As a constant it would lose its derivative.
  std::vector<ir::Tensor> operands;
  for (const ir::ValueId operand : op->operands) {
    const ir::Tensor* tensor = evaluated(operand, depth + 1);
    if (!tensor) return nullptr;
    operands.push_back(*tensor);
  }
  try {
    return &(evaluated_[value] = evaluate_now(op->code, operands, op->attributes));
  } catch (const ir::OpError& error) {
    raise(error);
  }
}

void Trace::locate() { builder.set_location(location_of(py::interpreter.frame)); }

void Trace::add_callee(const ir::Function& callee) {
  if (std::ranges::find(callees, callee.name, &ir::Function::name) == callees.end()) callees.push_back(callee);
}

const ir::Location* Trace::location_of(const py::Frame* frame) {
  constexpr std::size_t kLongestChain = 32;
  const py::Frame* chain[kLongestChain];
  std::size_t count = 0;
  for (; frame && frame != host_frame_ && count < kLongestChain; frame = frame->caller)
    if (!frame->code->source->is_library) chain[count++] = frame;

  const ir::Location* location = nullptr;
  while (count > 0) {
    const py::Frame& caller = *chain[--count];
    const ir::Location*& known = locations_[{caller.at, location}];
    if (!known) {
      py::Site site = caller.place().site();
      known = ir::Location::intern(
          {std::move(site.file), std::move(site.function), site.line, site.column, site.length, location});
    }
    location = known;
  }
  return location;
}

void assume(const py::Value& condition, std::string_view exception, std::string_view reason) {
  if (!condition.is_symbolic()) {
    if (!condition.as_bool()) py::escape(std::string(reason));
    return;
  }
  Trace& trace = *Trace::current();
  trace.locate();
  trace.builder.append(
      ir::Opcode::Check, {trace.value_of(*from_number(condition, ir::DType::Bool))}, {},
      {.name = std::string(exception), .text = std::string(reason), .purpose = ir::Purpose::Assumption});
}

ir::Tensor evaluate_now(ir::Opcode code, std::span<ir::Tensor> operands, const ir::Attributes& attributes) {
  ir::EagerKernels* const kernels = environment->eager;
  return kernels ? kernels->evaluate(code, operands, attributes) : ir::evaluate(code, operands, attributes);
}

}  // namespace msc::tracing
