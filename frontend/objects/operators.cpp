// Unary, binary and comparison operators.
#include <array>

#include "frontend/objects/dialect.h"
#include "frontend/objects/iterators.h"
#include "frontend/objects/small_numbers.h"

namespace msc::py {
namespace {

struct Operator {
  std::string_view symbol;
  Name forward;
  Name reflected;
  Name in_place = nullptr;
};

const Operator& operator_of(BinaryOp op) {
  static const auto operators = [] {
    const auto row = [](std::string_view symbol, const std::string& stem) {
      return Operator{symbol, intern("__" + stem + "__"), intern("__r" + stem + "__"), intern("__i" + stem + "__")};
    };
    return std::array{row("+", "add"),     row("-", "sub"),       row("*", "mul"), row("@", "matmul"),
                      row("/", "truediv"), row("//", "floordiv"), row("%", "mod"), row("** or pow()", "pow"),
                      row("<<", "lshift"), row(">>", "rshift"),   row("&", "and"), row("^", "xor"),
                      row("|", "or")};
  }();
  return operators[static_cast<std::size_t>(op)];
}

const Operator& operator_of(CompareOp op) {
  static const Operator operators[] = {{"==", "__eq__"_name, "__eq__"_name}, {"!=", "__ne__"_name, "__ne__"_name},
                                       {"<", "__lt__"_name, "__gt__"_name},  {"<=", "__le__"_name, "__ge__"_name},
                                       {">", "__gt__"_name, "__lt__"_name},  {">=", "__ge__"_name, "__le__"_name}};
  return operators[static_cast<std::size_t>(op)];
}

bool is_staged_number(const Value& value) { return value.is_number() || value.is(Kind::Unknown); }

bool are_staged_numbers(const Value& left, const Value& right) {
  return (left.is(Kind::Unknown) && is_staged_number(right)) || (right.is(Kind::Unknown) && left.is_number());
}

bool has_choice(const Value& left, const Value& right) { return left.is(Kind::Choice) || right.is(Kind::Choice); }

template <class Op>
Value split_operands(Value (*apply)(Op, const Value&, const Value&), Op op, const Value& left, const Value& right) {
  if (!left.is(Kind::Choice)) return staging->split(right, [&](const Value& each) { return apply(op, left, each); });
  return staging->split(left, [&](const Value& each) { return apply(op, each, left.identical(right) ? each : right); });
}

// Unbound where the method is missing or gives NotImplemented.
Value attempt(const Value& self, Name name, const Value& other) {
  Value result;
  if (const Value found = class_of(self)->lookup(name); found.is(Kind::Native) && found.as<Native>()->is_method) {
    result = call(found, {self, other});
  } else if (found.is_bound()) {
    result = call_special(self, name, {other});
  }
  return result.is_object() && class_of(result) == types.not_implemented ? Value() : result;
}

Value attempt_both(const Operator& methods, const Value& left, const Value& right, bool right_first) {
  if (right_first) {
    if (Value result = attempt(right, methods.reflected, left); result.is_bound()) return result;
  }
  Value result = attempt(left, methods.forward, right);
  return result.is_bound() || right_first ? result : attempt(right, methods.reflected, left);
}

// Whether the right operand is of a subclass that has its own reflected method.
bool overrides(const Operator& methods, const Class* left, const Class* right) {
  return right != left && right->is_subclass_of(left) &&
         right->lookup_cell(methods.reflected) != left->lookup_cell(methods.reflected);
}

Value dispatch(BinaryOp op, const Value& left, const Value& right, bool in_place) {
  const Operator& methods = operator_of(op);
  if (are_staged_numbers(left, right)) {
    const bool on_bits = op >= BinaryOp::Shl;
    const bool has_real = class_of(left) == types.real || class_of(right) == types.real;
    if (op != BinaryOp::MatMul && !(on_bits && has_real)) return staging->binary(op, left, right);
  }
  Value result = in_place ? attempt(left, methods.in_place, right) : Value();
  if (result.is_bound()) return result;
  result = class_of(left) == class_of(right)
               ? attempt(left, methods.forward, right)
               : attempt_both(methods, left, right, overrides(methods, class_of(left), class_of(right)));
  if (result.is_bound()) return result;
  if (const Value items = ask_dialect(&Dialect::as_sequence, {left}); items.is_bound())
    return dispatch(op, items, right, in_place);
  if (const Value items = ask_dialect(&Dialect::as_sequence, {right}); items.is_bound())
    return dispatch(op, left, items, in_place);
  const std::string_view symbol = in_place && op == BinaryOp::Pow ? "**" : methods.symbol;
  raise("TypeError", "unsupported operand type(s) for {}{}: '{}' and '{}'", symbol, in_place ? "=" : "",
        type_name(left), type_name(right));
}

Value negated_if(bool negate, const Value& condition) { return negate ? logical_not(condition) : condition; }

Value is_same(const Value& left, const Value& right) {
  if (left.identical(right)) return Value::boolean(true);
  if (are_staged_numbers(left, right) && class_of(left) == class_of(right))
    return staging->compare(CompareOp::Eq, left, right);
  if (staging && left.is_object() && right.is_object()) return staging->compare(CompareOp::Is, left, right);
  return Value::boolean(false);
}

// Tuples of ints and strings are the usual keys of dicts and sorts. Unbound if the answer needs other items.
Value compare_simple_tuples(CompareOp op, const Tuple& left, const Tuple& right) {
  const std::vector<Value>&a = left.peek(), &b = right.peek();
  for (std::size_t i = 0; i < a.size() && i < b.size(); ++i) {
    if (a[i].is_int() && b[i].is_int()) {
      if (a[i].as_int() != b[i].as_int()) return Value::boolean(holds(op, a[i].as_int(), b[i].as_int()));
    } else if (class_of(a[i]) == types.str && class_of(b[i]) == types.str) {
      if (const int order = text_of(a[i]).compare(text_of(b[i]))) return Value::boolean(holds(op, order, 0));
    } else {
      return {};
    }
  }
  return Value::boolean(holds(op, a.size(), b.size()));
}

Value contains(const Value& container, const Value& wanted) {
  if (const auto* dict = container.as<Dict>(); dict && !staging && dict->cls() == types.dict) {
    return Value::boolean(dict->find(wanted) != nullptr);
  }
  if (const Value result = call_special(container, "__contains__"_name, {wanted}); result.is_bound())
    return truth(result);
  if (!class_of(container)->lookup_cell("__iter__"_name) && !class_of(container)->lookup_cell("__getitem__"_name)) {
    raise("TypeError", "argument of type '{}' is not iterable", type_name(container));
  }
  const Ref<Iterator> items = iterate(container);
  for (Value item; (item = items->next()).is_bound();) {
    if (equals(item, wanted)) return Value::boolean(true);
  }
  return Value::boolean(false);
}

}  // namespace

Value unary(UnaryOp op, const Value& operand) {
  if (operand.is_float() && op != UnaryOp::Invert)
    return op == UnaryOp::Minus ? Value::real(-operand.as_float()) : operand;
  if ((operand.is_int() || operand.is_bool()) && operand.as_int() != INT64_MIN) {
    if (op == UnaryOp::Invert) return Value::integer(~operand.as_int());
    return Value::integer(op == UnaryOp::Minus ? -operand.as_int() : operand.as_int());
  }
  if (operand.is(Kind::Choice)) return staging->split(operand, [&](const Value& each) { return unary(op, each); });
  if (operand.is(Kind::Unknown) && (op != UnaryOp::Invert || class_of(operand) != types.real))
    return staging->unary(op, operand);
  static const Name methods[] = {"__pos__"_name, "__neg__"_name, "__invert__"_name};
  const auto index = static_cast<std::size_t>(op);
  Value result = call_special(operand, methods[index]);
  if (!result.is_bound()) raise("TypeError", "bad operand type for unary {}: '{}'", "+-~"[index], type_name(operand));
  return result;
}

Value binary(BinaryOp op, const Value& left, const Value& right) {
  if (left.is_number() && right.is_number()) {
    if (op >= BinaryOp::And && left.is_bool() && right.is_bool())
      return Value::boolean(on_integers(op, left.as_int(), right.as_int()).as_bool());
    Value result = left.is_float() || right.is_float() ? on_reals(op, real_of(left), real_of(right))
                                                       : on_integers(op, left.as_int(), right.as_int());
    if (result.is_bound()) return result;
  }
  if (!has_choice(left, right)) return dispatch(op, left, right, false);
  const Value result = staging->binary(op, left, right);
  return result.is_bound() ? result : split_operands(binary, op, left, right);
}

Value binary_in_place(BinaryOp op, const Value& left, const Value& right) {
  if (left.is_number() && right.is_number()) return binary(op, left, right);
  if (!has_choice(left, right)) return dispatch(op, left, right, true);
  Value result = left.is(Kind::Array) ? attempt(left, operator_of(op).in_place, right) : Value();
  if (!result.is_bound()) result = staging->binary(op, left, right);
  return result.is_bound() ? result : split_operands(binary_in_place, op, left, right);
}

Value compare(CompareOp op, const Value& left, const Value& right) {
  if (op <= CompareOp::Ge && left.is_number() && right.is_number()) {
    if (!left.is_float() && !right.is_float()) return Value::boolean(holds(op, left.as_int(), right.as_int()));
    if ((left.is_float() || is_exact_in_double(left.as_int())) &&
        (right.is_float() || is_exact_in_double(right.as_int()))) {
      return Value::boolean(holds(op, real_of(left), real_of(right)));
    }
  }
  if (has_choice(left, right)) {
    const Value result = staging->compare(op, left, right);
    return result.is_bound() ? result : split_operands(compare, op, left, right);
  }
  if (op >= CompareOp::In) return negated_if(op == CompareOp::NotIn, contains(right, left));
  if (op >= CompareOp::Is) return negated_if(op == CompareOp::IsNot, is_same(left, right));
  if (are_staged_numbers(left, right)) return staging->compare(op, left, right);
  if (left.is(Kind::Str) && right.is(Kind::Str) && class_of(left) == types.str && class_of(right) == types.str) {
    return Value::boolean(holds(op, text_of(left).compare(text_of(right)), 0));
  }
  if (!staging && class_of(left) == types.tuple && class_of(right) == types.tuple) {
    if (Value result = compare_simple_tuples(op, *left.as<Tuple>(), *right.as<Tuple>()); result.is_bound())
      return result;
  }
  const Operator& methods = operator_of(op);
  const bool right_first = class_of(left) != class_of(right) && is_instance(right, class_of(left));
  if (Value result = attempt_both(methods, left, right, right_first); result.is_bound()) return result;
  if (op <= CompareOp::Ne) return negated_if(op == CompareOp::Ne, is_same(left, right));
  raise("TypeError", "'{}' not supported between instances of '{}' and '{}'", methods.symbol, type_name(left),
        type_name(right));
}

bool equals(const Value& left, const Value& right) {
  return left.identical(right) || is_true(compare(CompareOp::Eq, left, right));
}

}  // namespace msc::py
