// tuple and list.
#include <numeric>

#include "frontend/builtins/slices.h"
#include "frontend/objects/appends.h"
#include "frontend/objects/dialect.h"

namespace msc::builtins {
namespace {

using Items = std::vector<Value>;

template <class Sequence>
constexpr bool kIsList = std::is_same_v<Sequence, List>;

// A bool that is Unknown when the items are run-time numbers.
Value same(const Value& left, const Value& right) {
  if (left.identical(right)) return Value::boolean(true);
  if (left.is(Kind::Array) || right.is(Kind::Array)) {
    if (Value equal = ask_dialect(&Dialect::items_equal, {left, right}); equal.is_bound()) return equal;
  }
  return truth(compare(CompareOp::Eq, left, right));
}

// Whether an index, a count or a slice will be known only at run time. The library then does the work, in loops.
bool comes_late(const Value& key) {
  if (!staging) return false;
  if (const auto* slice = key.as<Slice>())
    return comes_late(slice->start()) || comes_late(slice->stop()) || comes_late(slice->step());
  return key.is_symbolic() || (key.is(Kind::Array) && index_of(key).is_symbolic());
}

Value in_library(std::string_view name, const Value& self, const Args& args) {
  return call_with_self(import_from("_lists", name), self, args);
}

// Thrown by a comparison that a native loop cannot wait for.
struct Undecided {};

bool decided(const Value& condition) {
  if (condition.is_symbolic()) throw Undecided{};
  return condition.as_bool();
}

Items select(const Items& items, const Stride& stride) {
  Items result;
  result.reserve(stride.count);
  for (std::size_t i = 0; i < stride.count; ++i) result.push_back(items[stride.at(i)]);
  return result;
}

Items repeat(const Items& items, std::int64_t count) {
  Items result;
  if (items.empty()) return result;
  if (static_cast<std::size_t>(count) > result.max_size() / items.size()) throw std::bad_alloc();
  result.reserve(items.size() * static_cast<std::size_t>(count));
  for (std::int64_t i = 0; i < count; ++i) result.insert(result.end(), items.begin(), items.end());
  return result;
}

// The loops below index afresh and copy each item, because comparing or printing one can change its list.

Value items_equal(const Items& left, const Items& right) {
  Value result = Value::boolean(left.size() == right.size());
  for (std::size_t i = 0; i < std::min(left.size(), right.size()) && (result.is_symbolic() || result.as_bool()); ++i) {
    result = binary(BinaryOp::And, result, same(Value(left[i]), Value(right[i])));
  }
  return result;
}

Value compare_items(CompareOp op, const Items& left, const Items& right, std::size_t first = 0) {
  if (op == CompareOp::Eq) return items_equal(left, right);
  if (op == CompareOp::Ne) return logical_not(items_equal(left, right));
  for (std::size_t i = first; i < std::min(left.size(), right.size()); ++i) {
    const Value a = left[i];
    const Value b = right[i];
    const Value equal = same(a, b);
    if (equal.is_bool() && equal.as_bool()) continue;
    return choose(equal, [&](bool tie) { return tie ? compare_items(op, left, right, i + 1) : compare(op, a, b); });
  }
  return Value::boolean(holds(op, left.size(), right.size()));
}

Value contains(const Items& items, const Value& wanted) {
  Value result = Value::boolean(false);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Value found = same(Value(items[i]), wanted);
    if (found.is_symbolic()) {
      result = binary(BinaryOp::Or, result, found);
    } else if (found.as_bool()) {
      return found;
    }
  }
  return result;
}

std::optional<std::size_t> find(const Items& items, const Args& args) {
  const std::size_t stop = clamp_bound(args.size() > 2 ? args[2] : Value(), items.size(), items.size());
  for (std::size_t i = clamp_bound(args.size() > 1 ? args[1] : Value(), items.size(), 0);
       i < std::min(stop, items.size()); ++i) {
    if (staging ? decided(same(Value(items[i]), args[0])) : equals(Value(items[i]), args[0])) return i;
  }
  return std::nullopt;
}

std::string join_reprs(const Object& owner, const Items& items) {
  const Visit visit(&owner);
  if (visit.is_cycle()) return "...";
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) text += (i == 0 ? "" : ", ") + repr(Value(items[i]));
  return text + (items.size() == 1 && owner.kind() == Kind::Tuple ? "," : "");
}

template <class Sequence>
Value item(Sequence& self, const Args& args) {
  if (args[0].is(Kind::Slice) && comes_late(args[0]))
    return call(kIsList<Sequence> ? types.list : types.tuple, {in_library("sliced", &self, args)});
  if (const auto* slice = args[0].as<Slice>())
    return make<Sequence>(select(self.items(), resolve(*slice, self.items().size())));
  const Value index = sequence_index(args[0], kIsList<Sequence> ? "list" : "tuple");
  const std::string_view what = kIsList<Sequence> ? "list index" : "tuple index";
  if (index.is_symbolic()) return pick(index, Items(self.items()), what);
  return self.items()[position_of(index, self.items().size(), what)];
}

template <class Sequence>
Value concatenate(Sequence& self, const Args& args) {
  if (args[0].is(Kind::Choice)) {
    return staging->split(args[0], [&](const Value& other) { return binary(BinaryOp::Add, &self, other); });
  }
  const auto* other =
      is_instance(args[0], kIsList<Sequence> ? types.list : types.tuple) ? args[0].as<Sequence>() : nullptr;
  if (!other) {
    if (args[0].is_object() && class_of(args[0])->lookup_cell("__radd__"_name)) return not_implemented();
    if (const Value items = ask_dialect(&Dialect::as_sequence, {args[0]}); items.is_bound())
      return binary(BinaryOp::Add, &self, items);
    raise("TypeError", "can only concatenate {0} (not \"{1}\") to {0}", kIsList<Sequence> ? "list" : "tuple",
          type_name(args[0]));
  }
  if (kIsList<Sequence> && staging && other->cls() != types.list) {  // Its length may come at run time.
    const Value result = make<Sequence>(self.items());
    call_method(result, "extend"_name, {args[0]});
    return result;
  }
  Items items;
  items.reserve(self.items().size() + other->items().size());
  items.insert(items.end(), self.items().begin(), self.items().end());
  items.insert(items.end(), other->items().begin(), other->items().end());
  return make<Sequence>(std::move(items));
}

template <class Sequence>
Value multiply(Sequence& self, const Args& args) {
  if (repeats_at_run_time(args[0])) return in_library("__mul__", &self, args);
  const auto count = repeat_count(args[0]);
  return count ? Value(make<Sequence>(repeat(self.items(), *count))) : not_implemented();
}

template <class Sequence>
void define_sequence(Class* cls) {
  const Methods<Sequence> methods(cls);
  methods.add("__len__", 0, 0, [](Sequence& self, const Args&) { return count_value(self.items().size()); });
  methods.add("__getitem__", 1, 1, item<Sequence>);
  methods.add("__add__", 1, 1, concatenate<Sequence>);
  methods.add("__mul__", 1, 1, multiply<Sequence>);
  methods.add("__rmul__", 1, 1, multiply<Sequence>);
  methods.add("__contains__", 1, 1, [](Sequence& self, const Args& args) { return contains(self.items(), args[0]); });
  methods.add("__repr__", 0, 0, [](Sequence& self, const Args&) {
    const std::string text = join_reprs(self, self.items());
    return make_str(kIsList<Sequence> ? "[" + text + "]" : "(" + text + ")");
  });
  methods.add("count", 1, 1, [](Sequence& self, const Args& args) {
    Value count = Value::integer(0);
    for (const Value& each : Items(self.items())) count = binary(BinaryOp::Add, count, same(each, args[0]));
    return count;
  });
  methods.add("index", 1, 3, [](Sequence& self, const Args& args) {
    try {
      if (const auto position = find(self.items(), args)) return count_value(*position);
    } catch (const Undecided&) {
      return in_library("index", &self, args);
    }
    if (kIsList<Sequence>) raise("ValueError", "{} is not in list", repr(args[0]));
    raise("ValueError", "tuple.index(x): x not in tuple");
  });
  define_comparisons(cls, [](CompareOp op, const Value& left, const Value& right) {
    if (!right.as<Sequence>()) return not_implemented();
    const Visit visit(nullptr);
    return compare_items(op, left.as<Sequence>()->items(), right.as<Sequence>()->items());
  });
  make_generic(cls);
  cls->pass_choices({"__len__", "__getitem__", "__add__", "__mul__", "__rmul__", "__contains__", "count"});
}

Value construct_tuple(const Args& args) {
  Class* cls = requested_class(types.tuple, args);
  args.rest().expect("tuple", 0, 1);
  if (args.size() == 1) return make_as<Tuple>(cls);
  if (cls == types.tuple && class_of(args[1]) == cls) return args[1];
  if (!staging || cls != types.tuple) return make_as<Tuple>(cls, collect(args[1]));
  const auto from_list = [](const Value& list) {
    return class_of(list) == run_time_list ? call_method(list, "_as_tuple"_name) : make_tuple(collect(list));
  };
  const Value list = list_of(args[1]);
  return list.is(Kind::Choice) ? staging->split(list, from_list) : from_list(list);
}

void append(List& self, const Args& args) {
  if (List* tail = staging ? &tail_of(self) : &self; tail != &self)
    return void(call_method(tail, "append"_name, {args[0]}));
  const ScopedValue storing(interpreter.reads_to_store, true);
  self.writable_items().push_back(args[0]);
}

void extend(List& self, const Value& iterable) {
  if (List* tail = staging ? &tail_of(self) : &self; tail != &self)
    return void(call_method(tail, "extend"_name, {iterable}));
  const bool plain = class_of(iterable) == types.list || class_of(iterable) == types.tuple;
  if (staging && class_of(iterable)->lookup_cell("_as_list"_name) && self.cls() == types.list)
    return void(call(run_time_list->lookup("extend"_name), {&self, iterable}));
  if (staging && !plain) {
    for_each(iterable, [&](Value item) { call_method(&self, "append"_name, {std::move(item)}); });
    return;
  }
  Items more = collect(iterable);
  Items& items = self.writable_items();
  items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

void initialize_list(List& self, const Args& args) {
  if (!self.items().empty()) self.writable_items().clear();
  if (args.size() == 0) return;
  if (staging && self.cls() == types.list) {
    const auto become = [&](const Value& list) {
      self.will_write();
      self.restore(list.object()->contents());  // Keeps a run-time length.
      return Value::none();
    };
    const Value list = list_of(args[0]);
    list.is(Kind::Choice) ? staging->split(list, become) : become(list);
  } else {
    Items items = collect(args[0]);
    self.writable_items() = std::move(items);
  }
}

void assign_slice(List& self, const Slice& slice, const Value& iterable) {
  Items given = collect(iterable);
  const Stride stride = resolve(slice, self.items().size());
  Items& items = self.writable_items();
  if (stride.step == 1) {
    const auto first = items.begin() + stride.start;
    items.insert(items.erase(first, first + static_cast<std::ptrdiff_t>(stride.count)), given.begin(), given.end());
    return;
  }
  if (given.size() != stride.count) {
    raise("ValueError", "attempt to assign sequence of size {} to extended slice of size {}", given.size(),
          stride.count);
  }
  for (std::size_t i = 0; i < stride.count; ++i) items[stride.at(i)] = std::move(given[i]);
}

// Unless it is a long list of numbers, each item becomes the new value or stays, as the index turns out at run time.
void assign_at_run_time(List& self, const Value& index, const Value& value) {
  if (is_true(call(run_time_list->lookup("_prepare_store"_name), {&self, value}))) return set_item(&self, index, value);
  const auto size = static_cast<std::int64_t>(self.items().size());
  const Value position = get_item(make<Range>(Value::integer(0), Value::integer(size), Value::integer(1)), index);
  for (std::int64_t i = 0; i < size; ++i) {
    const Value old = self.items()[static_cast<std::size_t>(i)];
    Value joined =
        choose(compare(CompareOp::Eq, position, Value::integer(i)), [&](bool here) { return here ? value : old; });
    self.writable_items()[static_cast<std::size_t>(i)] = std::move(joined);
  }
}

Value assign(List& self, const Args& args) {
  if (args[0].is(Kind::Slice) && (comes_late(args[0]) || class_of(args[1]) == run_time_list))
    return in_library("assign_slice", &self, args);
  if (const auto* slice = args[0].as<Slice>()) {
    assign_slice(self, *slice, args[1]);
  } else if (const Value index = sequence_index(args[0], "list"); index.is_symbolic()) {
    assign_at_run_time(self, index, args[1]);
  } else {
    self.writable_items()[position_of(index, self.items().size(), "list assignment index")] = args[1];
  }
  return Value::none();
}

Value take_out(List& self, std::size_t position) {
  Items& items = self.writable_items();
  Value item = std::move(items[position]);
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(position));
  return item;
}

Value erase(List& self, const Args& args) {
  if (comes_late(args[0])) return in_library("__delitem__", &self, args);
  if (const auto* slice = args[0].as<Slice>()) {
    const Stride stride = resolve(*slice, self.items().size());
    Items& items = self.writable_items();
    for (std::size_t i = 0; i < stride.count; ++i) items[stride.at(i)] = Value();
    std::erase_if(items, [](const Value& item) { return !item.is_bound(); });
  } else {
    take_out(self, position_of(sequence_index(args[0], "list"), self.items().size(), "list assignment index"));
  }
  return Value::none();
}

bool is_less(const Value& left, const Value& right) {
  if (left.is_int() && right.is_int()) return left.as_int() < right.as_int();
  if (left.is_float() && right.is_float()) return left.as_float() < right.as_float();
  if (class_of(left) == types.str && class_of(right) == types.str) return text_of(left) < text_of(right);
  return decided(truth(compare(CompareOp::Lt, left, right)));
}

// A first run, and then binary insertion. CPython sorts a short list so, and thus NaNs end in the same places.
void sort_short(std::vector<std::size_t>& order, FunctionRef<bool(std::size_t, std::size_t)> less) {
  if (order.size() < 2) return;
  const bool descends = less(order[1], order[0]);
  auto next = order.begin() + 2;
  while (next != order.end() && less(*next, next[-1]) == descends) ++next;
  if (descends) std::reverse(order.begin(), next);
  for (; next != order.end(); ++next) std::rotate(std::upper_bound(order.begin(), next, *next, less), next, next + 1);
}

// A merge sort, which unlike the standard library's stays in bounds when the program's `<` is no order.
std::vector<std::size_t> sorted_order(const Items& keys) {
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  const auto less = [&](std::size_t a, std::size_t b) { return is_less(keys[a], keys[b]); };
  if (constexpr std::size_t kShort = 64; keys.size() < kShort) {
    sort_short(order, less);
    return order;
  }
  std::vector<std::size_t> merged(keys.size());
  const auto at = [&](std::size_t position) { return order.data() + std::min(position, order.size()); };
  for (std::size_t run = 1; run < keys.size(); run *= 2) {
    poll_interrupt();
    for (std::size_t i = 0; i < keys.size(); i += 2 * run) {
      std::merge(at(i), at(i + run), at(i + run), at(i + 2 * run), merged.data() + i, less);
    }
    order.swap(merged);
  }
  return order;
}

Value sort(List& self, const Args& args) {
  if (args.size() > 0) raise("TypeError", "sort() takes no positional arguments");
  const auto options = args.bind("sort", {"key", "reverse"}, 0);
  Items items = self.items();
  Items keys;
  if (is_given(options[0])) {
    for (const Value& item : items) keys.push_back(call(options[0], {item}));
  }
  // Reversing before and after keeps equal items in their order.
  const bool descending = flag(options[1]);
  if (descending) {
    std::ranges::reverse(items);
    std::ranges::reverse(keys);
  }
  std::vector<std::size_t> order;
  try {
    order = sorted_order(keys.empty() ? items : keys);
  } catch (const Undecided&) {
    if (descending) std::ranges::reverse(keys);
    return call(import_from("_lists", "sort_by"),
                {&self, make_list(keys.empty() ? self.items() : keys), Value::boolean(descending)});
  }
  Items sorted;
  sorted.reserve(items.size());
  for (const std::size_t position : order) sorted.push_back(std::move(items[position]));
  if (descending) std::ranges::reverse(sorted);
  if (self.items().size() != sorted.size()) raise("ValueError", "list modified during sort");
  self.writable_items() = std::move(sorted);
  return Value::none();
}

void install_list() {
  Class* cls = types.list;
  define_sequence<List>(cls);
  cls->static_method("__new__",
                     [](const Args& args) -> Value { return make_as<List>(requested_class(types.list, args)); });
  cls->set("__hash__"_name, Value::none());
  const Methods<List> methods(cls);
  methods.add("__init__", 0, 1, initialize_list);
  methods.add("__setitem__", 2, 2, assign);
  methods.add("__delitem__", 1, 1, erase);
  methods.add("__iadd__", 1, 1, [](List& self, const Args& args) {
    extend(self, args[0]);
    return Value(&self);
  });
  methods.add("__imul__", 1, 1, [](List& self, const Args& args) {
    self.writable_items() = repeat(self.items(), std::max<std::int64_t>(to_int(args[0]), 0));
    return Value(&self);
  });
  methods.add("append", 1, 1, append);
  methods.add("extend", 1, 1, [](List& self, const Args& args) { extend(self, args[0]); });
  methods.add("insert", 2, 2, [](List& self, const Args& args) {
    if (comes_late(args[0])) return in_library("insert", &self, args);
    const auto position = static_cast<std::ptrdiff_t>(clamp_bound(index_of(args[0]), self.items().size(), 0));
    Items& items = self.writable_items();
    items.insert(items.begin() + position, args[1]);
    return Value::none();
  });
  methods.add("pop", 0, 1, [](List& self, const Args& args) {
    if (args.size() > 0 && comes_late(args[0])) return in_library("pop", &self, args);
    const std::size_t size = self.items().size();
    if (size == 0) raise("IndexError", "pop from empty list");
    return take_out(self, args.size() == 0 ? size - 1 : position_of(index_of(args[0]), size, "pop index"));
  });
  methods.add("remove", 1, 1, [](List& self, const Args& args) {
    if (staging) return in_library("remove", &self, args);
    const auto position = find(self.items(), args);
    if (!position || *position >= self.items().size()) raise("ValueError", "list.remove(x): x not in list");
    take_out(self, *position);
    return Value::none();
  });
  methods.add("clear", 0, 0, [](List& self, const Args&) { self.writable_items().clear(); });
  methods.add("reverse", 0, 0, [](List& self, const Args&) { std::ranges::reverse(self.writable_items()); });
  methods.add("copy", 0, 0, [](List& self, const Args&) { return make_list(self.items()); });
  methods.add("sort", sort);
  cls->pass_choices({"__init__", "__setitem__", "__delitem__", "__iadd__", "append", "extend", "insert", "pop", "clear",
                     "reverse", "copy"});
}

}  // namespace

void install_sequences() {
  define_sequence<Tuple>(types.tuple);
  types.tuple->static_method("__new__", construct_tuple);
  Methods<Tuple>(types.tuple).add("__hash__", 0, 0, [](Tuple& self, const Args&) {
    return hash_value(hash(make_tuple(self.items())));
  });
  install_list();
}

}  // namespace msc::builtins
