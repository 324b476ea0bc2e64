#include "frontend/objects/containers.h"

#include "frontend/objects/staging.h"
#include "frontend/text/utf8.h"

namespace msc::py {

Str::Str(std::string text) : Object(Kind::Str, types.str), text_(std::move(text)) {}

std::size_t Str::length() const {
  if (length_ == std::string::npos) length_ = text::count_code_points(text_);
  return length_;
}

std::size_t Str::hash() const {
  if (hash_ == 0) hash_ = std::hash<std::string_view>()(text_);
  return hash_;
}

Name intern(std::string_view text) {
  static auto& names = *new std::unordered_map<std::string_view, Name>(4096);
  if (const auto found = names.find(text); found != names.end()) return found->second;
  Name name = new Str(std::string(text));
  name->retain();
  name->born = name->saved = 0;
  names.emplace(name->text(), name);
  return name;
}

Bytes::Bytes(std::string data) : Object(Kind::Bytes, types.bytes), data_(std::move(data)) {}

Tuple::Tuple(std::vector<Value> items) : Object(Kind::Tuple, types.tuple), items_(std::move(items)) {}

List::List(std::vector<Value> items) : Object(Kind::List, types.list), items_(std::move(items)) {}

void List::staged_read() const {
  did_read();
  if (cls() == run_time_list || cls()->native_base == types.tuple)
    escape("this needs the length of a list, which is known only at run time");
}

Slice::Slice(Value start, Value stop, Value step) : WithFields(Kind::Slice, types.slice) {
  fields_[0] = std::move(start);
  fields_[1] = std::move(stop);
  fields_[2] = std::move(step);
}

Range::Range(Value start, Value stop, Value step) : WithFields(Kind::Range, types.range) {
  fields_[0] = std::move(start);
  fields_[1] = std::move(stop);
  fields_[2] = std::move(step);
}

Value Range::length() const {
  if (start().is_int() && stop().is_int() && step().is_int()) {
    const bool rising = step().as_int() > 0;
    const std::int64_t low = (rising ? start() : stop()).as_int();
    const std::int64_t high = (rising ? stop() : start()).as_int();
    if (low >= high) return Value::integer(0);
    const auto distance = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    const auto stride = static_cast<std::uint64_t>(step().as_int());
    const std::uint64_t count = (distance - 1) / (rising ? stride : -stride) + 1;
    if (count > INT64_MAX) raise("OverflowError", "range has too many items");
    return Value::integer(static_cast<std::int64_t>(count));
  }
  using enum BinaryOp;
  Value count;
  if (step().identical(Value::integer(1))) {
    count = start().identical(Value::integer(0)) ? stop() : binary(Sub, stop(), start());
  } else if (step().identical(Value::integer(-1))) {
    count = binary(Sub, start(), stop());
  } else {
    count = unary(UnaryOp::Minus, binary(FloorDiv, binary(Sub, start(), stop()), step()));
  }
  const Value operands[] = {count, Value::integer(0)};
  return staging->numeric("max", operands);
}

void Cell::load(Contents& contents) {
  if (owner == Owner::Class && value_.is_bound() != contents.fields[0].is_bound()) ++Class::version;
  value_ = std::move(contents.fields[0]);
}

}  // namespace msc::py
