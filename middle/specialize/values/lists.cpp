#include "middle/specialize/values/lists.h"

#include "frontend/objects/interpreter.h"
#include "frontend/objects/natives.h"
#include "middle/specialize/specializer.h"
#include "middle/specialize/trace/environment.h"
#include "middle/specialize/values/mixed.h"

namespace msc::specialize {
namespace {

Contents read_live(Object& object) {
  object.did_read();
  return object.contents();
}

Value add(const Value& a, const Value& b) { return py::binary(BinaryOp::Add, a, b); }
Value subtract(const Value& a, const Value& b) { return py::binary(BinaryOp::Sub, a, b); }

Value list_helper(std::string_view name) { return py::import_from("_lists", name); }

Contents run_time_contents(Value length, Value tree) {
  return {py::run_time_list, nullptr, {std::move(length), std::move(tree)}};
}

Value make_list(Contents contents) { return copy_with(*py::make<py::List>(), std::move(contents)); }

void store(const Value& list, Contents contents) {
  list.object()->will_write();
  list.object()->restore(std::move(contents));
}

// Brings both to run-time form, with one element.
void stack_together(Contents& a, Contents& b) {
  std::optional<Element> element;
  if (!admit_items(element, a, read_live) || !admit_items(element, b, read_live))
    py::escape("a list whose length is known only at run time holds items of different types or shapes");
  Specializer& specializer = Specializer::current();
  if (!is_run_time_list(b)) {
    freeze_stored(b.fields, specializer.trip_epoch);
  } else if (has_mutable_items(b.fields[1])) {
    specializer.stores_shared_items = true;  // They may be in `a` already.
  }
  for (Contents* list : {&a, &b}) stack_list(*list, *element, read_live);
}

// The column, with room after `length` for the rows of `more`. Its capacity doubles, so an append costs O(1), as does
// each of its derivatives. An empty list may not yet have met the symbolic extents of its items.
DataRef with_room(const Column& column, const Value& length, const DataRef& more) {
  constexpr std::int64_t kLeastSpare = 8;
  const DataRef held = column.data();
  const Value added = tracing::extent(more, 0);
  Value agrees = Value::boolean(true);
  for (std::size_t axis = 1; axis < held->rank(); ++axis)
    agrees = py::binary(BinaryOp::And, agrees,
                        py::compare(CompareOp::Eq, tracing::extent(held, axis), tracing::extent(more, axis)));
  const Value fits =
      py::binary(BinaryOp::And, agrees, py::compare(CompareOp::Le, add(length, added), tracing::extent(held, 0)));
  const Value roomy = py::choose(fits, [&](bool is_enough) {
    if (is_enough) return column.with(held);
    tracing::assume(py::binary(BinaryOp::Or, agrees, py::compare(CompareOp::Eq, length, Value::integer(0))),
                    "NotImplementedError",
                    "a list whose length is known only at run time holds arrays of several shapes");
    Dims extents = dims_of(more);
    extents[0] = tracing::Int(add(add(length, added), Value::integer(kLeastSpare)));
    const DataRef spare = zeros(held->dtype(), extents);
    extents[0] = tracing::Int(length);
    return column.with(
        tracing::apply(Opcode::Concat, {reshape(used_part(column, length), extents), spare}, {.ints = {0}}));
  });
  return as_column(roomy)->data();
}

Contents concatenate(Contents a, Contents b) {
  if (b.fields.empty()) return a;
  if (a.fields.empty()) return b;
  stack_together(a, b);
  const Value& length = a.fields[0];
  const auto append = [&](const Column& column, const Column* other) {
    const DataRef more = used_part(*other, b.fields[0]);
    Dims starts(more->rank());
    starts[0] = tracing::Int(length);
    std::vector<DataRef> operands = with_dims({with_room(column, length, more), more}, starts);
    return column.with(tracing::apply(Opcode::Update, operands, {.ints = std::vector<std::int64_t>(more->rank(), 1)}));
  };
  return run_time_contents(add(length, b.fields[0]), map_tree(a.fields[1], b.fields[1], append));
}

Contents window(const Contents& list, const Value& start, const Value& count, std::int64_t step) {
  if (step == 1 && start.identical(Value::integer(0))) return run_time_contents(count, list.fields[1]);
  const auto cut = [&](const Column& column, const Column*) {
    return column.with(slice_items(column.data(), start, count, step));
  };
  return run_time_contents(count, map_tree(list.fields[1], {}, cut));
}

Contents slice_of(const Contents& list, const Value& slice) {
  const Value positions = py::call(list_helper("positions"), {list.fields[0], slice});
  const py::Range& range = *positions.as<py::Range>();
  const Value start = py::call(py::builtins_module().get("max"_name), {range.start(), Value::integer(0)});
  return window(list, start, range.length(), py::to_int(range.step()));
}

Contents items_of(const Value& iterable) {
  Contents list = read_live(*(iterable.is(Kind::List) ? iterable : py::list_of(iterable)).object());
  if (list.cls == run_time_tuple) list.cls = py::run_time_list;
  return list;
}

bool is_tuple(const Value& value) { return py::is_instance(value, py::types.tuple); }

Value make_like(const Value& model, Contents contents) {
  const Value list = make_list(std::move(contents));
  return is_tuple(model) ? as_tuple(list) : list;
}

Value joined(const Value& a, const Value& b) {
  const bool are_alike = is_tuple(a) ? is_tuple(b) : a.is(Kind::List) && b.is(Kind::List) && !is_tuple(b);
  return are_alike ? make_like(a, concatenate(items_of(a), items_of(b))) : py::not_implemented();
}

Value get_item(const py::Args& args) {
  const Contents list = items_of(args[0]);
  if (args[1].is(Kind::Slice)) return make_like(args[0], slice_of(list, args[1]));
  return item_at(list.fields[1], checked_position(args[1], list.fields[0], "list index out of range"));
}

Value set_item(const py::Args& args) {
  if (args[1].is(Kind::Choice))
    return py::staging->split(
        args[1], [&](const Value& key) { return py::call_special(args[0], "__setitem__"_name, {key, args[2]}); });
  if (args[1].is(Kind::Slice)) return py::call(list_helper("assign_slice"), args);
  Contents list = items_of(args[0]);
  Contents item{py::types.list, nullptr, {args[2]}};
  const DataRef index = from_index(checked_position(args[1], list.fields[0], "list assignment index out of range"));
  stack_together(list, item);
  store(args[0],
        run_time_contents(
            list.fields[0], map_tree(list.fields[1], item.fields[1], [&](const Column& held, const Column* given) {
              return held.with(tracing::apply(Opcode::Scatter, {held.data(), unsqueeze(index), given->data()}));
            })));
  return Value::none();
}

Value pop(const py::Args& args) {
  args.expect("pop", 1, 2);
  const Contents list = items_of(args[0]);
  const Value& length = list.fields[0];
  const Value one = Value::integer(1);
  tracing::require(py::compare(CompareOp::Ge, length, one), "IndexError", "pop from empty list");
  const bool is_last = args.size() == 1 || args[1].identical(Value::integer(-1));
  const Value index = is_last ? subtract(length, one) : checked_position(args[1], length, "pop index out of range");
  Value item = item_at(list.fields[1], index);
  Contents rest = window(list, Value::integer(0), index, 1);
  if (!is_last) rest = concatenate(rest, window(list, add(index, one), subtract(subtract(length, one), index), 1));
  store(args[0], std::move(rest));
  return item;
}

Value extend(const py::Args& args) {
  Contents more = items_of(args[1]);
  store(args[0], concatenate(items_of(args[0]), std::move(more)));
  return Value::none();
}

// Whether to hold so many numbers in a column. A few are better each on its own.
bool stacks_numbers(std::int64_t count) {
  constexpr std::int64_t kFewNumbers = 16;
  Policy& policy = Specializer::current().policy;
  if (count <= kFewNumbers || !policy.allowed.stack_lists) return false;
  policy.taken.stack_lists = true;
  return true;
}

// The list of an array's elements, or None if it is to be a plain one.
Value of_elements(const py::Args& args) {
  const DataRef data = args[0].as<Array>()->read();
  const std::int64_t count = ir::count_of(data->shape());
  return count == ir::kSymbolic || stacks_numbers(count) ? list_of_numbers(data) : Value::none();
}

// Makes a long plain list of numbers a run-time one, before a number is stored in it. Gives whether it did.
Value prepare_store(const py::Args& args) {
  Contents list = read_live(*args[0].object());
  std::optional<Element> element;
  if (!is_real_scalar(args[1]) || !std::ranges::all_of(list.fields, is_real_scalar) ||
      !admit_items(element, list, read_live) || !stacks_numbers(std::ssize(list.fields)))
    return Value::boolean(false);
  stack_list(list, *element, read_live);
  store(args[0], std::move(list));
  return Value::boolean(true);
}

Ref<Column> one_column(const Contents& list) {
  if (is_run_time_list(list)) return as_one_column(list.fields[1], list.fields[0]);
  std::optional<Element> element;
  if (list.fields.empty() || !admit_items(element, list, read_live)) return {};
  return as_one_column(tree_of(*element, list.fields, read_live), Value::integer(std::ssize(list.fields)));
}

// See _host.pyi.
Value order_of(const py::Args& args) {
  const Ref<Column> keys = one_column(items_of(args[0]));
  if (!keys || keys->data()->rank() != 1 || ir::is_complex(keys->data()->dtype())) return Value::none();
  return list_of_numbers(tracing::apply(Opcode::ArgSort, {keys->data()}, {.ints = {0}}));
}

void define_in_library(py::Class& cls, std::initializer_list<const char*> names) {
  for (const char* name : names)
    cls.method(name, [=](const py::Args& args) { return py::call(list_helper(name), args); });
}

}  // namespace

bool admit_items(std::optional<Element>& element, const Contents& list, const Reader& read) {
  if (list.cls != py::types.list && list.cls != py::types.tuple && !is_run_time_list(list)) return false;
  for (const Value& item : std::span(list.fields).subspan(is_run_time_list(list) ? 1 : 0)) {
    const std::optional<Element> own = describe(item, read);
    if (!own || (element && !widen(*element, *own))) return false;
    if (!element) element = own;
  }
  return true;
}

bool common_element(const Contents& a, const Reader& read_a, const Contents& b, const Reader& read_b) {
  std::optional<Element> element;
  return admit_items(element, a, read_a) && admit_items(element, b, read_b);
}

void stack_list(Contents& list, const Element& element, const Reader& read) {
  if (is_run_time_list(list)) {
    list.fields[1] = tree_of(element, std::span(list.fields).last(1), read);
    return;
  }
  freeze_stored(list.fields, std::nullopt);
  list = {list.cls == py::types.tuple ? run_time_tuple : py::run_time_list,
          nullptr,
          {Value::integer(std::ssize(list.fields)), tree_of(element, list.fields, read)}};
}

void unstack_list(Contents& list, Adopt adopt) {
  std::vector<Value> items;
  for (std::int64_t index = 0; index < list.fields[0].as_int(); ++index) {
    const Value& item = items.emplace_back(item_at(list.fields[1], Value::integer(index), adopt));
    if (py::class_of(item) != py::run_time_list) continue;
    Contents row = item.object()->contents();
    unstack_list(row, adopt);
    item.object()->restore(std::move(row));
  }
  list.cls = list.cls == run_time_tuple ? py::types.tuple : py::types.list;
  list.fields = std::move(items);
}

Value as_tuple(const Value& list) {
  Contents contents = items_of(list);
  if (!is_run_time_list(contents) || contents.fields[0].is_int()) return py::make_tuple(py::collect(list));
  contents.cls = run_time_tuple;
  return make_list(std::move(contents));
}

Value stacked(const Value& list) {
  if (!list.is(Kind::List)) return {};
  const Contents contents = read_live(*list.object());
  if (!is_run_time_list(contents)) {
    // To split on each of n Choices would make 2 ** n arms.
    if (std::ranges::none_of(contents.fields, [](const Value& item) { return item.is(Kind::Choice); })) return {};
    if (const DataRef floats = try_stack_floats(contents.fields))
      return py::make<Array>(tracing::environment->library.numpy_class(), floats);
  }
  const Ref<Column> held = one_column(contents);
  if (!held) return {};
  const bool keeps_class = held->holds_tensors() && !is_numpy_scalar_class(held->cls());
  return py::make<Array>(keeps_class ? held->cls() : tracing::environment->library.numpy_class(), held->data());
}

std::vector<Value> columns_of(const Value& list) {
  std::vector<Value> columns;
  const Contents contents = read_live(*list.object());
  for_each_column(contents.fields[1], [&](const Column& held) {
    if (held.holds_tensors() || held.cls() == py::types.real)
      columns.emplace_back(py::make<Array>(tracing::array_class(), used_part(held, contents.fields[0])));
  });
  return columns;
}

void define_run_time_list() {
  py::Class* list = py::run_time_list = py::Class::create("list"_name, {py::types.list});
  run_time_tuple = py::Class::create("tuple"_name, {py::types.tuple});
  for (py::Class* cls : {list, run_time_tuple}) {
    define_in_library(*cls, {"__contains__", "__eq__", "__mul__", "__ne__", "__rmul__", "count", "index"});
    define_method(cls, "__getitem__", 2, get_item);
    define_method(cls, "__len__", 1, [](const py::Args& args) { return items_of(args[0]).fields[0]; });
    define_method(cls, "__add__", 2, [](const py::Args& args) { return joined(args[0], args[1]); });
    define_method(cls, "__radd__", 2, [](const py::Args& args) { return joined(args[1], args[0]); });
    define_method(cls, "_as_list", 1, [](const py::Args& args) { return make_list(items_of(args[0])); });
    define_method(cls, "_as_tuple", 1, [](const py::Args& args) { return as_tuple(args[0]); });
    define_method(cls, "_stacked", 1, [](const py::Args& args) {
      const Value whole = stacked(args[0]);
      return whole.is_bound() ? whole : Value::none();
    });
  }
  define_method(run_time_tuple, "__iter__", 1,
                [](const py::Args& args) -> Value { return py::iterate(make_list(items_of(args[0]))); });
  for (const char* name : {"__repr__", "__hash__", "__lt__", "__le__", "__gt__", "__ge__"}) {
    run_time_tuple->method(name, [](const py::Args&) -> Value {
      py::escape("this needs the length of a tuple, which is known only at run time");
    });
  }

  define_in_library(*list, {"__delitem__", "insert", "remove", "reverse", "sort"});
  list->set("copy"_name, list->lookup("_as_list"_name));
  define_method(list, "__setitem__", 3, set_item);
  list->method("pop", pop);
  define_method(list, "_of_elements", 1, of_elements);
  define_method(list, "_prepare_store", 2, prepare_store);
  define_method(list, "_order", 1, order_of);
  define_method(list, "extend", 2, extend);
  define_method(list, "append", 2, [](const py::Args& args) {
    store(args[0], concatenate(items_of(args[0]), {py::types.list, nullptr, {args[1]}}));
    return Value::none();
  });
  define_method(list, "clear", 1, [](const py::Args& args) {
    store(args[0], {py::types.list});
    return Value::none();
  });
  define_method(list, "__iadd__", 2, [](const py::Args& args) {
    extend(args);
    return args[0];
  });
  list->pass_choices({"__setitem__", "append", "_order", "_prepare_store", "_stacked"});
  run_time_tuple->pass_choices({"_stacked"});
}

}  // namespace msc::specialize
