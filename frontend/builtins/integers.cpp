// int and bool. The evaluator computes on small ints itself, so the operators here see what overflows.
#include <cmath>

#include "frontend/builtins/numbers.h"
#include "frontend/builtins/strings.h"
#include "frontend/text/numbers.h"

namespace msc::builtins {
namespace {

constexpr std::int64_t kHashModulus = (std::int64_t{1} << 61) - 1;

std::int64_t shift_count(const BigInt& count) {
  if (count.sign() < 0) raise("ValueError", "negative shift count");
  return count.to_int64().value_or(INT64_MAX);
}

Value power(const Value& left, const Value& right) {
  const BigInt base = big_of(left);
  const BigInt exponent = big_of(right);
  if (exponent.sign() < 0) return float_arithmetic(BinaryOp::Pow, left, right);
  // Only 0, 1 and -1 have a power past 2^63 that fits in memory, and for those the parity decides.
  return make_int(base.pow(exponent.to_int64() ? exponent.low_bits() : exponent.low_bits() | std::uint64_t{1} << 63));
}

Value arithmetic(BinaryOp op, const Value& left, const Value& right) {
  const BigInt a = big_of(left);
  const BigInt b = big_of(right);
  const auto bits = [&](const BigInt& result) {
    return left.is_bool() && right.is_bool() ? Value::boolean(result.sign() != 0) : make_int(result);
  };
  switch (op) {
    case BinaryOp::Add: return make_int(a + b);
    case BinaryOp::Sub: return make_int(a - b);
    case BinaryOp::Mul: return make_int(a * b);
    case BinaryOp::Div: {
      if (b.sign() == 0) raise("ZeroDivisionError", "division by zero");
      const double quotient = a.true_divide(b);
      if (std::isinf(quotient)) raise("OverflowError", "integer division result too large for a float");
      return Value::real(quotient);
    }
    case BinaryOp::FloorDiv:
      if (b.sign() == 0) raise("ZeroDivisionError", "integer division or modulo by zero");
      return make_int(a.divmod(b).first);
    case BinaryOp::Mod:
      if (b.sign() == 0) raise("ZeroDivisionError", "integer modulo by zero");
      return make_int(a.divmod(b).second);
    case BinaryOp::Pow: return power(left, right);
    case BinaryOp::Shl: return make_int(a << shift_count(b));
    case BinaryOp::Shr: return make_int(a >> shift_count(b));
    case BinaryOp::And: return bits(a & b);
    case BinaryOp::Xor: return bits(a ^ b);
    case BinaryOp::Or: return bits(a | b);
    default: return not_implemented();
  }
}

// The same number, as an instance of int itself.
Value plain_int(const Value& integer) {
  if (integer.is_symbolic()) return class_of(integer) == types.integer ? integer : staged("int", integer);
  return integer.is_object() ? make_int(big_of(integer)) : Value::integer(integer.as_int());
}

Value parse(const Value& source, std::int64_t base) {
  if (base != 0 && (base < 2 || base > 36)) raise("ValueError", "int() base must be >= 2 and <= 36, or 0");
  const auto* bytes = source.as<Bytes>();
  const auto literal = text::parse_integer(bytes ? bytes->data() : text_of(source), static_cast<int>(base));
  if (!literal) raise("ValueError", "invalid literal for int() with base {}: {}", base, repr(source));
  const BigInt magnitude = BigInt::from_digits(literal->digits, literal->base);
  return make_int(literal->negative ? -magnitude : magnitude);
}

Value convert(const Value& source) {
  if (source.is_float()) return truncate(source.as_float());
  if (source.is_number()) return Value::integer(source.as_int());
  if (source.is(Kind::Unknown)) return staged("int", source);
  for (Name method : {"__int__"_name, "__index__"_name, "__trunc__"_name}) {
    const Value result = call_special(source, method);
    if (!result.is_bound()) continue;
    if (!is_integer(result)) raise("TypeError", "{} returned non-int (type {})", method->text(), type_name(result));
    return plain_int(result);
  }
  if (is_str(source) || source.is(Kind::Bytes)) return parse(source, 10);
  raise("TypeError", "int() argument must be a string, a bytes-like object or a real number, not '{}'",
        type_name(source));
}

Value construct(const Args& args) {
  Class* cls = requested_class(types.integer, args);
  Value result = Value::integer(0);
  if (args.size() == 2 && args.keywords.empty()) {
    result = convert(args[1]);
  } else if (const auto given = args.rest().bind("int", {"x", "base"}, 0); given[1].is_bound()) {
    if (!given[0].is_bound() || !(is_str(given[0]) || given[0].is(Kind::Bytes))) {
      raise("TypeError", "int() can't convert non-string with explicit base");
    }
    result = parse(given[0], to_int(given[1]));
  } else if (given[0].is_bound()) {
    result = convert(given[0]);
  }
  return cls == types.integer ? result : Value(make_as<BoxedInt>(cls, big_of(result)));
}

Value round(const Args& args) {
  if (args.size() == 1 || args[1].is_none() || to_int(args[1]) >= 0) return plain_int(args[0]);
  if (args[0].is_symbolic()) return staging->numeric("round_int", {args.begin(), 2});
  const BigInt value = big_of(args[0]);
  if (to_int(args[1]) < -value.bit_length()) return Value::integer(0);
  const BigInt unit = BigInt(10).pow(static_cast<std::uint64_t>(-to_int(args[1])));
  const auto [quotient, rest] = value.divmod(unit);
  const bool up = rest + rest > unit || (rest + rest == unit && quotient.low_bits() % 2 == 1);
  return make_int((up ? quotient + BigInt(1) : quotient) * unit);
}

bool is_little_endian(const Value& order) {
  if (!order.is_bound() || text_of(order) == "big") return false;
  if (text_of(order) != "little") raise("ValueError", "byteorder must be either 'little' or 'big'");
  return true;
}

Value to_bytes(const Args& args) {
  const auto given = args.bind("to_bytes", {"self", "length", "byteorder", "signed"}, 1);
  const std::int64_t size = given[1].is_bound() ? to_int(given[1]) : 1;
  if (size < 0) raise("ValueError", "length argument must be non-negative");
  BigInt value = big_of(given[0]);
  const bool negative = value.sign() < 0;
  if (negative && !flag(given[3])) raise("OverflowError", "can't convert negative int to unsigned");
  std::string bytes(static_cast<std::size_t>(size), '\0');
  for (char& byte : bytes) {
    byte = static_cast<char>(value.low_bits());
    value = value >> 8;
  }
  const bool sign_lost = flag(given[3]) && size > 0 && ((bytes.back() & 0x80) != 0) != negative;
  if (value != BigInt(negative ? -1 : 0) || sign_lost) raise("OverflowError", "int too big to convert");
  if (!is_little_endian(given[2])) std::ranges::reverse(bytes);
  return make_bytes(std::move(bytes));
}

Value from_bytes(const Args& args) {
  const auto given = args.rest().bind("from_bytes", {"bytes", "byteorder", "signed"}, 1);
  std::string bytes = data_of(call(types.bytes, {given[0]}));
  if (is_little_endian(given[1])) std::ranges::reverse(bytes);
  BigInt value(flag(given[2]) && !bytes.empty() && (bytes[0] & 0x80) != 0 ? -1 : 0);
  for (unsigned char byte : bytes) value = (value << 8) + BigInt(byte);
  return call(args[0], {make_int(value)});
}

Value hash_of(const Args& args) {
  const BigInt value = big_of(args[0]);
  const auto hash =
      value.sign() * static_cast<std::int64_t>(value.abs().divmod(BigInt(kHashModulus)).second.low_bits());
  return Value::integer(hash == -1 ? -2 : hash);
}

Value bit_length(const Args& args) {
  return args[0].is_symbolic() ? staged("bit_length", args[0]) : Value::integer(big_of(args[0]).bit_length());
}

Value bit_count(const Args& args) {
  if (args[0].is_symbolic()) return staged("bit_count", args[0]);
  return count_value(std::ranges::count(big_of(args[0]).digits(2), '1'));
}

void install_bool() {
  types.boolean->static_method("__new__", [](const Args& args) {
    args.rest().expect("bool", 0, 1);
    return args.size() == 1 ? Value::boolean(false) : truth(args[1]);
  });
  define_number_method(types.boolean, "__repr__", 0, 0,
                       [](const Args& args) { return Value(known(args[0]).as_bool() ? "True"_name : "False"_name); });
}

}  // namespace

void install_integers() {
  using enum BinaryOp;
  Class* cls = types.integer;
  const auto method = [&](std::string_view name, Value (*body)(const Args&)) {
    define_number_method(cls, name, 0, 0, body);
  };

  cls->static_method("__new__", construct);
  define_arithmetic(cls, {Add, Sub, Mul, Div, FloorDiv, Mod, Pow, Shl, Shr, And, Xor, Or}, is_integer, arithmetic);
  define_comparisons(cls, compare_numbers);
  for (const char* name : {"__pos__", "__int__", "__index__", "__trunc__", "__floor__", "__ceil__", "conjugate"}) {
    method(name, [](const Args& args) { return plain_int(args[0]); });
  }
  method("__neg__", [](const Args& args) { return binary(Sub, Value::integer(0), plain_int(args[0])); });
  method("__invert__", [](const Args& args) { return binary(Sub, Value::integer(-1), plain_int(args[0])); });
  method("__abs__", [](const Args& args) {
    return args[0].is_symbolic() ? staged("abs", args[0]) : make_int(big_of(args[0]).abs());
  });
  method("__bool__", [](const Args& args) { return compare_numbers(CompareOp::Ne, args[0], Value::integer(0)); });
  method("__float__", [](const Args& args) {
    return args[0].is_symbolic() ? staged("float", args[0]) : Value::real(double_of(args[0]));
  });
  method("__hash__", hash_of);
  method("__repr__", [](const Args& args) {
    return make_str(args[0].is_int() ? std::to_string(args[0].as_int()) : format_int(args[0], {}));
  });
  method("bit_length", bit_length);
  method("bit_count", bit_count);
  method("as_integer_ratio", [](const Args& args) { return make_tuple({plain_int(args[0]), Value::integer(1)}); });
  define_number_method(cls, "__round__", 0, 1, round);
  cls->method("to_bytes", to_bytes);
  cls->class_method("from_bytes", from_bytes);
  cls->getter("real", plain_int);
  cls->getter("numerator", plain_int);
  cls->getter("imag", [](const Value&) { return Value::integer(0); });
  cls->getter("denominator", [](const Value&) { return Value::integer(1); });
  install_bool();
}

}  // namespace msc::builtins
