// iter, next, and the iterators that wrap others. A wrapper forwards what remains, so that a loop over it
// can become a run-time loop.
#include "frontend/builtins/natives.h"

namespace msc::builtins {
namespace {

using Step = Value (Iterator::*)();

Iterator& iterator_in(const Value& value) { return *known(value).as<Iterator>(); }
const std::vector<Value>& items_in(const Value& tuple) { return known(tuple).as<Tuple>()->items(); }

Value iterators_over(const Args& iterables) {
  std::vector<Value> iterators;
  for (const Value& iterable : iterables) iterators.emplace_back(iterate(iterable));
  return make_tuple(std::move(iterators));
}

// One item from each, as far as they have one.
std::vector<Value> step_all(const std::vector<Value>& iterators, Step step) {
  std::vector<Value> items;
  items.reserve(iterators.size());
  for (const Value& iterator : iterators) {
    Value item = (iterator_in(iterator).*step)();
    if (!item.is_bound()) break;
    items.push_back(std::move(item));
  }
  return items;
}

Value fewest_remaining(const std::vector<Value>& iterators) {
  Value fewest;
  for (const Value& iterator : iterators) {
    // Sharing one iterator, as in zip(it, it), uses it up faster than it says.
    if (std::ranges::count_if(iterators, [&](const Value& other) { return other.identical(iterator); }) > 1) return {};
    const Value counts[] = {iterator_in(iterator).remaining(), fewest};
    if (!counts[0].is_bound()) return {};
    if (!fewest.is_bound()) {
      fewest = counts[0];
    } else if (counts[0].is_symbolic() || fewest.is_symbolic()) {
      fewest = staging->numeric("min", counts);
    } else {
      fewest = Value::integer(std::min(counts[0].as_int(), fewest.as_int()));
    }
  }
  return fewest;
}

class Zip : public WithFields<Zip, Iterator, 2> {
 public:
  Zip() = default;
  explicit Zip(const Args& args) {
    const auto options = Args{args.end(), 0, args.keywords}.bind("zip", {"strict"}, 0);
    fields_[kSources] = iterators_over(args);
    fields_[kStrict] = Value::boolean(flag(options[0]));
  }

  Value next() override { return advance(&Iterator::next); }
  Value take() override { return advance(&Iterator::take); }
  Value remaining() override { return is_true(field(kStrict)) ? Value() : fewest_remaining(items_in(field(kSources))); }

 private:
  enum Field : std::uint8_t { kSources, kStrict };

  Value advance(Step step) {
    const auto& sources = items_in(field(kSources));
    std::vector<Value> items = step_all(sources, step);
    if (!items.empty() && items.size() == sources.size()) return make_tuple(std::move(items));
    if (!is_true(field(kStrict))) return {};
    if (!items.empty()) reject(items.size(), "shorter");
    for (std::size_t i = 1; i < sources.size(); ++i) {
      if (iterator_in(sources[i]).next().is_bound()) reject(i, "longer");
    }
    return {};
  }

  [[noreturn]] static void reject(std::size_t index, std::string_view fault) {
    raise("ValueError", "zip() argument {} is {} than argument{}{}", index + 1, fault, index == 1 ? " " : "s 1-",
          index);
  }
};

class Map : public WithFields<Map, Iterator, 2> {
 public:
  Map() = default;
  explicit Map(const Args& args) {
    args.expect("map", 2, kMany);
    fields_[kFunction] = args[0];
    fields_[kSources] = iterators_over(args.rest());
  }

  Value next() override { return advance(&Iterator::next); }
  Value take() override { return advance(&Iterator::take); }
  Value remaining() override { return fewest_remaining(items_in(field(kSources))); }

 private:
  enum Field : std::uint8_t { kFunction, kSources };

  Value advance(Step step) {
    const auto& sources = items_in(field(kSources));
    const std::vector<Value> items = step_all(sources, step);
    return items.size() == sources.size() ? call(field(kFunction), Args{items.data(), items.size()}) : Value();
  }
};

class Enumerate : public WithFields<Enumerate, Iterator, 2> {
 public:
  Enumerate() = default;
  explicit Enumerate(const Args& args) {
    const auto given = args.bind("enumerate", {"iterable", "start"}, 1);
    fields_[kSource] = iterate(given[0]);
    fields_[kCount] = given[1].is_bound() ? index_of(given[1]) : Value::integer(0);
  }

  Value next() override { return advance(&Iterator::next); }
  Value take() override { return advance(&Iterator::take); }
  Value remaining() override { return iterator_in(field(kSource)).remaining(); }

 private:
  enum Field : std::uint8_t { kSource, kCount };

  Value advance(Step step) {
    Value item = (iterator_in(field(kSource)).*step)();
    if (!item.is_bound()) return {};
    Value pair = make_tuple({field(kCount), std::move(item)});
    set_field(kCount, binary(BinaryOp::Add, field(kCount), Value::integer(1)));
    return pair;
  }
};

class Filter : public WithFields<Filter, Iterator, 2> {
 public:
  Filter() = default;
  explicit Filter(const Args& args) {
    args.expect("filter", 2, 2);
    fields_[kPredicate] = args[0];
    fields_[kSource] = iterate(args[1]);
  }

  Value next() override {
    for (Value item; (item = iterator_in(field(kSource)).next()).is_bound(); poll_interrupt()) {
      if (is_true(field(kPredicate).is_none() ? item : call(field(kPredicate), {item}))) return item;
    }
    return {};
  }

 private:
  enum Field : std::uint8_t { kPredicate, kSource };
};

// While specializing, a generator can push its items through run-time loops and conditions, which these cannot pass on.
Value as_generator(std::string_view name, const Args& args) {
  const bool wraps_generator = std::ranges::any_of(args, [](const Value& each) { return each.is(Kind::Generator); });
  const bool has_twin =
      name == "filter" || (wraps_generator && (name == "enumerate" || (name == "map" && args.size() == 2)));
  return has_twin ? call(import_from("_loops", std::string(name) + "_of"), args) : Value();
}

template <class Wrapper>
void define_wrapper(std::string_view name) {
  Class* cls = Class::create(intern(name), {types.iterator});
  cls->static_method("__new__", [cls, name](const Args& args) -> Value {
    Class* requested = requested_class(cls, args);
    if (Value twin = staging && requested == cls ? as_generator(name, args.rest()) : Value(); twin.is_bound())
      return twin;
    return make_as<Wrapper>(requested, args.rest());
  });
  cls->method("__init__", [](const Args&) { return Value::none(); });
  cls->pass_choices({"__new__", "__init__"});
  builtins_module().set(name, cls);
}

Value reversed(const Args& args) {
  if (Value result = call_special(args[0], "__reversed__"_name); result.is_bound()) return result;
  if (!args[0].is(Kind::Choice) &&
      !(class_of(args[0])->lookup_cell("__getitem__"_name) && class_of(args[0])->lookup_cell("__len__"_name))) {
    raise("TypeError", "'{}' object is not reversible", type_name(args[0]));
  }
  const Value count = length(args[0]);
  return iterate_by_index(args[0], binary(BinaryOp::Sub, count, Value::integer(1)), Value::integer(-1), count);
}

Value iter(const Args& args) {
  if (args.size() == 2) return call(import_from("_loops", "until"), args);
  if (args[0].is(Kind::Instance)) {
    if (Value result = call_special(args[0], "__iter__"_name); result.is_bound()) return result;
  }
  return iterate(args[0]);
}

Value next(const Args& args) {
  if (staging && args[0].is(Kind::Generator) && !args[0].object()->is_shared())
    return call(import_from("_loops", "first_of"), args);
  if (auto* iterator = args[0].as<Iterator>(); iterator && args.size() == 2) {
    Value item = iterator->next();
    return item.is_bound() ? item : args[1];
  }
  try {
    Value item = call_special(args[0], "__next__"_name);
    if (!item.is_bound()) raise("TypeError", "'{}' object is not an iterator", type_name(args[0]));
    return item;
  } catch (const Error& error) {
    if (args.size() == 1 || !error.is("StopIteration")) throw;
    return args[1];
  }
}

}  // namespace

void install_iterators() {
  define_wrapper<Zip>("zip");
  define_wrapper<Map>("map");
  define_wrapper<Enumerate>("enumerate");
  define_wrapper<Filter>("filter");
  Module& module = builtins_module();
  define(module, "reversed", 1, 1, reversed);
  define(module, "iter", 1, 2, iter);
  define(module, "next", 1, 2, next);
  module.pass_choices({"reversed", "iter"});
}

}  // namespace msc::builtins
