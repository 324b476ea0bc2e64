// dict and its views.
#include "frontend/builtins/numbers.h"

namespace msc::builtins {
namespace {

enum class Part : std::uint8_t { Keys, Values, Items };

Value part_of(Part part, const Value& key, const Value& value) {
  if (part == Part::Items) return make_tuple({key, value});
  return part == Part::Keys ? key : value;
}

std::vector<Value> parts_of(const Dict& dict, Part part) {
  std::vector<Value> parts;
  parts.reserve(dict.size());
  for (const Dict::Entry& entry : dict.entries()) {
    if (entry.key.is_bound()) parts.push_back(part_of(part, entry.key, entry.value));
  }
  return parts;
}

// Positions among the entries do not survive the journal, so while specializing it walks a copy of the keys.
class DictIterator : public WithFields<DictIterator, Iterator, 5> {
 public:
  DictIterator() = default;
  DictIterator(Dict& dict, Part part) {
    fields_[kDict] = &dict;
    fields_[kPart] = Value::integer(static_cast<int>(part));
    fields_[kSize] = count_value(dict.size());
    fields_[kPosition] = Value::integer(0);
    fields_[kKeys] = staging ? make_tuple(parts_of(dict, Part::Keys)) : Value::none();
  }

  Value next() override {
    const Dict& dict = *known(field(kDict)).as<Dict>();
    const auto part = static_cast<Part>(to_int(field(kPart)));
    auto position = static_cast<std::size_t>(to_int(field(kPosition)));
    if (dict.size() != static_cast<std::size_t>(to_int(field(kSize)))) {
      raise("RuntimeError", "dictionary changed size during iteration");
    }
    if (const auto* keys = known(field(kKeys)).as<Tuple>()) {
      if (position == keys->items().size()) return {};
      set_field(kPosition, count_value(position + 1));
      const Value& key = keys->items()[position];
      const Value* value = dict.find(key);
      if (!value) raise("RuntimeError", "dictionary keys changed during iteration");
      return part_of(part, key, *value);
    }
    const auto& entries = dict.entries();
    while (position < entries.size() && !entries[position].key.is_bound()) ++position;
    if (position >= entries.size()) return {};
    set_field(kPosition, count_value(position + 1));
    return part_of(part, entries[position].key, entries[position].value);
  }

 private:
  enum Field : std::uint8_t { kDict, kPart, kSize, kPosition, kKeys };
};

Class* view_classes[3];

class View : public WithFields<View, Object, 1> {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Other; }
  explicit View(Dict* dict = nullptr, Part part = Part::Keys)
      : WithFields(Kind::Other, view_classes[static_cast<int>(part)]) {
    fields_[0] = dict;
  }

  Dict& dict() const { return *known(field(0)).as<Dict>(); }
  Part part() const { return static_cast<Part>(std::ranges::find(view_classes, cls()) - view_classes); }
  bool is_mutable() const override { return false; }
};

Value reversed_parts(const Dict& dict, Part part) {
  std::vector<Value> parts = parts_of(dict, part);
  std::ranges::reverse(parts);
  return iterate(make_tuple(std::move(parts)));
}

bool has_item(const Dict& dict, const Value& key, const Value& value) {
  const Value* found = dict.find(key);
  return found && equals(Value(*found), value);
}

Value view_contains(View& self, const Args& args) {
  if (self.part() == Part::Keys) return Value::boolean(self.dict().find(args[0]) != nullptr);
  if (self.part() == Part::Values)
    return compare(CompareOp::In, args[0], make_tuple(parts_of(self.dict(), Part::Values)));
  const auto* pair = args[0].as<Tuple>();
  return Value::boolean(pair && pair->items().size() == 2 && has_item(self.dict(), pair->items()[0], pair->items()[1]));
}

Value compare_views(CompareOp op, const Value& left, const Value& right) {
  if (!right.is(Kind::Set) && class_of(right) != view_classes[0] && class_of(right) != view_classes[2])
    return not_implemented();
  const bool flipped = op == CompareOp::Gt || op == CompareOp::Ge;
  const std::int64_t size = to_int(length(left));
  bool result = holds(op == CompareOp::Ne ? CompareOp::Eq : op, size, to_int(length(right)));
  for (const Value& member : collect(flipped ? right : left)) {
    result = result && is_true(compare(CompareOp::In, member, flipped ? left : right));
  }
  return Value::boolean(result != (op == CompareOp::Ne));
}

void define_set_operators(Class* cls) {
  for (const BinaryOp op : {BinaryOp::And, BinaryOp::Or, BinaryOp::Sub, BinaryOp::Xor}) {
    const std::string_view name = kOperatorNames[static_cast<int>(op)];
    for (std::size_t left : {0, 1}) {
      cls->method(fmt::format("__{}{}__", left == 1 ? "r" : "", name), [=](const Args& args) {
        args.expect(name, 2, 2);
        return binary(op, call(types.set, {args[left]}), call(types.set, {args[1 - left]}));
      });
    }
  }
  Methods<View>(cls).add("isdisjoint", 1, 1, [](View& self, const Args& args) {
    return call_method(call(types.set, {&self}), "isdisjoint"_name, {args[0]});
  });
  define_comparisons(cls, compare_views);
}

void define_view(Part part, std::string_view name) {
  Class* cls = view_classes[static_cast<int>(part)] = Class::create(intern(name));
  const Methods<View> methods(cls);
  methods.add("__len__", 0, 0, [](View& self, const Args&) { return count_value(self.dict().size()); });
  methods.add("__iter__", 0, 0,
              [](View& self, const Args&) -> Value { return make<DictIterator>(self.dict(), self.part()); });
  methods.add("__reversed__", 0, 0, [](View& self, const Args&) { return reversed_parts(self.dict(), self.part()); });
  methods.add("__contains__", 1, 1, view_contains);
  methods.add("__repr__", 0, 0, [](View& self, const Args&) {
    return make_str(fmt::format("{}({})", type_name(&self), repr(make_list(parts_of(self.dict(), self.part())))));
  });
  if (part != Part::Values) define_set_operators(cls);
}

// By position, since hashing a key may change `source`.
void merge_entries(Dict& self, const Dict& source) {
  const auto& entries = source.entries();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].key.is_bound()) self.set(entries[i].key, entries[i].value);
  }
}

void merge(Dict& self, const Value& source) {
  if (class_of(source) == types.dict) {
    merge_entries(self, *source.as<Dict>());
  } else if (const Value keys = find_attribute(source, "keys"_name); keys.is_bound()) {
    for (const Value& key : collect(call(keys))) self.set(key, get_item(source, key));
  } else {
    std::size_t index = 0;
    for (const Value& element : collect(source)) {
      const std::vector<Value> pair = collect(element);
      if (pair.size() != 2) {
        raise("ValueError", "dictionary update sequence element #{} has length {}; 2 is required", index, pair.size());
      }
      self.set(pair[0], pair[1]);
      ++index;
    }
  }
}

Value update(Dict& self, const Args& args) {
  if (args.size() > 1) raise("TypeError", "dict expected at most 1 argument, got {}", args.size());
  if (args.size() == 1) merge(self, args[0]);
  for (std::size_t i = 0; i < args.keywords.size(); ++i) self.set(args.keywords[i], args.values[args.size() + i]);
  return Value::none();
}

Ref<Dict> copy_of(const Dict& dict) {
  auto copy = make<Dict>();
  merge_entries(*copy, dict);
  return copy;
}

// Whether it stands for the str that the run will take from an array.
bool is_unknown_label(const Value& key) {
  return staging && key.is(Kind::Instance) && class_of(key)->lookup("_counts_as"_name).identical(types.str);
}

// Looks a run-time number or label up by comparing it with each key. `use` gets null where none matches.
Value with_found(const Dict& dict, const Value& key, FunctionRef<Value(const Value*)> use, std::size_t first = 0) {
  constexpr std::size_t kMostLabels = 64;  // With more, it is better to unroll the loop that reads them.
  const bool is_label = is_unknown_label(key) && dict.size() <= kMostLabels;
  if (!is_label && !is_unknown_number(key)) return use(dict.find(key));
  const auto may_match = [&](const Value& own) {
    return is_label ? own.is(Kind::Str) : own.is_number() || own.is(Kind::Array);  // Only a scalar can be a key.
  };
  const auto& entries = dict.entries();
  while (first < entries.size() && !may_match(entries[first].key)) ++first;
  if (first == entries.size()) return use(nullptr);
  Value value = entries[first].value;  // A copy, since undoing an arm may move the entries.
  return choose(compare(CompareOp::Eq, key, entries[first].key),
                [&](bool matches) { return matches ? use(&value) : with_found(dict, key, use, first + 1); });
}

Value item(Dict& self, const Args& args) {
  return with_found(self, args[0], [&](const Value* value) {
    Value found = value ? *value : call_special(&self, "__missing__"_name, {args[0]});
    if (!found.is_bound()) raise_with("KeyError", {args[0]});
    return found;
  });
}

Value pop_item(Dict& self, const Args& /*args*/) {
  if (self.size() == 0) raise_with("KeyError", {make_str("popitem(): dictionary is empty")});
  const auto& entries = self.entries();
  const Value key =
      std::find_if(entries.rbegin(), entries.rend(), [](const auto& entry) { return entry.key.is_bound(); })->key;
  return make_tuple({key, self.erase(key)});
}

Value dict_repr(Dict& self, const Args& /*args*/) {
  const Visit visit(&self);
  if (visit.is_cycle()) return make_str("{...}");
  std::string text;
  for (const Dict::Entry& entry : std::vector(self.entries())) {
    if (entry.key.is_bound())
      text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", repr(entry.key), repr(entry.value));
  }
  return make_str("{" + text + "}");
}

Value compare_dicts(CompareOp op, const Value& left, const Value& right) {
  const auto* other = right.as<Dict>();
  if (!other || (op != CompareOp::Eq && op != CompareOp::Ne)) return not_implemented();
  const Visit visit(nullptr);
  const auto is_shared = [&](const Dict::Entry& entry) {
    return !entry.key.is_bound() || has_item(*other, entry.key, entry.value);
  };
  const Dict& self = *left.as<Dict>();
  const bool equal = self.size() == other->size() && std::ranges::all_of(std::vector(self.entries()), is_shared);
  return Value::boolean(equal == (op == CompareOp::Eq));
}

Value from_keys(const Args& args) {
  args.rest().expect("fromkeys", 1, 2);
  Value result = call(args[0]);
  for (const Value& key : collect(args[1])) set_item(result, key, args.size() > 2 ? args[2] : Value::none());
  return result;
}

}  // namespace

void install_dicts() {
  define_view(Part::Keys, "dict_keys");
  define_view(Part::Values, "dict_values");
  define_view(Part::Items, "dict_items");

  Class* cls = types.dict;
  cls->static_method("__new__",
                     [](const Args& args) -> Value { return make_as<Dict>(requested_class(types.dict, args)); });
  cls->class_method("fromkeys", from_keys);
  define_comparisons(cls, compare_dicts);
  cls->set("__hash__"_name, Value::none());
  make_generic(cls);

  const Methods<Dict> methods(cls);
  methods.add("__init__", update);
  methods.add("update", update);
  methods.add("__len__", 0, 0, [](Dict& self, const Args&) { return count_value(self.size()); });
  methods.add("__repr__", 0, 0, dict_repr);
  methods.add("__iter__", 0, 0, [](Dict& self, const Args&) -> Value { return make<DictIterator>(self, Part::Keys); });
  methods.add("__reversed__", 0, 0, [](Dict& self, const Args&) { return reversed_parts(self, Part::Keys); });
  methods.add("__contains__", 1, 1, [](Dict& self, const Args& args) {
    return with_found(self, args[0], [](const Value* value) { return Value::boolean(value != nullptr); });
  });
  methods.add("__getitem__", 1, 1, item);
  methods.add("__setitem__", 2, 2, [](Dict& self, const Args& args) {
    const auto store = [&](const Value& key) {
      self.set(key, args[1]);
      return Value::none();
    };
    return args[0].is(Kind::Choice) ? staging->split(args[0], store) : store(args[0]);
  });
  methods.add("__delitem__", 1, 1, [](Dict& self, const Args& args) {
    if (!self.erase(args[0]).is_bound()) raise_with("KeyError", {args[0]});
  });
  methods.add("__or__", 1, 1, [](Dict& self, const Args& args) -> Value {
    if (!args[0].is(Kind::Dict)) return not_implemented();
    const Ref<Dict> result = copy_of(self);
    merge(*result, args[0]);
    return result;
  });
  methods.add("__ior__", 1, 1, [](Dict& self, const Args& args) {
    merge(self, args[0]);
    return Value(&self);
  });
  methods.add("get", 1, 2, [](Dict& self, const Args& args) {
    return with_found(self, args[0], [&](const Value* value) {
      return value ? *value : args.size() > 1 ? args[1] : Value::none();
    });
  });
  methods.add("setdefault", 1, 2, [](Dict& self, const Args& args) {
    if (const Value* value = self.find(args[0])) return *value;
    Value value = args.size() > 1 ? args[1] : Value::none();
    self.set(args[0], value);
    return value;
  });
  methods.add("pop", 1, 2, [](Dict& self, const Args& args) {
    if (Value value = self.erase(args[0]); value.is_bound()) return value;
    if (args.size() == 1) raise_with("KeyError", {args[0]});
    return args[1];
  });
  methods.add("popitem", 0, 0, pop_item);
  methods.add("clear", 0, 0, [](Dict& self, const Args&) { self.clear(); });
  methods.add("copy", 0, 0, [](Dict& self, const Args&) -> Value { return copy_of(self); });
  methods.add("keys", 0, 0, [](Dict& self, const Args&) -> Value { return make<View>(&self, Part::Keys); });
  methods.add("values", 0, 0, [](Dict& self, const Args&) -> Value { return make<View>(&self, Part::Values); });
  methods.add("items", 0, 0, [](Dict& self, const Args&) -> Value { return make<View>(&self, Part::Items); });
  cls->pass_choices({"__setitem__"});
}

}  // namespace msc::builtins
