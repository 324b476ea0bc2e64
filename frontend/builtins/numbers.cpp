#include "frontend/builtins/numbers.h"

#include <cmath>

#include "frontend/builtins/builtins.h"

namespace msc::builtins {
namespace {

constexpr double kTwoTo63 = 0x1p63;

// The operand of a staged operation, which is 64 bits wide.
Value unboxed(const Value& number) {
  if (!number.is_object() || number.is_symbolic()) return number;
  if (is_real(number)) return Value::real(double_of(number));
  const auto small = big_of(number).to_int64();
  if (!small) escape("an integer past 64 bits meets a run-time number");
  return Value::integer(*small);
}

// A float that is less than, equal to or greater than `real` just as the integer is.
double like_integer(const BigInt& integer, double real) {
  if (!std::isfinite(real)) return 0;
  const auto order = integer <=> BigInt::from_double(real);
  return std::is_lt(order) ? -HUGE_VAL : std::is_gt(order) ? HUGE_VAL : std::trunc(real);
}

}  // namespace

bool is_unknown_number(const Value& value) {
  if (!staging || !value.is(Kind::Array)) return value.is(Kind::Unknown);
  const Value kind = class_of(value)->lookup("_number_kind"_name);
  return kind.is_bound() && text_of(kind) != "Complex" && float_of(value).is_symbolic();
}

Value make_int(const BigInt& value) {
  if (const auto small = value.to_int64()) return Value::integer(*small);
  return make<BoxedInt>(value);
}

Value make_unsigned(std::uint64_t value) {
  const auto small = static_cast<std::int64_t>(value);
  return small >= 0 ? Value::integer(small) : make_int(BigInt::from_unsigned(value));
}

std::uint64_t low_bits(const Value& integer) {
  return integer.is_int() ? static_cast<std::uint64_t>(integer.as_int()) : big_of(integer).low_bits();
}

Value truncate(double value) {
  if (std::abs(value) < kTwoTo63) return Value::integer(static_cast<std::int64_t>(value));
  if (std::isnan(value)) raise("ValueError", "cannot convert float NaN to integer");
  if (std::isinf(value)) raise("OverflowError", "cannot convert float infinity to integer");
  return make_int(BigInt::from_double(value));
}

BigInt big_of(const Value& value) {
  if (value.is_int() || value.is_bool()) return BigInt(value.as_int());
  if (const auto* boxed = value.as<BoxedInt>()) return boxed->value;
  return big_of(known(index_of(value)));
}

double double_of(const Value& number) {
  if (number.is_float()) return number.as_float();
  if (number.is_number()) return static_cast<double>(number.as_int());
  if (const auto* boxed = known(number).as<BoxedInt>()) {
    const double value = boxed->value.to_double();
    if (std::isinf(value)) raise("OverflowError", "int too large to convert to float");
    return value;
  }
  if (const TrackedFloat* tracked = TrackedFloat::in(number)) return tracked->peek();
  const auto* boxed = number.is_object() ? dynamic_cast<const BoxedFloat*>(number.object()) : nullptr;
  if (!boxed) raise("TypeError", "must be real number, not {}", type_name(number));
  return boxed->value;
}

Value float_of(const Value& value) {
  if (value.is_number()) return Value::real(double_of(value));
  if (value.is(Kind::Unknown)) return is_real(value) ? value : staged("float", value);
  const Value result = call_float_method(value);
  if (result.is_bound()) {
    if (!is_real(result))
      raise("TypeError", "{}.__float__ returned non-float (type {})", type_name(value), type_name(result));
    return TrackedFloat::in(result) ? result : unboxed(result);
  }
  if (!class_of(value)->lookup_cell("__index__"_name))
    raise("TypeError", "must be real number, not {}", type_name(value));
  return float_of(index_of(value));
}

Value compare_numbers(CompareOp op, const Value& left, const Value& right) {
  if (!is_integer(right) && !is_real(right)) return not_implemented();
  if (left.is_symbolic() || right.is_symbolic()) return staging->compare(op, unboxed(left), unboxed(right));
  if (is_integer(left) && is_integer(right)) return Value::boolean(holds(op, big_of(left), big_of(right)));
  const auto as_float = [](const Value& number, const Value& other) {
    return is_integer(number) ? like_integer(big_of(number), double_of(other)) : double_of(number);
  };
  return Value::boolean(holds(op, as_float(left, right), as_float(right, left)));
}

void define_arithmetic(Class* cls, std::initializer_list<BinaryOp> ops, bool (*accepts)(const Value&),
                       Value (*body)(BinaryOp, const Value&, const Value&)) {
  for (BinaryOp op : ops) {
    for (bool reflected : {false, true}) {
      Name name = intern(fmt::format("__{}{}__", reflected ? "r" : "", kOperatorNames[static_cast<int>(op)]));
      cls->method(name->text(), [=](const Args& args) {
        args.expect(name->text(), 2, 2);
        if (!accepts(args[0])) reject_self(cls, name->text(), args);
        if (!accepts(args[1])) return not_implemented();
        const Value& left = args[reflected ? 1 : 0];
        const Value& right = args[reflected ? 0 : 1];
        if (left.is_symbolic() || right.is_symbolic()) {
          if (cls == types.real) return staging->binary(op, float_of(left), float_of(right));
          return staging->binary(op, unboxed(left), unboxed(right));
        }
        return with_derivative(kOperatorNames[static_cast<int>(op)], {left, right}, body(op, left, right));
      });
    }
  }
  cls->method("__divmod__", [=](const Args& args) {
    args.expect("__divmod__", 2, 2);
    if (!is_integer(args[1]) && !is_real(args[1])) return not_implemented();
    if (is_real(args[0]) || is_real(args[1])) {
      choose(args[1], [](bool is_nonzero) {
        if (!is_nonzero) raise("ZeroDivisionError", "float divmod()");
        return Value::none();
      });
    }
    return make_tuple({binary(BinaryOp::FloorDiv, args[0], args[1]), binary(BinaryOp::Mod, args[0], args[1])});
  });
}

void define_number_method(Class* cls, std::string_view name, std::size_t least, std::size_t most,
                          Value (*body)(const Args&)) {
  cls->method(name, [=](const Args& args) {
    if (args.size() == 0 || !is_instance(args[0], cls)) reject_self(cls, name, args);
    args.rest().expect(name, least, most);
    return body(args);
  });
}

}  // namespace msc::builtins
