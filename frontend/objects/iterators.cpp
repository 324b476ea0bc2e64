#include "frontend/objects/iterators.h"

#include "frontend/objects/natives.h"

namespace msc::py {
namespace {

Value successor(const Value& position) {
  return position.is_int() ? Value::integer(position.as_int() + 1) : binary(BinaryOp::Add, position, Value::integer(1));
}

// Over a tuple, or a list that may grow or shrink meanwhile.
class SequenceIterator final : public WithFields<SequenceIterator, Iterator, 2> {
 public:
  explicit SequenceIterator(Value sequence = {}) {
    fields_[kSequence] = std::move(sequence);
    fields_[kPosition] = Value::integer(0);
  }

  Value next() override {
    const std::vector<Value>* items = known_items();
    if (!items) return is_true(compare(CompareOp::Gt, remaining(), Value::integer(0))) ? take() : Value();
    const std::int64_t position = fields_[kPosition].as_int();
    if (position >= std::ssize(*items)) {
      if (!staging) set_field(kPosition, Value::integer(kExhausted));
      return {};
    }
    set_field(kPosition, Value::integer(position + 1));
    return (*items)[static_cast<std::size_t>(position)];
  }

  Value remaining() override {
    const std::vector<Value>* items = known_items();
    return binary(BinaryOp::Sub, items ? Value::integer(std::ssize(*items)) : length(field(kSequence)),
                  field(kPosition));
  }

  Value take() override {
    if (known_items()) return next();
    const Value position = field(kPosition);
    set_field(kPosition, successor(position));
    return get_item(Value(field(kSequence)), position);
  }

 private:
  enum Field : std::uint8_t { kSequence, kPosition };
  static constexpr std::int64_t kExhausted = std::int64_t{1} << 60;  // It stays so, even if the list grows.

  // Null unless both they and the position are known.
  const std::vector<Value>* known_items() const {
    if (!field(kPosition).is_int()) return nullptr;
    if (const auto* list = fields_[kSequence].as<List>())
      return list->cls() == run_time_list ? nullptr : &list->items();
    const auto* tuple = fields_[kSequence].as<Tuple>();
    return tuple ? &tuple->items() : nullptr;
  }
};

// Over first, first + step, ...: the numbers themselves, or a sequence's items at them.
// Only the position changes, so a run-time loop carries one counter.
class StridedIterator final : public WithFields<StridedIterator, Iterator, 5> {
 public:
  StridedIterator() = default;
  StridedIterator(Value sequence, Value first, Value step, Value count) {
    fields_[kSequence] = std::move(sequence);
    fields_[kFirst] = std::move(first);
    fields_[kStep] = std::move(step);
    fields_[kCount] = std::move(count);
    fields_[kPosition] = Value::integer(0);
  }

  Value next() override { return is_true(compare(CompareOp::Lt, field(kPosition), field(kCount))) ? take() : Value(); }
  Value remaining() override { return binary(BinaryOp::Sub, field(kCount), field(kPosition)); }

  Value take() override {
    Value index = field(kPosition);
    set_field(kPosition, successor(index));
    if (!field(kStep).identical(Value::integer(1))) index = binary(BinaryOp::Mul, index, field(kStep));
    if (!field(kFirst).identical(Value::integer(0))) index = binary(BinaryOp::Add, field(kFirst), index);
    return field(kSequence).is_none() ? index : get_item(Value(field(kSequence)), index);
  }

 private:
  enum Field : std::uint8_t { kSequence, kFirst, kStep, kCount, kPosition };
};

// Over an object whose __next__ is written in Python.
class NextCaller final : public WithFields<NextCaller, Iterator, 1> {
 public:
  explicit NextCaller(Value source = {}) { fields_[0] = std::move(source); }

  Value next() override {
    try {
      return call_special(Value(field(0)), "__next__"_name);
    } catch (const Error& error) {
      if (!error.is("StopIteration")) throw;
      return {};
    }
  }
};

// Over an object that has __getitem__ and no __iter__.
class ItemCaller final : public WithFields<ItemCaller, Iterator, 2> {
 public:
  explicit ItemCaller(Value source = {}) {
    fields_[kSource] = std::move(source);
    fields_[kPosition] = Value::integer(0);
  }

  Value next() override {
    try {
      Value item = get_item(Value(field(kSource)), Value(field(kPosition)));
      set_field(kPosition, successor(field(kPosition)));
      return item;
    } catch (const Error& error) {
      if (!error.is("IndexError") && !error.is("StopIteration")) throw;
      return {};
    }
  }

 private:
  enum Field : std::uint8_t { kSource, kPosition };
};

Ref<Iterator> iterate_range(const Range& range) {
  return make<StridedIterator>(Value::none(), range.start(), range.step(), range.length());
}

Ref<Iterator> iterate_choice(const Value& choice) {
  const Value joined = staging->split(choice, &iterate);
  if (!joined.as<Iterator>()) escape("what a loop runs over depends on a run-time condition");
  return joined.as<Iterator>();
}

}  // namespace

Ref<Iterator> iterate(const Value& iterable) {
  const Class* cls = class_of(iterable);
  if (iterable.is(Kind::Choice)) return iterate_choice(iterable);
  if (cls == types.list || cls == types.tuple) return make<SequenceIterator>(iterable);
  if (cls == types.range) return iterate_range(*iterable.as<Range>());
  if (auto* iterator = iterable.as<Iterator>(); iterator && !cls->has_attributes) return iterator;

  const Value method = cls->lookup("__iter__"_name);
  if (!method.is_bound() && cls->lookup_cell("__getitem__"_name)) return make<ItemCaller>(iterable);
  if (!method.is_bound() || method.is_none()) raise("TypeError", "'{}' object is not iterable", type_name(iterable));
  const Value result = call_special(iterable, "__iter__"_name);
  if (result.is(Kind::Choice)) return iterate_choice(result);
  const Value next = class_of(result)->lookup("__next__"_name);
  if (!next.is_bound()) raise("TypeError", "iter() returned non-iterator of type '{}'", type_name(result));
  if (result.as<Iterator>() && next.is(Kind::Native)) return result.as<Iterator>();
  return make<NextCaller>(result);
}

Ref<Iterator> iterate_by_index(Value sequence, Value first, Value step, Value count) {
  return make<StridedIterator>(std::move(sequence), std::move(first), std::move(step), std::move(count));
}

std::vector<Value> collect(const Value& iterable) {
  if (class_of(iterable) == types.tuple) return iterable.as<Tuple>()->items();
  if (class_of(iterable) == types.list) return iterable.as<List>()->items();
  const Ref<Iterator> iterator = iterate(iterable);
  std::vector<Value> items;
  if (const Value count = class_of(iterable) == types.range ? iterator->remaining() : Value(); count.is_int())
    items.reserve(std::clamp<std::int64_t>(count.as_int(), 0, static_cast<std::int64_t>(items.max_size())));
  for (Value item = iterator->next(); item.is_bound(); item = iterator->next()) {
    poll_interrupt();
    items.push_back(std::move(item));
  }
  return items;
}

Value list_of(const Value& iterable) {
  const Class* cls = class_of(iterable);
  if (!staging || cls == types.list || cls == types.tuple) return make_list(collect(iterable));
  if (iterable.is(Kind::Choice)) return staging->split(iterable, &list_of);
  if (Value copy = iterable.is(Kind::List) ? call_special(iterable, "_as_list"_name) : Value(); copy.is_bound())
    return copy;
  Value list = make_list({});
  for_each(iterable, [&](const Value& item) { call_method(list, "append"_name, {item}); });
  return list;
}

void define_iteration() {
  types.iterator->method("__iter__",
                         [](const Args& args) -> Value { return &self_of<Iterator>(args, types.iterator); });
  types.iterator->method("__next__", [](const Args& args) {
    Value item = self_of<Iterator>(args, types.iterator).next();
    if (!item.is_bound()) raise_message("StopIteration", "");
    return item;
  });
  types.tuple->method(
      "__iter__", [](const Args& args) -> Value { return make<SequenceIterator>(&self_of<Tuple>(args, types.tuple)); });
  types.list->method(
      "__iter__", [](const Args& args) -> Value { return make<SequenceIterator>(&self_of<List>(args, types.list)); });
  types.range->method("__iter__",
                      [](const Args& args) -> Value { return iterate_range(self_of<Range>(args, types.range)); });
  types.tuple->pass_choices({"__iter__"});
  types.list->pass_choices({"__iter__"});
}

}  // namespace msc::py
