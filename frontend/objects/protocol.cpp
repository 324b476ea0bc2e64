// Truth, items and conversions.
#include "frontend/objects/protocol.h"

#include <cmath>

#include "frontend/objects/dialect.h"
#include "frontend/objects/items.h"
#include "frontend/objects/natives.h"
#include "frontend/objects/tracked_float.h"

namespace msc::py {
namespace {

const Value& known(const Value& value, std::string_view what) {
  if (value.is_symbolic()) escape(fmt::format("{} that is known only at run time is needed now", what));
  return value;
}

const std::vector<Value>* plain_items(const Value& value) {
  const Class* cls = class_of(value);
  if (cls == types.list) return &value.as<List>()->items();
  return cls == types.tuple ? &value.as<Tuple>()->items() : nullptr;
}

std::string special_text(const Value& value, Name method, std::initializer_list<Value> args = {}) {
  check_native_stack();
  const Value result = call_special(known(value, "the text of a value"), method, args);
  if (!known(result, "a str").is(Kind::Str))
    raise("TypeError", "{} returned non-string (type {})", method->text(), type_name(result));
  return text_of(result);
}

}  // namespace

void escape(std::string reason) { throw Escape{std::move(reason), current_places()}; }

Value truth(const Value& value) {
  switch (value.tag()) {
    case Value::Tag::Bool: return value;
    case Value::Tag::Int: return Value::boolean(value.as_int() != 0);
    case Value::Tag::Float: return Value::boolean(value.as_float() != 0);
    case Value::Tag::Object: break;
    default: return Value::boolean(false);
  }
  const Class* cls = class_of(value);
  if (value.is(Kind::Choice)) return staging->split(value, &truth);
  if (value.is(Kind::Unknown)) return cls == types.boolean ? value : staging->numeric("bool", {&value, 1});
  if (cls == types.str) return Value::boolean(!text_of(value).empty());
  if (const auto* items = plain_items(value)) return Value::boolean(!items->empty());
  if (Value result = call_special(value, "__bool__"_name); result.is_bound()) {
    if (class_of(result) != types.boolean)
      raise("TypeError", "__bool__ should return bool, returned {}", type_name(result));
    return result;
  }
  return cls->lookup_cell("__len__"_name) ? truth(length(value)) : Value::boolean(true);
}

bool is_true(const Value& value) {
  return value.is_bool() ? value.as_bool() : known(truth(value), "a condition").as_bool();
}

Value choose(const Value& condition, FunctionRef<Value(bool)> arm) {
  const Value decided = truth(condition);
  if (decided.is_bool()) return arm(decided.as_bool());
  const auto result = make<Cell>();
  staging->branch(decided, [&](bool taken) {
    result->set(arm(taken));
    return Flow::Next;
  });
  return result->get();
}

Value get_item(const Value& container, const Value& index) {
  const std::vector<Value>* items = staging && index.is_int() ? plain_items(container) : nullptr;
  if (const Value* item = items ? item_at(*items, index.as_int()) : find_item(container, index)) return *item;
  if (container.is(Kind::Choice))
    return staging->split(container, [&](const Value& each) { return get_item(each, index); });
  if (index.is(Kind::Choice))
    return staging->split(index, [&](const Value& each) { return get_item(container, each); });
  if (Value item = call_special(container, "__getitem__"_name, {index}); item.is_bound()) return item;
  if (const auto* cls = container.as<Class>()) {
    if (cls == types.type) return container;
    if (!cls->lookup_cell("__class_getitem__"_name))
      raise("TypeError", "type '{}' is not subscriptable", cls->name->text());
    return call(get_attribute(container, "__class_getitem__"_name), {index});
  }
  if (const Value sequence = ask_dialect(&Dialect::as_sequence, {container}); sequence.is_bound())
    return get_item(sequence, index);
  raise("TypeError", "'{}' object is not subscriptable", type_name(container));
}

void set_item(const Value& container, const Value& index, Value value) {
  if (value.is_bound() && store_item(container, index, value)) return;
  if (const bool splits_container = container.is(Kind::Choice); splits_container || index.is(Kind::Choice)) {
    staging->split(splits_container ? container : index, [&](const Value& each) {
      set_item(splits_container ? each : container, splits_container ? index : each, value);
      return Value::none();
    });
  } else if (!value.is_bound()) {
    if (call_special(container, "__delitem__"_name, {index}).is_bound()) return;
    raise("TypeError", "'{}' object doesn't support item deletion", type_name(container));
  } else if (!call_special(container, "__setitem__"_name, {index, value}).is_bound()) {
    raise("TypeError", "'{}' object does not support item assignment", type_name(container));
  }
}

Value length(const Value& container) {
  if (const auto* items = plain_items(container)) return Value::integer(std::ssize(*items));
  if (container.is(Kind::Choice)) return staging->split(container, &length);
  const Value result = call_special(container, "__len__"_name);
  if (!result.is_bound()) {
    if (const Value items = ask_dialect(&Dialect::as_sequence, {container}); items.is_bound()) return length(items);
    raise("TypeError", "object of type '{}' has no len()", type_name(container));
  }
  Value count = index_of(result);
  if (count.is_int() && count.as_int() < 0) raise("ValueError", "__len__() should return >= 0");
  return count;
}

Value index_of(const Value& value) {
  if (value.is_int() || value.is_bool()) return Value::integer(value.as_int());
  if (value.is(Kind::Choice)) return staging->split(value, &index_of);
  if (class_of(value) == types.integer) return value;
  if (class_of(value) == types.boolean) return staging->numeric("int", {&value, 1});
  const Value result = call_special(value, "__index__"_name);
  if (!result.is_bound()) raise("TypeError", "'{}' object cannot be interpreted as an integer", type_name(value));
  if (!is_instance(result, types.integer))
    raise("TypeError", "__index__ returned non-int (type {})", type_name(result));
  return class_of(result) == types.integer ? result
                                           : call_with_self(types.integer->lookup("__index__"_name), result, {});
}

std::int64_t to_int(const Value& value) {
  if (value.is_int()) return value.as_int();
  const Value integer = index_of(value);
  if (!known(integer, "an int").is_int()) raise("OverflowError", "Python int too large to convert to C long");
  return integer.as_int();
}

Value call_float_method(const Value& value) {
  const Value result = call_special(value, "_differentiable_float"_name);
  return result.is_bound() ? result : call_special(value, "__float__"_name);
}

double to_float(const Value& value) {
  if (value.is_float()) return std::isnan(value.as_float()) ? std::copysign(NAN, value.as_float()) : value.as_float();
  if (value.is_number()) return static_cast<double>(value.as_int());
  const Value result = call_float_method(known(value, "a number"));
  if (!result.is_bound()) {
    if (!class_of(value)->lookup_cell("__index__"_name))
      raise("TypeError", "must be real number, not {}", type_name(value));
    return to_float(index_of(value));
  }
  if (!is_instance(known(result, "a number"), types.real)) {
    raise("TypeError", "{}.__float__ returned non-float (type {})", type_name(value), type_name(result));
  }
  if (const TrackedFloat* tracked = TrackedFloat::in(result)) return tracked->read();
  return (result.is_float() ? result : call_with_self(types.real->lookup("__float__"_name), result, {})).as_float();
}

const std::string& text_of(const Value& value) {
  if (const auto* text = value.as<Str>()) return text->text();
  if (!value.is(Kind::Unknown)) known(value, "a str");
  raise("TypeError", "expected str, not {}", type_name(value));
}

std::string repr(const Value& value) { return special_text(value, "__repr__"_name); }

std::string str(const Value& value) {
  if (value.is_int()) return std::to_string(value.as_int());
  return class_of(value) == types.str ? text_of(value) : special_text(value, "__str__"_name);
}

std::string format(const Value& value, std::string_view spec) {
  if (spec.empty() && (!value.is_object() || class_of(value) == types.str)) return str(value);
  return special_text(value, "__format__"_name, {make_str(std::string(spec))});
}

}  // namespace msc::py
