// Calling any value.
#include <array>

#include "frontend/objects/choices.h"
#include "frontend/objects/descriptors.h"
#include "frontend/objects/natives.h"

namespace msc::py {
namespace {

std::span<const Value> all_values(const Args& args) { return {args.values, args.count + args.keywords.size()}; }

// Arguments with one more in front.
class Prepended {
 public:
  Prepended(const Value& first, const Args& rest) : args_{few_.data(), rest.count + 1, rest.keywords} {
    const auto others = all_values(rest);
    Value* values = few_.data();
    if (others.size() >= few_.size()) {
      many_.resize(others.size() + 1);
      args_.values = values = many_.data();
    }
    values[0] = first;
    std::ranges::copy(others, values + 1);
  }

  const Args& args() const { return args_; }

 private:
  std::array<Value, 4> few_;
  std::vector<Value> many_;
  Args args_;
};

std::span<const Value> items_of(const Value& value) {
  if (const auto* tuple = value.as<Tuple>()) return tuple->peek();
  if (const auto* slice = value.as<Slice>()) return {&slice->start(), 3};
  if (const auto* list = value.as<List>();
      list && list->cls() != run_time_list && list->cls()->native_base != types.tuple)
    return list->peek();
  return {};
}

// A list is changed in place, because the native may change it too.
Value with_item(const Value& sequence, std::size_t position, const Value& item) {
  if (auto* list = sequence.as<List>()) {
    list->writable_items()[position] = item;
    return sequence;
  }
  Contents contents = sequence.object()->contents();
  contents.fields[position] = item;
  const Ref<Object> copy = sequence.object()->blank();
  copy->restore(std::move(contents));
  return copy;
}

// Uses the value once for each alternative of the first Choice in it. Unbound if it has none.
Value split_within(const Value& value, FunctionRef<Value(const Value&)> use) {
  if (is_choice(value)) return staging->split(value, use);
  const auto items = items_of(value);
  for (std::size_t position = 0; position < items.size(); ++position) {
    if (!is_choice(items[position]) && !items[position].is(Kind::Slice)) continue;
    const auto use_item = [&](const Value& item) { return use(with_item(value, position, item)); };
    if (Value result = split_within(Value(items[position]), use_item); result.is_bound()) return result;
  }
  return {};
}

Value call_native(const Native& native, const Args& args) {
  if (!staging) return native.function(args);
  if (!native.takes_choices) return call_without_choices(native.function, args, /*in_items=*/true);
  if (!native.is_method || args.count == 0 || !is_choice(args[0])) return native.function(args);
  // Bound methods that have been joined have a Choice as their `self`.
  return staging->split(args[0],
                        [&](const Value& self) { return native.function(Prepended(self, args.rest()).args()); });
}

// Calls what was found on the class of `self`.
Value call_found(const Value& found, const Value& self, const Args& args) {
  if (is_plain_method(found)) return call_with_self(found, self, args);
  const Value bound = bind(found, self, class_of(self));
  return bound.is_bound() ? call(bound, args) : bound;
}

}  // namespace

Value call_without_choices(const NativeFunction& function, const Args& args, bool in_items) {
  const auto values = all_values(args);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!in_items && !is_choice(values[i])) continue;
    const auto call_with = [&](const Value& replacement) {
      std::vector<Value> replaced(values.begin(), values.end());
      replaced[i] = replacement;
      return call_without_choices(function, {replaced.data(), args.count, args.keywords}, in_items);
    };
    if (Value result = split_within(values[i], call_with); result.is_bound()) return result;
  }
  Value condition;
  try {
    return function(args);
  } catch (const Undecided& undecided) {
    condition = undecided.condition;
  }
  return choose(condition, [&](bool /*holds*/) { return call_without_choices(function, args, in_items); });
}

Value call(const Value& callee, const Args& args) {
  if (callee.is_object()) {
    switch (Object& object = *callee.object(); object.kind()) {
      case Kind::Function: return call_function(static_cast<Function&>(object), nullptr, args);
      case Kind::Native: return call_native(static_cast<Native&>(object), args);
      case Kind::Method: {
        const auto& method = static_cast<Method&>(object);
        return call_with_self(Value(method.function()), Value(method.self()), args);
      }
      case Kind::Class:
        if (object.cls() == types.type) return instantiate(static_cast<Class&>(object), args);
        break;
      case Kind::Choice: return staging->split(callee, [&](const Value& each) { return call(each, args); });
      default: break;
    }
  }
  const Value found = class_of(callee)->lookup("__call__"_name);
  if (!found.is_bound()) raise("TypeError", "'{}' object is not callable", type_name(callee));
  if (!found.is(Kind::Function)) check_native_stack();
  return call_found(found, callee, args);
}

Value call_with_self(const Value& callee, const Value& self, const Args& args) {
  if (auto* function = callee.as<Function>()) return call_function(*function, &self, args);
  if (args.count == 0 && args.keywords.empty()) return call(callee, Args{&self, 1});
  return call(callee, Prepended(self, args).args());
}

Value call_method(const Value& self, Name name, std::initializer_list<Value> args) {
  if (is_choice(self)) return staging->split(self, [&](const Value& each) { return call_method(each, name, args); });
  if (!class_of(self)->has_attributes && !self.is(Kind::Super)) {
    if (const Value found = class_of(self)->lookup(name); is_plain_method(found)) {
      return call_with_self(found, self, {args.begin(), args.size()});
    }
  }
  return call(get_attribute(self, name), args);
}

Value call_special(const Value& self, Name name, std::initializer_list<Value> args) {
  if (is_choice(self)) return staging->split(self, [&](const Value& each) { return call_special(each, name, args); });
  const Value found = class_of(self)->lookup(name);
  return found.is_bound() ? call_found(found, self, {args.begin(), args.size()}) : found;
}

bool is_callable(const Value& value) {
  if (!is_choice(value)) return class_of(value)->lookup_cell("__call__"_name) != nullptr;
  return is_true(staging->split(value, [](const Value& each) { return Value::boolean(is_callable(each)); }));
}

Value text_call(const Value& function, const Args& args) {
  return staging ? staging->text_call(function, args) : call(function, args);
}

}  // namespace msc::py
