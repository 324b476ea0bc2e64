// slice and range.
#include "frontend/builtins/numbers.h"
#include "frontend/builtins/slices.h"

namespace msc::builtins {
namespace {

using enum BinaryOp;

bool has_index(const Value& value) { return is_integer(value) || class_of(value)->lookup_cell("__index__"_name); }

// An Array multiplies item by item, unless it is a number; see the module `numbers`.
bool is_count(const Value& value) {
  return has_index(value) && (!value.is(Kind::Array) || class_of(value)->lookup_cell("_number_kind"_name));
}

// Bounds past 64 bits act as the largest that fit.
std::int64_t saturated(const Value& bound) {
  if (bound.is_int()) return std::max(bound.as_int(), -INT64_MAX);
  if (!has_index(bound)) raise("TypeError", "slice indices must be integers or None or have an __index__ method");
  const BigInt value = big_of(bound);
  return std::max(value.to_int64().value_or(value.sign() * INT64_MAX), -INT64_MAX);
}

Value parts_of(const Slice& slice) { return make_tuple({slice.start(), slice.stop(), slice.step()}); }

void install_slice() {
  Class* cls = types.slice;
  cls->static_method("__new__", [](const Args& all) -> Value {
    const Args args = all.rest();
    args.expect("slice", 1, 3);
    if (args.size() == 1) return make<Slice>(Value::none(), args[0], Value::none());
    return make<Slice>(args[0], args[1], args.size() == 3 ? args[2] : Value::none());
  });
  const Methods<Slice> methods(cls);
  methods.add("__repr__", 0, 0, [](Slice& self, const Args&) { return make_str("slice" + repr(parts_of(self))); });
  methods.add("indices", 1, 1, [](Slice& self, const Args& args) {
    if (to_int(args[0]) < 0) raise("ValueError", "length should not be negative");
    const Stride stride = resolve(self, static_cast<std::size_t>(to_int(args[0])));
    return make_tuple({Value::integer(stride.start), Value::integer(stride.stop), Value::integer(stride.step)});
  });
  define_comparisons(cls, [](CompareOp op, const Value& left, const Value& right) {
    return right.is(Kind::Slice) ? compare(op, parts_of(*left.as<Slice>()), parts_of(*right.as<Slice>()))
                                 : not_implemented();
  });
  cls->set("__hash__"_name, Value::none());
  cls->getter("start", [](const Value& self) { return self.as<Slice>()->start(); });
  cls->getter("stop", [](const Value& self) { return self.as<Slice>()->stop(); });
  cls->getter("step", [](const Value& self) { return self.as<Slice>()->step(); });
}

Value range_bound(const Value& argument) {
  if (argument.is_int()) return argument;
  const Value bound = index_of(argument);
  return bound.is_symbolic() ? bound : Value::integer(to_int(bound));
}

Value construct_range(const Args& all) {
  const Args args = all.rest();
  args.expect("range", 1, 3);
  if (args.size() == 1) return make<Range>(Value::integer(0), range_bound(args[0]), Value::integer(1));
  const Value step = args.size() == 3 ? range_bound(args[2]) : Value::integer(1);
  choose(truth(step), [](bool nonzero) {
    if (!nonzero) raise("ValueError", "range() arg 3 must not be zero");
    return Value::none();
  });
  return make<Range>(range_bound(args[0]), range_bound(args[1]), step);
}

Value element(const Range& range, const Value& position) {
  return binary(Add, range.start(), binary(Mul, position, range.step()));
}

Value range_item(Range& self, const Args& args) {
  const Value count = self.length();
  if (const auto* slice = args[0].as<Slice>()) {
    const Stride stride = resolve(*slice, static_cast<std::size_t>(to_int(count)));
    return call(types.range, {element(self, Value::integer(stride.start)), element(self, Value::integer(stride.stop)),
                              binary(Mul, self.step(), Value::integer(stride.step))});
  }
  const Value index = sequence_index(args[0], "range");
  const Value position = binary(Add, index, binary(Mul, compare(CompareOp::Lt, index, Value::integer(0)), count));
  const Value inside =
      binary(And, compare(CompareOp::Ge, position, Value::integer(0)), compare(CompareOp::Lt, position, count));
  return choose(inside, [&](bool valid) {
    if (!valid) raise("IndexError", "range object index out of range");
    return element(self, position);
  });
}

Value range_contains(Range& self, const Args& args) {
  if (!is_integer(args[0]) && !is_real(args[0])) return compare(CompareOp::In, args[0], list_of(&self));
  const Value offset = binary(Sub, args[0], self.start());
  const Value position = binary(FloorDiv, offset, self.step());
  const Value inside =
      binary(And, compare(CompareOp::Ge, position, Value::integer(0)), compare(CompareOp::Lt, position, self.length()));
  return binary(And, inside, logical_not(truth(binary(Mod, offset, self.step()))));
}

// What decides whether two ranges are the same sequence.
Value identity_of(const Range& range) {
  const std::int64_t count = to_int(range.length());
  return make_tuple(
      {Value::integer(count), count > 0 ? range.start() : Value::none(), count > 1 ? range.step() : Value::none()});
}

void install_range() {
  Class* cls = types.range;
  cls->static_method("__new__", construct_range);
  const Methods<Range> methods(cls);
  methods.add("__len__", 0, 0, [](Range& self, const Args&) { return self.length(); });
  methods.add("__getitem__", 1, 1, range_item);
  methods.add("__contains__", 1, 1, range_contains);
  methods.add("count", 1, 1,
              [](Range& self, const Args& args) { return call(types.integer, {range_contains(self, args)}); });
  methods.add("index", 1, 1, [](Range& self, const Args& args) {
    if (!is_true(range_contains(self, args))) raise("ValueError", "{} is not in range", repr(args[0]));
    return binary(FloorDiv, binary(Sub, call(types.integer, {args[0]}), self.start()), self.step());
  });
  methods.add("__reversed__", 0, 0, [](Range& self, const Args&) -> Value {
    const Value last = element(self, binary(Sub, self.length(), Value::integer(1)));
    return iterate(
        call(types.range, {last, binary(Sub, self.start(), self.step()), unary(UnaryOp::Minus, self.step())}));
  });
  methods.add("__repr__", 0, 0, [](Range& self, const Args&) {
    const std::string step = to_int(self.step()) == 1 ? "" : ", " + repr(self.step());
    return make_str(fmt::format("range({}, {}{})", repr(self.start()), repr(self.stop()), step));
  });
  define_comparisons(cls, [](CompareOp op, const Value& left, const Value& right) {
    if (!right.is(Kind::Range) || (op != CompareOp::Eq && op != CompareOp::Ne)) return not_implemented();
    return compare(op, identity_of(*left.as<Range>()), identity_of(*right.as<Range>()));
  });
  methods.add("__hash__", 0, 0, [](Range& self, const Args&) { return hash_value(hash(identity_of(self))); });
  cls->getter("start", [](const Value& self) { return self.as<Range>()->start(); });
  cls->getter("stop", [](const Value& self) { return self.as<Range>()->stop(); });
  cls->getter("step", [](const Value& self) { return self.as<Range>()->step(); });
}

}  // namespace

Stride resolve(const Slice& slice, std::size_t length) {
  const auto size = static_cast<std::int64_t>(length);
  const std::int64_t step = is_given(slice.step()) ? saturated(slice.step()) : 1;
  if (step == 0) raise("ValueError", "slice step cannot be zero");
  const std::int64_t lowest = step > 0 ? 0 : -1;
  const std::int64_t highest = lowest + size;
  const auto bound = [&](const Value& given, std::int64_t otherwise) {
    if (!is_given(given)) return otherwise;
    const std::int64_t value = saturated(given);
    return std::clamp(value < 0 ? value + size : value, lowest, highest);
  };
  const std::int64_t start = bound(slice.start(), step > 0 ? lowest : highest);
  const std::int64_t stop = bound(slice.stop(), step > 0 ? highest : lowest);
  const std::int64_t distance = step > 0 ? stop - start : start - stop;
  return {start, stop, step, distance > 0 ? static_cast<std::size_t>((distance - 1) / std::abs(step) + 1) : 0};
}

std::size_t clamp_bound(const Value& bound, std::size_t length, std::size_t otherwise) {
  if (!is_given(bound)) return otherwise;
  return static_cast<std::size_t>(clamp_position(saturated(bound), static_cast<std::int64_t>(length)));
}

Value sequence_index(const Value& index, std::string_view type) {
  if (index.is_int()) return index;
  if (!index.is(Kind::Choice) && !has_index(index)) {
    if (type == "string") raise("TypeError", "string indices must be integers, not '{}'", type_name(index));
    raise("TypeError", "{} indices must be integers or slices, not {}", type, type_name(index));
  }
  return index_of(index);
}

Value pick(const Value& index, std::span<const Value> items, std::string_view what) {
  const Value operands[] = {index, count_value(items.size()), make_str(fmt::format("{} out of range", what))};
  return staging->pick(staging->numeric("position", operands), items);
}

std::size_t position_of(const Value& index, std::size_t length, std::string_view what) {
  const std::int64_t given = saturated(index);
  const auto position = static_cast<std::size_t>(given < 0 ? given + static_cast<std::int64_t>(length) : given);
  if (position >= length) raise("IndexError", "{} out of range", what);
  return position;
}

std::optional<std::int64_t> repeat_count(const Value& count) {
  return is_count(count) ? std::optional(std::max<std::int64_t>(to_int(count), 0)) : std::nullopt;
}

bool repeats_at_run_time(const Value& count) { return staging && is_count(count) && index_of(count).is_symbolic(); }

void install_ranges() {
  install_slice();
  install_range();
}

}  // namespace msc::builtins
