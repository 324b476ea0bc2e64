#include "middle/specialize/values/mixed.h"

#include <cmath>

#include "middle/specialize/trace/environment.h"
#include "support/exact_double.h"

namespace msc::specialize {
namespace {

py::Class* ndarray_class() { return tracing::environment->library.numpy_class(); }

Array* as_ndarray(const Value& value) {
  auto* array = value.as<Array>();
  return array && is_numpy_class(array->cls()) && array->cls()->is_subclass_of(ndarray_class()) ? array : nullptr;
}

std::span<const Value> alternatives_of(const Value& value) {
  const auto* choice = value.as<Choice>();
  return choice ? std::span(choice->alternatives) : std::span(&value, 1);
}

bool is_double(const Value& value) { return scalar_dtype(value) == DType::F64; }
bool is_numpy(const Value& value) { return value.is(Kind::Array); }
bool is_small_int(const Value& value) { return value.is_int() && is_exact_in_double(value.as_int()); }
bool always(const Value& value, bool (*test)(const Value&)) {
  return std::ranges::all_of(alternatives_of(value), test);
}

Value either(const Value& a, const Value& b) {
  if (a.is_bool() || b.is_bool()) return (a.is_bool() ? a.as_bool() : !b.as_bool()) ? a : b;
  return py::binary(BinaryOp::Or, a, b);
}

Value both(const Value& a, const Value& b) {
  if (a.is_bool() || b.is_bool()) return (a.is_bool() ? a.as_bool() : !b.as_bool()) ? b : a;
  return py::binary(BinaryOp::And, a, b);
}

Value picks(const Choice& choice, const Value& alternative) {
  const Value tag = to_number(Trace::current()->data_of(choice.tag, /*is_inactive=*/true));
  return py::compare(CompareOp::Eq, tag, Value::integer(&alternative - choice.alternatives.data()));
}

// Whether the alternative that is picked passes the test, as a Python bool.
Value passes(const Value& value, FunctionRef<bool(const Value&)> test) {
  if (std::ranges::all_of(alternatives_of(value), test)) return Value::boolean(true);
  Value holds = Value::boolean(false);
  for (const Value& each : alternatives_of(value))
    if (test(each)) holds = either(holds, picks(*value.as<Choice>(), each));
  return holds;
}

// Beside a NumPy array, a mixed scalar is as good as a Python float if promotion makes a float64 of it anyway.
Value beside(const Value& mixed, const Value& other) {
  Array* array = as_ndarray(other);
  if (!array || !is_real_scalar(mixed)) return {};
  const bool is_float = always(mixed, is_double) || ir::part_dtype(array->dtype()) == DType::F64;
  return is_float ? to_number(scalar_value(mixed, DType::F64)) : Value();
}

template <class Op>
Value with_array(Value (*apply)(Op, const Value&, const Value&), Op op, const Value& left, const Value& right) {
  if (const Value number = beside(left, right); number.is_bound()) return apply(op, number, right);
  const Value number = beside(right, left);
  return number.is_bound() ? apply(op, left, number) : Value();
}

// One type that a result may have, under a condition that holds unless an earlier one does.
struct Outcome {
  Value condition;
  Value value;
};

Value choice_of(std::vector<Outcome> outcomes, const DataRef& common) {
  std::erase_if(outcomes, [](const Outcome& each) { return each.condition.identical(Value::boolean(false)); });
  if (outcomes.size() == 1) return outcomes[0].value;
  std::vector<Value> alternatives;
  for (const Outcome& each : outcomes) alternatives.push_back(each.value);
  DataRef tag = from_index(Value::integer(std::ssize(outcomes) - 1));
  for (std::int64_t i = std::ssize(outcomes) - 2; i >= 0; --i) {
    tag = tracing::apply(Opcode::Select,
                         {from_number(outcomes[i].condition, DType::Bool), from_index(Value::integer(i)), tag});
  }
  return py::make<Choice>(Trace::current()->value_of(*tag), std::move(alternatives), common);
}

Value as_array(const DataRef& data) { return py::make<Array>(ndarray_class(), data); }
Value numpy_scalar(const DataRef& data) { return py::unary(py::UnaryOp::Plus, as_array(data)); }

// Two operands whose every alternative is a real scalar.
struct Operands {
  Value has_numpy() const { return either(passes(left, &is_numpy), passes(right, &is_numpy)); }

  // Whether both are Python's numbers, and each a float or not as given.
  Value are_python(bool left_is_float, bool right_is_float) const {
    const auto is_python = [](const Value& operand, bool is_float) {
      return passes(operand, [&](const Value& each) { return !is_numpy(each) && is_double(each) == is_float; });
    };
    return both(is_python(left, left_is_float), is_python(right, right_is_float));
  }
  Value are_python_ints() const { return are_python(false, false); }
  Value has_python_float() const {
    return either(are_python(true, true), either(are_python(true, false), are_python(false, true)));
  }

  const Value& left;
  const Value& right;
};

std::optional<Opcode> primitive_of(BinaryOp op) {
  switch (op) {
    case BinaryOp::Add: return Opcode::Add;
    case BinaryOp::Sub: return Opcode::Sub;
    case BinaryOp::Mul: return Opcode::Mul;
    case BinaryOp::Div: return Opcode::Div;
    case BinaryOp::FloorDiv: return Opcode::FloorDiv;
    case BinaryOp::Mod: return Opcode::Mod;
    case BinaryOp::Pow: return Opcode::Pow;
    default: return std::nullopt;
  }
}

// What Python gives for two known ints, provided that their floats give the very same value.
Value whole_result(BinaryOp op, const Value& a, const Value& b) {
  if (!is_small_int(a) || !is_small_int(b)) return {};
  const Value real =
      to_number(tracing::apply(*primitive_of(op), {from_number(a, DType::F64), from_number(b, DType::F64)}));
  if (!(std::abs(real.as_float()) < kExactInDouble)) return {};
  Value exact = py::binary(op, a, b);
  return Value::real(py::to_float(exact)).identical(real) ? exact : Value();
}

// The operation's value is there already, so only what it checks is appended. False if it may not be that value, as
// when Python's power is complex.
bool check_if(const Value& condition, BinaryOp op, FunctionRef<Value(bool)> operand) {
  bool is_real = true;
  py::choose(condition, [&](bool holds) {
    if (holds) is_real = is_real_scalar(py::binary(op, operand(false), operand(true)));
    return Value::none();
  });
  return is_real;
}

}  // namespace

bool is_numpy_scalar_class(py::Class* cls) {
  return cls && is_numpy_class(cls) && !cls->is_subclass_of(ndarray_class());
}

std::optional<DType> scalar_dtype(const Value& value) {
  if (is_scalar(value)) return number_dtype(value);
  auto* array = value.as<Array>();
  if (!array || !is_numpy_scalar_class(array->cls()) || ir::is_complex(array->dtype())) return {};
  return array->dtype();
}

bool is_real_scalar(const Value& value) {
  return always(value, [](const Value& each) { return scalar_dtype(each).has_value(); });
}

Value scalar_like(const Value& model, const DataRef& data) {
  if (!is_scalar(model)) return py::make<Array>(model.object()->cls(), data);
  return data->is_known() ? to_number(data) : py::make<Unknown>(data);
}

DataRef ready_scalar_value(const Value& value, DType dtype) {
  DataRef data;
  if (const auto* choice = value.as<Choice>()) {
    data = choice->common;
  } else if (const std::optional<DType> own = scalar_dtype(value)) {
    data = is_scalar(value) ? from_number(value, *own) : value.as<Array>()->read();
  }
  return data && (data->dtype() == dtype || data->is_known()) ? cast(data, dtype) : DataRef();
}

DataRef scalar_value(const Value& value, DType dtype) {
  const auto* choice = value.as<Choice>();
  if (is_scalar(value)) return from_number(value, dtype);
  if (!choice) {
    const std::optional<DType> own = scalar_dtype(value);
    return own ? cast(ready_scalar_value(value, *own), dtype) : DataRef();
  }
  if (choice->common) return cast(choice->common, dtype);
  DataRef picked;
  for (const Value& each : choice->alternatives) {
    const DataRef own = scalar_value(each, dtype);
    if (own)
      picked =
          picked ? tracing::apply(Opcode::Select, {from_number(picks(*choice, each), DType::Bool), own, picked}) : own;
  }
  return picked;
}

DataRef try_stack_floats(std::span<const Value> items) {
  if (!std::ranges::all_of(items, is_real_scalar) ||
      std::ranges::none_of(items, [](const Value& item) { return always(item, is_double); }))
    return {};
  std::vector<DataRef> values;
  for (const Value& item : items) values.push_back(scalar_value(item, DType::F64));
  return stack_tensors(values);
}

Value mixed_binary(BinaryOp op, const Value& left, const Value& right) {
  if (!primitive_of(op)) return {};
  if (!is_real_scalar(left) || !is_real_scalar(right)) return with_array(py::binary, op, left, right);

  // Each pair with a float64 in it computes in float64. Of the others there may be one, which must do no differently.
  const Value *whole_left = nullptr, *whole_right = nullptr;
  Value whole;
  for (const Value& a : alternatives_of(left)) {
    for (const Value& b : alternatives_of(right)) {
      if (is_double(a) || is_double(b)) continue;
      const bool is_empty_mean =
          op == BinaryOp::Div && a.identical(Value::integer(0)) && *scalar_dtype(b) == DType::I64;
      if (whole_left || (!is_empty_mean && !(whole = whole_result(op, a, b)).is_bound())) return {};
      whole_left = &a;
      whole_right = &b;
    }
  }

  const Operands operands{left, right};
  const DataRef values[] = {scalar_value(left, DType::F64), scalar_value(right, DType::F64)};
  const DataRef result = tracing::apply(*primitive_of(op), {values[0], values[1]});
  const Value has_numpy = operands.has_numpy(), has_float = operands.has_python_float();
  const Value are_ints = operands.are_python_ints();
  check_if(has_numpy, op, [&](bool is_right) { return as_array(values[is_right ? 1 : 0]); });
  if (op != BinaryOp::Add && op != BinaryOp::Sub && op != BinaryOp::Mul) {
    if (!check_if(has_float, op, [&](bool is_right) { return to_number(values[is_right ? 1 : 0]); })) return {};
    check_if(are_ints, op, [&](bool is_right) { return is_right ? *whole_right : *whole_left; });
  }

  const Value never = Value::boolean(false);
  return choice_of({{whole.is_int() ? are_ints : never, whole},
                    {has_numpy, has_numpy.identical(never) ? Value() : numpy_scalar(result)},
                    {whole.is_int() ? has_float : either(has_float, are_ints), to_number(result)}},
                   result);
}

Value mixed_compare(CompareOp op, const Value& left, const Value& right) {
  if (op > CompareOp::Ge) return {};
  if (!is_real_scalar(left) || !is_real_scalar(right)) return with_array(py::compare, op, left, right);
  const auto is_exact = [](const Value& operand) {
    return !operand.is(Kind::Choice) ||
           always(operand, [](const Value& each) { return is_double(each) || is_small_int(each); });
  };
  if (!is_exact(left) || !is_exact(right)) return {};

  const auto number = [](const Value& operand) {
    return is_scalar(operand) ? operand : to_number(scalar_value(operand, DType::F64));
  };
  const Value first = number(left);
  const Value holds = py::compare(op, first, number(right));
  const DataRef result = from_number(holds, DType::Bool);
  const Value has_numpy = Operands{left, right}.has_numpy();
  if (has_numpy.is_bool()) return has_numpy.as_bool() ? numpy_scalar(result) : holds;
  return choice_of({{has_numpy, numpy_scalar(result)}, {Value::boolean(true), holds}}, result);
}

}  // namespace msc::specialize
