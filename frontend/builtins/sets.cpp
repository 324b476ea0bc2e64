// The methods of set and frozenset.
#include "frontend/builtins/numbers.h"
#include "frontend/builtins/set.h"

namespace msc::builtins {
namespace {

Class* frozen_class;

class SetIterator : public WithFields<SetIterator, Iterator, 3> {
 public:
  explicit SetIterator(Set* set = nullptr) {
    fields_[kSet] = set;
    fields_[kSize] = count_value(set ? set->size() : 0);
    fields_[kPosition] = Value::integer(0);
  }

  Value next() override {
    const Set& set = *known(field(kSet)).as<Set>();
    if (set.size() != static_cast<std::size_t>(to_int(field(kSize))))
      raise("RuntimeError", "Set changed size during iteration");
    auto position = static_cast<std::size_t>(to_int(field(kPosition)));
    Value member = set.next_member(position);
    set_field(kPosition, count_value(position));
    return member;
  }

 private:
  enum Field : std::uint8_t { kSet, kSize, kPosition };
};

Ref<Set> empty_like(const Set& set) {
  return make_as<Set>(set.cls()->is_subclass_of(frozen_class) ? frozen_class : types.set);
}

// Each of these four changes `self` by the members of an iterable.

void unite(Set& self, const Value& other) {
  if (const auto* set = other.as<Set>()) return self.add_all(*set);
  const Ref<Iterator> iterator = iterate(other);
  for (Value member; (member = iterator->next()).is_bound();) self.add(member);
}

Ref<Set> as_set(const Value& iterable) {
  if (auto* set = iterable.as<Set>()) return set;
  auto set = make<Set>();
  unite(*set, iterable);
  return set;
}

void intersect(Set& self, const Value& iterable) {
  const Ref<Set> other = as_set(iterable);
  const bool other_leads = other->size() <= self.size() || !iterable.is(Kind::Set);
  const auto common = make<Set>();
  for (const Value& member : (other_leads ? *other : self).members()) {
    if ((other_leads ? self : *other).contains(member)) common->add(member);
  }
  self.clear();
  self.add_all(*common);
}

void subtract(Set& self, const Value& other) {
  for (const Value& member : collect(other)) self.erase(member);
}

void toggle(Set& self, const Value& other) {
  for (const Value& member : as_set(other)->members()) {
    if (!self.erase(member)) self.add(member);
  }
}

using Change = void (*)(Set&, const Value&);

template <Change kChange>
void update(Set& self, const Args& args) {
  for (const Value& other : args) kChange(self, other);
}

template <Change kChange>
Value combined(Set& self, const Args& args) {
  const Ref<Set> result = empty_like(self);
  result->add_all(self);
  update<kChange>(*result, args);
  return result;
}

template <Change kChange>
void define_operation(Class* cls, std::string_view name, std::string_view update_name, std::string_view dunder,
                      std::string_view in_place_dunder) {
  const Methods<Set> methods(cls);
  methods.add(name, kChange == toggle ? 1 : 0, kChange == toggle ? 1 : kMany, combined<kChange>);
  methods.add(dunder, 1, 1, [](Set& self, const Args& args) {
    return args[0].is(Kind::Set) ? combined<kChange>(self, args) : not_implemented();
  });
  if (cls == frozen_class) return;
  methods.add(update_name, 0, kMany, update<kChange>);
  methods.add(in_place_dunder, 1, 1, [](Set& self, const Args& args) {
    if (!args[0].is(Kind::Set)) return not_implemented();
    kChange(self, args[0]);
    return Value(&self);
  });
}

bool is_subset(const Set& part, const Set& whole) {
  return part.size() <= whole.size() &&
         std::ranges::all_of(part.members(), [&](const Value& member) { return whole.contains(member); });
}

Value compare_sets(CompareOp op, const Value& left, const Value& right) {
  if (!right.is(Kind::Set)) return not_implemented();
  const Set& a = *left.as<Set>();
  const Set& b = *right.as<Set>();
  if (a.size() > b.size() ? !is_subset(b, a) : !is_subset(a, b)) return Value::boolean(op == CompareOp::Ne);
  return Value::boolean(holds(op, a.size(), b.size()));
}

Value set_repr(Set& self, const Args& /*args*/) {
  if (self.size() == 0) return make_str(type_name(&self) + "()");
  std::string text = repr(make_list(self.members()));
  text.front() = '{';
  text.back() = '}';
  return make_str(self.cls() == types.set ? text : fmt::format("{}({})", type_name(&self), text));
}

void define_common(Class* cls) {
  define_operation<unite>(cls, "union", "update", "__or__", "__ior__");
  define_operation<intersect>(cls, "intersection", "intersection_update", "__and__", "__iand__");
  define_operation<subtract>(cls, "difference", "difference_update", "__sub__", "__isub__");
  define_operation<toggle>(cls, "symmetric_difference", "symmetric_difference_update", "__xor__", "__ixor__");
  define_comparisons(cls, compare_sets);
  make_generic(cls);

  const Methods<Set> methods(cls);
  methods.add("__len__", 0, 0, [](Set& self, const Args&) { return count_value(self.size()); });
  methods.add("__repr__", 0, 0, set_repr);
  methods.add("__contains__", 1, 1, [](Set& self, const Args& args) {
    if (is_unknown_number(args[0])) return compare(CompareOp::In, args[0], make_tuple(self.members()));
    return Value::boolean(self.contains(class_of(args[0]) == types.set ? call(frozen_class, args) : args[0]));
  });
  // Positions in the table do not survive the journal.
  methods.add("__iter__", 0, 0, [](Set& self, const Args&) {
    return staging ? Value(iterate(make_tuple(self.members()))) : Value(make<SetIterator>(&self));
  });
  methods.add("copy", 0, 0, combined<unite>);
  methods.add("issubset", 1, 1,
              [](Set& self, const Args& args) { return Value::boolean(is_subset(self, *as_set(args[0]))); });
  methods.add("issuperset", 1, 1,
              [](Set& self, const Args& args) { return Value::boolean(is_subset(*as_set(args[0]), self)); });
  methods.add("isdisjoint", 1, 1, [](Set& self, const Args& args) {
    return Value::boolean(
        std::ranges::none_of(collect(args[0]), [&](const Value& member) { return self.contains(member); }));
  });
}

void install_frozenset() {
  Class* cls = frozen_class = Class::create("frozenset"_name);
  define_common(cls);
  cls->static_method("__new__", [](const Args& args) -> Value {
    const auto set = make_as<Set>(requested_class(frozen_class, args));
    args.rest().expect("frozenset", 0, 1);
    update<unite>(*set, args.rest());
    return set;
  });
  Methods<Set>(cls).add("__hash__", 0, 0, [](Set& self, const Args&) {
    std::size_t sum = self.size();
    for (const Value& member : self.members()) sum += hash(make_tuple({member}));
    return hash_value(sum >> 3);
  });
  builtins_module().set("frozenset", cls);
}

}  // namespace

void install_sets() {
  install_frozenset();
  Class* cls = types.set;
  define_common(cls);
  cls->static_method("__new__",
                     [](const Args& args) -> Value { return make_as<Set>(requested_class(types.set, args)); });
  cls->set("__hash__"_name, Value::none());

  const Methods<Set> methods(cls);
  methods.add("__init__", 0, 1, [](Set& self, const Args& args) {
    self.clear();
    update<unite>(self, args);
  });
  methods.add("add", 1, 1, [](Set& self, const Args& args) { self.add(args[0]); });
  methods.add("discard", 1, 1, [](Set& self, const Args& args) { self.erase(args[0]); });
  methods.add("remove", 1, 1, [](Set& self, const Args& args) {
    if (!self.erase(args[0])) raise_with("KeyError", {args[0]});
  });
  methods.add("pop", 0, 0, [](Set& self, const Args&) {
    Value member = self.pop();
    if (!member.is_bound()) raise_with("KeyError", {make_str("pop from an empty set")});
    return member;
  });
  methods.add("clear", 0, 0, [](Set& self, const Args&) { self.clear(); });
}

}  // namespace msc::builtins
