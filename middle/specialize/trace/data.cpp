#include "middle/specialize/trace/data.h"

#include <array>

#include "middle/ops/primitive.h"
#include "middle/specialize/trace/environment.h"
#include "middle/specialize/trace/extents.h"
#include "middle/specialize/trace/trace.h"
#include "middle/specialize/trace/wide_int.h"

namespace msc::tracing {
namespace {

using ir::DType;
using ir::Opcode;
using py::Value;

// Whether a specialization computes this operation now. A large result is cheaper to compute in a kernel than to
// keep, and a broadcast stays an operation so that its readers see a scalar.
bool folds(Opcode code, std::span<const DataRef> operands) {
  constexpr std::int64_t kLargestFolded = 256;
  if (!std::ranges::all_of(operands, &Data::is_known)) return false;
  if (Trace::current()->folds_everything) return true;
  if (code == Opcode::Broadcast || code == Opcode::Iota || code == Opcode::RandomBits) return false;
  return std::ranges::all_of(operands, [](const DataRef& x) { return ir::count_of(x->shape()) <= kLargestFolded; });
}

DataRef evaluate(Opcode code, std::span<DataRef> operands, const ir::Attributes& attributes) {
  const auto run = [&](std::span<ir::Tensor> tensors) {
    for (std::size_t i = 0; i < tensors.size(); ++i) tensors[i] = Trace::consume(*operands[i]);
    return data_of(evaluate_now(code, tensors, attributes));
  };
  if (std::array<ir::Tensor, 3> few; operands.size() <= few.size()) return run({few.data(), operands.size()});
  std::vector<ir::Tensor> many(operands.size());
  return run(many);
}

// The IR only moves and adds complex numbers. The library has the other primitives as formulas over their parts.
DataRef apply_formula(Opcode code, std::span<const DataRef> operands, const ir::Attributes& attributes) {
  std::vector<Value> arguments{py::make_str(std::string(ir::name_of(code)))};
  for (const DataRef& operand : operands) arguments.emplace_back(py::make<Array>(array_class(), operand));
  for (const std::int64_t number : attributes.ints) arguments.push_back(Value::integer(number));
  return environment->library.complex_formula({arguments.data(), arguments.size()}).as<Array>()->read();
}

bool is_inexact(const Data& data) { return ir::is_float(ir::part_dtype(data.dtype())); }

class RecordedFloat final : public py::TrackedFloat {
 public:
  explicit RecordedFloat(DataRef scalar) : data(std::move(scalar)) {}

  double peek() const override { return data->peek().float_at(0); }
  double read() const override { return data->tensor().float_at(0); }

  Value derive(std::string_view function, std::span<const Value> operands, double result) const override {
    const auto is_live = [](const Value& operand) { return in(operand) && is_recorded(*of(operand).data); };
    if (std::ranges::none_of(operands, is_live)) return Value::real(result);
    std::vector<Value> arguments{py::make_str(std::string(function)), Value::real(result)};
    arguments.insert(arguments.end(), operands.begin(), operands.end());
    const Value formula = environment->library.float_formula({arguments.data(), arguments.size()});
    return to_number(apply(Opcode::Retie, {from_number(Value::real(result), DType::F64), formula.as<Array>()->read()}));
  }

  static const RecordedFloat& of(const Value& tracked) { return static_cast<const RecordedFloat&>(*tracked.object()); }

  const DataRef data;
};

// Names the function of the library that the user called, if there is one.
std::string call_in_progress() {
  const py::Frame* outermost = nullptr;
  for (const py::Frame* frame = py::interpreter.frame; frame && frame->code->source->is_library; frame = frame->caller)
    outermost = frame;
  return outermost ? fmt::format("{}()", outermost->code->qualified_name->text()) : "this call";
}

// Appends the format of one of require()'s details, and the operands that it shows.
void add_detail(const Value& detail, std::string& format, ir::Values& operands) {
  if (const auto* tuple = detail.as<py::Tuple>()) {
    format += '(';
    for (const Value& item : tuple->items()) {
      if (&item != tuple->items().data()) format += ", ";
      add_detail(item, format, operands);
    }
    format += tuple->items().size() == 1 ? ",)" : ")";
  } else if (const auto* unknown = detail.as<Unknown>()) {
    format += "{}";
    operands.push_back(Trace::id_of(*unknown->data));
  } else {
    for (const char c : py::str(detail)) format.append(c == '{' || c == '}' ? 2 : 1, c);
  }
}

void append_check(const Value& condition, std::string_view exception, std::string_view message,
                  std::span<const Value> details) {
  Trace& trace = *Trace::current();
  ir::Values operands{trace.value_of(*from_number(condition, DType::Bool))};
  std::string format;
  for (std::size_t i = 0; i < message.size(); ++i) {
    if (!details.empty() && message.substr(i, 2) == "{}") {
      add_detail(details.front(), format, operands);
      details = details.subspan(1);
      ++i;
    } else {
      format.append(message[i] == '{' || message[i] == '}' ? 2 : 1, message[i]);
    }
  }
  trace.locate();
  trace.builder.append(Opcode::Check, std::move(operands), {}, {.name = std::string(exception), .text = format});
}

[[noreturn]] void raise_formatted(std::string_view exception, std::string_view message,
                                  std::initializer_list<Value> details) {
  using py::operator""_name;
  Value text = py::make_str(std::string(message));
  if (details.size() > 0)
    text = py::text_call(py::get_attribute(text, "format"_name), {details.begin(), details.size()});
  py::raise(py::call(py::exception_class(exception), {text}).as<py::Exception>());
}

}  // namespace

const ir::Tensor& Data::tensor() const {
  if (recording_ != 0) require_no_derivative(*this);
  return peek();
}

const ir::Tensor& Data::peek() const {
  if (is_known()) {
    if (Trace* trace = recording_ != 0 ? Trace::current() : nullptr; trace && trace->on_recorded_read)
      trace->on_recorded_read(value_);
    return tensor_;
  }
  const ir::Tensor* constant = py::staging ? Trace::current()->try_evaluate(*this) : nullptr;
  if (!constant) py::escape("it needs a value that is computed at run time");
  return *constant;
}

Unknown::Unknown(DataRef scalar)
    : Object(py::Kind::Unknown, scalar->dtype() == DType::Bool  ? py::types.boolean
                                : scalar->dtype() == DType::I64 ? py::types.integer
                                                                : py::types.real),
      data(std::move(scalar)) {}

DType number_dtype(const Value& number) {
  if (const auto* unknown = number.as<Unknown>()) return unknown->data->dtype();
  return number.is_bool() ? DType::Bool : number.is_int() ? DType::I64 : DType::F64;
}

DataRef apply(Opcode code, std::span<DataRef> operands, const ir::Attributes& attributes) {
  if (ir::is_complex(operands[0]->dtype()) && !ir::takes_complex(code))
    return apply_formula(code, operands, attributes);
  try {
    Trace* trace = Trace::current();
    const auto is_recorded = [&](const DataRef& operand) { return trace->has_recorded(*operand); };
    if (trace && (trace->is_recorded() ? std::ranges::any_of(operands, is_recorded) : !folds(code, operands)))
      return trace->apply(code, operands, attributes);
    return evaluate(code, operands, attributes);
  } catch (ir::OpError& error) {
    error.location = nullptr;  // The running frames say it.
    raise(error);
  }
}

DataRef apply(Opcode code, std::initializer_list<DataRef> operands, const ir::Attributes& attributes) {
  if (std::array<DataRef, 3> few; operands.size() <= few.size()) {
    std::ranges::copy(operands, few.begin());
    return apply(code, std::span(few.data(), operands.size()), attributes);
  }
  std::vector<DataRef> many(operands);
  return apply(code, many, attributes);
}

DataRef from_number(const Value& number, DType dtype) {
  if (number.is_object()) {
    if (const WideInt* wide = WideInt::in(number); wide && dtype == DType::F64) return wide->real;
    return cast(number.is(py::Kind::Unknown) ? number.as<Unknown>()->data : RecordedFloat::of(number).data, dtype);
  }
  return data_of(number.is_float() ? ir::Tensor::of_float(dtype, py::to_float(number))
                                   : ir::Tensor::of_int(dtype, number.as_int()));
}

Value to_number(const DataRef& data) {
  const DType dtype = number_dtype(data->dtype());
  if (data->is_known() && (dtype != DType::F64 || !is_recorded(*data))) {
    const ir::Tensor& tensor = data->peek();
    if (dtype == DType::F64) return Value::real(tensor.float_at(0));
    return dtype == DType::Bool ? Value::boolean(tensor.int_at(0) != 0) : Value::integer(tensor.int_at(0));
  }
  DataRef scalar = dtype == DType::F64 ? data : detach(data);
  if (scalar->rank() > 0) scalar = apply(Opcode::Reshape, {scalar});
  scalar = cast(scalar, dtype);
  if (!scalar->is_known()) return py::make<Unknown>(scalar);
  return is_recorded(*scalar) ? Value(py::make<RecordedFloat>(scalar)) : to_number(scalar);
}

DataRef detach(const DataRef& data) {
  if (data->is_known() ? !is_recorded(*data) : Trace::is_inactive(*data) && !is_inexact(*data)) return data;
  return apply(Opcode::StopGradient, {data});
}

bool is_recorded(const Data& data) {
  const Trace* trace = Trace::current();
  return trace && trace->has_recorded(data);
}

void require_no_derivative(const Data& data) {
  if (!is_inexact(data)) return;
  data.peek();
  if (!is_recorded(data)) return;
  py::raise("NotImplementedError",
            "{} has no derivative, but it is given a value that has one. If that is meant as a constant, pass it "
            "through {}",
            call_in_progress(), in_plain_dialect() ? "msc.stop_gradient" : "ops.stop_gradient, or asnumpy()");
}

Value extent(const DataRef& data, std::size_t axis) {
  const std::int64_t known = data->shape()[axis];
  if (known != ir::kSymbolic) return Value::integer(known);
  return to_number(Trace::current()->data_of(Trace::extent_of(*data, axis), /*is_inactive=*/true));
}

void require(const Value& condition, std::string_view exception, std::string_view message,
             std::initializer_list<Value> details) {
  if (!condition.is_symbolic()) {
    if (!condition.as_bool()) raise_formatted(exception, message, details);
  } else if (Trace::current()->handlers == 0) {
    append_check(condition, exception, message, details);
  } else {
    py::staging->branch(condition, [&](bool holds) {
      if (!holds) raise_formatted(exception, message, details);
      return py::Flow::Next;
    });
  }
}

void raise(const ir::OpError& error) {
  py::Class* cls = py::exception_class(error.type);
  const Value made = error.message.empty() && cls
                         ? py::call(cls)
                         : py::call(cls ? cls : py::exception_class("RuntimeError"), {py::make_str(error.message)});
  const py::Ref<py::Exception> exception = made.as<py::Exception>();
  for (const ir::Location* at = error.location; at; at = at->caller)
    exception->compiled_sites.push_back({at->file, at->function, at->line, at->column, at->length});
  py::raise(exception);
}

}  // namespace msc::tracing
