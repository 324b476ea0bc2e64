// Numbers and tuples hash as in CPython, so that equal numbers agree and sets iterate in the familiar order.
#include <bit>
#include <cmath>

#include "frontend/objects/evaluator.h"

namespace msc::py {
namespace {

constexpr int kBits = 61;
constexpr std::uint64_t kModulus = (std::uint64_t{1} << kBits) - 1;
constexpr std::size_t kNoneHash = 0xfca86420;
constexpr std::size_t kInfinityHash = 314159;

std::size_t with_sign(std::uint64_t residue, bool negative) {
  if (!negative) return residue;
  return -(residue == 1 ? 2 : residue);
}

std::size_t hash_integer(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  return bits < kModulus ? bits : with_sign((value < 0 ? -bits : bits) % kModulus, value < 0);
}

// Doubling modulo 2^61 - 1 is a rotation of 61 bits.
std::size_t hash_real(double value) {
  if (std::isnan(value)) return 0;
  if (std::isinf(value)) return with_sign(kInfinityHash, value < 0);
  constexpr int kDigits = 53;
  int exponent = 0;
  const auto mantissa = static_cast<std::uint64_t>(std::ldexp(std::frexp(std::abs(value), &exponent), kDigits));
  const int turn = ((exponent - kDigits) % kBits + kBits) % kBits;
  return with_sign(((mantissa << turn) & kModulus) | (mantissa >> (kBits - turn)), value < 0);
}

// One lane of xxHash.
std::size_t hash_tuple(const Tuple& tuple) {
  constexpr std::uint64_t kPrime1 = 11400714785074694791U;
  constexpr std::uint64_t kPrime2 = 14029467366897019727U;
  constexpr std::uint64_t kPrime5 = 2870177450012600261U;
  constexpr std::uint64_t kLengthSalt = kPrime5 ^ 3527539U;
  check_native_stack();
  std::uint64_t state = kPrime5;
  for (const Value& item : tuple.items()) state = std::rotl(state + hash(item) * kPrime2, 31) * kPrime1;
  return state + (tuple.items().size() ^ kLengthSalt);
}

}  // namespace

std::size_t hash(const Value& value) {
  switch (value.tag()) {
    case Value::Tag::Bool:
    case Value::Tag::Int: return hash_integer(value.as_int());
    case Value::Tag::Float: return hash_real(value.as_float());
    case Value::Tag::Object: break;
    default: return kNoneHash;
  }
  if (value.is_symbolic()) escape("a value that is known only at run time is used as a key");
  const Class* cls = class_of(value);
  if (cls == types.str) return value.as<Str>()->hash();
  if (cls == types.tuple) return hash_tuple(*value.as<Tuple>());
  if (cls->lookup("__hash__"_name).is_none()) raise("TypeError", "unhashable type: '{}'", type_name(value));
  const Value result = call_special(value, "__hash__"_name);
  if (result.is_int()) return static_cast<std::size_t>(result.as_int());
  if (!is_instance(result, types.integer)) raise("TypeError", "__hash__ method should return an integer");
  return hash(result);
}

}  // namespace msc::py
