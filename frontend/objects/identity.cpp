#include "frontend/objects/identity.h"

#include <bit>

#include "frontend/objects/frame.h"

namespace msc::py {
namespace {

// The library only compares the addresses that it takes, which asks no more than `is` does.
bool is_users_call() { return !current_module().in_library; }

std::int64_t address(Object& object, bool is_observed) {
  if (staging) {
    staging->compare(CompareOp::Is, &object, &object);
    if (is_observed) staging->did_read(object, address_attribute());
  }
  return std::bit_cast<std::int64_t>(&object);
}

}  // namespace

std::int64_t address_of(Object& object) { return address(object, is_users_call()); }

Value address_hash(Object& object) { return Value::integer(address(object, interpreter.hash_is_observed) >> 4); }

std::size_t observed_hash(const Value& value) {
  const ScopedValue observed(interpreter.hash_is_observed, interpreter.hash_is_observed || is_users_call());
  return hash(value);
}

}  // namespace msc::py
