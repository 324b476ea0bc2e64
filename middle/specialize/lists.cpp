#include "middle/specialize/lists.h"

#include "frontend/python/interpreter.h"
#include "middle/specialize/specializer.h"

namespace msc::specialize {
namespace {

using py::BinaryOp;
using py::CompareOp;
using py::Kind;
using tracing::from_index;

// A leaf of the tree. Its class is that of the items.
class Rows : public py::WithFields<Rows, Object, 1> {
 public:
  explicit Rows(py::Class* cls = nullptr, const DataRef& data = {}) : WithFields(Kind::Other, cls) {
    fields_[0] = data;
  }
  bool is_mutable() const override { return false; }

  DataRef data() const { return fields_[0].as<Data>(); }
  bool holds_numbers() const { return !cls()->is_subclass_of(tracing::array_class()); }
};

Rows* as_rows(const Value& tree) { return tree.is(Kind::Other) ? dynamic_cast<Rows*>(tree.object()) : nullptr; }

Contents read_live(Object& object) {
  object.did_read();
  return object.contents();
}

// Of an item, or of a tree.
std::optional<Element> describe(const Value& value, const Reader& read) {
  if (tracing::is_scalar(value))
    return Element{Element::Kind::Number, py::class_of(value), tracing::number_dtype(value)};
  if (const Rows* rows = as_rows(value)) {
    const ir::Shape shape = rows->data()->shape();
    return Element{rows->holds_numbers() ? Element::Kind::Number : Element::Kind::Array,
                   rows->cls(),
                   rows->data()->dtype(),
                   {shape.begin() + 1, shape.end()}};
  }
  if (!value.is(Kind::Array) && !value.is(Kind::Tuple) && !value.is(Kind::List)) return std::nullopt;
  const Contents contents = read(*value.object());
  if (value.is(Kind::Array)) {
    const auto* data = contents.fields[0].as<Data>();
    if (!data) return std::nullopt;
    return Element{Element::Kind::Array,
                   tracing::plain_class(contents.cls),
                   data->dtype(),
                   {data->shape().begin(), data->shape().end()}};
  }
  if (is_run_time_list(contents)) return std::nullopt;
  Element element{value.is(Kind::Tuple) ? Element::Kind::Tuple : Element::Kind::List, contents.cls};
  for (const Value& field : contents.fields) {
    std::optional<Element> part = describe(field, read);
    if (!part) return std::nullopt;
    element.parts.push_back(std::move(*part));
  }
  return element;
}

bool widen(Element& a, const Element& b) {
  using enum Element::Kind;
  if (a.kind == Number && b.kind == Array) {
    const Element number = std::exchange(a, b);
    return widen(a, number);
  }
  if (b.kind == Number && (a.kind == Number || a.kind == Array)) {
    if (a.dtype == DType::Bool || b.dtype == DType::Bool) return a.dtype == b.dtype && a.shape.empty();
    if (a.kind == Number && b.dtype == DType::F64) a = b;
    return a.shape.empty() && (ir::is_float(a.dtype) || a.dtype == b.dtype);
  }
  if (a.kind != b.kind || a.cls != b.cls || a.dtype != b.dtype || a.shape.size() != b.shape.size() ||
      a.parts.size() != b.parts.size())
    return false;
  for (std::size_t axis = 0; axis < a.shape.size(); ++axis) {
    if (b.shape[axis] == ir::kSymbolic) a.shape[axis] = ir::kSymbolic;
    if (a.shape[axis] != b.shape[axis] && a.shape[axis] != ir::kSymbolic) return false;
  }
  for (std::size_t part = 0; part < a.parts.size(); ++part)
    if (!widen(a.parts[part], b.parts[part])) return false;
  return true;
}

Value make_sequence(Kind kind, py::Class* cls, std::vector<Value> items) {
  Value sequence = kind == Kind::Tuple ? py::make_tuple(std::move(items)) : py::make_list(std::move(items));
  sequence.object()->set_class(cls);
  return sequence;
}

// The tree for some items, or for one tree of a narrower element.
Value tree_of(const Element& element, std::span<const Value> items, const Reader& read) {
  if (element.kind == Element::Kind::Tuple || element.kind == Element::Kind::List) {
    std::vector<Contents> contents;
    for (const Value& item : items) contents.push_back(read(*item.object()));
    std::vector<Value> parts;
    for (std::size_t part = 0; part < element.parts.size(); ++part) {
      std::vector<Value> fields;
      for (const Contents& each : contents) fields.push_back(each.fields[part]);
      parts.push_back(tree_of(element.parts[part], fields, read));
    }
    return make_sequence(element.kind == Element::Kind::Tuple ? Kind::Tuple : Kind::List, element.cls,
                         std::move(parts));
  }
  if (items.empty()) {
    std::vector<DataRef> extents{from_index(Value::integer(0))};
    for (const std::int64_t extent : element.shape)
      extents.push_back(from_index(Value::integer(std::max<std::int64_t>(extent, 0))));
    return py::make<Rows>(element.cls, filled(tracing::from_number(Value::integer(0), element.dtype), extents));
  }
  if (const Rows* rows = as_rows(items[0])) return py::make<Rows>(element.cls, cast(rows->data(), element.dtype));
  std::vector<DataRef> rows;
  for (const Value& item : items) {
    rows.push_back(tracing::is_scalar(item) ? tracing::from_number(item, element.dtype)
                                            : DataRef(read(*item.object()).fields[0].as<Data>()));
  }
  return py::make<Rows>(element.cls, stack_rows(rows));
}

// A tree of the same form, with each leaf replaced. `other` is unbound, or another tree of that form.
Value map_tree(const Value& tree, const Value& other, FunctionRef<Value(const Rows&, const Rows*)> change) {
  if (const Rows* rows = as_rows(tree)) return change(*rows, as_rows(other));
  std::vector<Value> parts = tree.object()->contents().fields;
  const std::vector<Value> others =
      other.is_bound() ? other.object()->contents().fields : std::vector<Value>(parts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) parts[part] = map_tree(parts[part], others[part], change);
  return make_sequence(tree.object()->kind(), tree.object()->cls(), std::move(parts));
}

// An item shares nothing with the list that it went into or came out of, so a write to it would be lost.
void freeze(const Value& item) {
  if (!py::staging || !item.is_object() || item.is_symbolic()) return;
  if (item.object()->is_mutable()) Specializer::current().aliases.freeze(*item.object());
  if (item.is(Kind::Tuple) || item.is(Kind::List))
    for (const Value& part : item.object()->contents().fields) freeze(part);
}

Value item_at(const Value& tree, const Value& index) {
  Value item = map_tree(tree, {}, [&](const Rows& rows, const Rows*) {
    const DataRef row = row_of(rows.data(), index);
    return rows.holds_numbers() ? tracing::to_number(row) : Value(py::make<Array>(rows.cls(), row));
  });
  freeze(item);
  return item;
}

Value add(const Value& a, const Value& b) { return py::binary(BinaryOp::Add, a, b); }
Value subtract(const Value& a, const Value& b) { return py::binary(BinaryOp::Sub, a, b); }
Value extreme(std::string_view which, const Value& a, const Value& b) {
  return py::call(py::builtins_module().get(py::intern(which)), {a, b});
}

Contents run_time_contents(Value length, Value tree) {
  return {py::run_time_list, nullptr, {std::move(length), std::move(tree)}};
}

Value make_list(Contents contents) {
  const auto list = py::make<py::List>();
  list->restore(std::move(contents));
  return list;
}

void store(const Value& list, Contents contents) {
  list.object()->will_write();
  list.object()->restore(std::move(contents));
}

// Brings both to run-time form, with one element.
void stack_together(Contents& a, Contents& b) {
  std::optional<Element> element;
  if (!admit_items(element, a, read_live) || !admit_items(element, b, read_live))
    py::escape("a list whose length is known only at run time holds items of different types or shapes");
  for (Contents* list : {&a, &b}) {
    if (!is_run_time_list(*list)) std::ranges::for_each(list->fields, freeze);
    stack_list(*list, *element, read_live);
  }
}

// An empty list has not yet met the symbolic extents of its items.
DataRef with_items_like(const DataRef& rows, const DataRef& model) {
  if (std::ranges::find(rows->shape().subspan(1), ir::kSymbolic) == rows->shape().end() &&
      std::ranges::equal(rows->shape().subspan(1), model->shape().subspan(1)))
    return rows;
  const Value length = tracing::extent(rows, 0);
  const Value is_empty = py::compare(CompareOp::Eq, length, Value::integer(0));
  std::vector<DataRef> operands = extents_of(model);
  for (std::size_t axis = 1; axis < rows->rank(); ++axis) {
    const Value agrees = py::compare(CompareOp::Eq, tracing::extent(rows, axis), tracing::extent(model, axis));
    tracing::require(py::binary(BinaryOp::Or, is_empty, agrees), "NotImplementedError",
                     "the tensors in a list whose length is known only at run time must have one shape");
  }
  operands[0] = from_index(length);
  operands.insert(operands.begin(), rows);
  return tracing::apply(Opcode::Reshape, operands);
}

Contents concatenate(Contents a, Contents b) {
  if (b.fields.empty()) return a;
  if (a.fields.empty()) return b;
  stack_together(a, b);
  return run_time_contents(
      add(a.fields[0], b.fields[0]), map_tree(a.fields[1], b.fields[1], [](const Rows& x, const Rows* y) {
        return py::make<Rows>(
            x.cls(), tracing::apply(Opcode::Concat, {with_items_like(x.data(), y->data()), y->data()}, {.ints = {0}}));
      }));
}

Contents window(const Contents& list, const Value& start, const Value& count, std::int64_t step) {
  return run_time_contents(count, map_tree(list.fields[1], {}, [&](const Rows& rows, const Rows*) {
                             const std::size_t rank = rows.data()->rank();
                             std::vector<DataRef> operands(1 + rank, from_index(Value::integer(0)));
                             std::vector<DataRef> extents = extents_of(rows.data());
                             std::vector<std::int64_t> steps(rank, 1);
                             operands[0] = rows.data();
                             operands[1] = from_index(start);
                             extents[0] = from_index(count);
                             steps[0] = step;
                             operands.insert(operands.end(), extents.begin(), extents.end());
                             return py::make<Rows>(rows.cls(),
                                                   tracing::apply(Opcode::Slice, operands, {.ints = steps}));
                           }));
}

Contents slice_of(const Contents& list, const py::Slice& slice) {
  const Value& length = list.fields[0];
  const Value zero = Value::integer(0);
  const std::int64_t step = slice.step().is_none() ? 1 : py::to_int(slice.step());
  if (step == -1 && slice.start().is_none() && slice.stop().is_none())
    return window(list, extreme("max", subtract(length, Value::integer(1)), zero), length, step);
  if (step <= 0) py::escape("it takes a backward slice of a list whose length is known only at run time");
  const auto bound = [&](const Value& given, const Value& otherwise) {
    return given.is_none() ? otherwise
                           : extreme("min", extreme("max", from_front(py::index_of(given), length), zero), length);
  };
  const Value start = bound(slice.start(), zero);
  const Value span = extreme("max", subtract(bound(slice.stop(), length), start), zero);
  return window(list, start, py::binary(BinaryOp::FloorDiv, add(span, Value::integer(step - 1)), Value::integer(step)),
                step);
}

Contents items_of(const Value& iterable) {
  return read_live(*(iterable.is(Kind::List) ? iterable : py::list_of(iterable)).object());
}

Value get_item(const py::Args& args) {
  const Contents list = items_of(args[0]);
  if (const auto* slice = args[1].as<py::Slice>()) return make_list(slice_of(list, *slice));
  return item_at(list.fields[1], checked_position(args[1], list.fields[0], "list index out of range"));
}

Value set_item(const py::Args& args) {
  if (args[1].is(Kind::Slice)) py::escape("it assigns to a slice of a list whose length is known only at run time");
  Contents list = items_of(args[0]);
  Contents item{py::types.list, nullptr, {args[2]}};
  const DataRef index = from_index(checked_position(args[1], list.fields[0], "list assignment index out of range"));
  stack_together(list, item);
  store(args[0], run_time_contents(
                     list.fields[0], map_tree(list.fields[1], item.fields[1], [&](const Rows& rows, const Rows* row) {
                       return py::make<Rows>(
                           rows.cls(), tracing::apply(Opcode::Scatter, {rows.data(), as_row(index), row->data()}));
                     })));
  return Value::none();
}

Value pop(const py::Args& args) {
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

}  // namespace

bool admit_items(std::optional<Element>& element, const Contents& list, const Reader& read) {
  if (list.cls != py::types.list && !is_run_time_list(list)) return false;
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
  } else {
    list = run_time_contents(Value::integer(std::ssize(list.fields)), tree_of(element, list.fields, read));
  }
}

void unstack_list(Contents& list) {
  std::vector<Value> items;
  for (std::int64_t index = 0; index < list.fields[0].as_int(); ++index)
    items.push_back(item_at(list.fields[1], Value::integer(index)));
  list.cls = py::types.list;
  list.fields = std::move(items);
}

Value stacked(const Value& list) {
  if (py::class_of(list) != py::run_time_list) return {};
  const Contents contents = read_live(*list.object());
  const Rows* rows = as_rows(contents.fields[1]);
  if (!rows || rows->holds_numbers()) return {};
  tracing::require(py::compare(CompareOp::Gt, contents.fields[0], Value::integer(0)), "ValueError",
                   "cannot stack an empty list");
  std::vector<DataRef> operands = extents_of(rows->data());
  operands[0] = from_index(contents.fields[0]);  // The length may be known where the extent is not.
  operands.insert(operands.begin(), rows->data());
  return py::make<Array>(rows->cls(), tracing::apply(Opcode::Reshape, operands));
}

std::vector<Value> columns_of(const Value& list) {
  std::vector<Value> columns;
  map_tree(read_live(*list.object()).fields[1], {}, [&](const Rows& rows, const Rows*) {
    if (!rows.holds_numbers()) columns.emplace_back(py::make<Array>(rows.cls(), rows.data()));
    return Value::none();
  });
  return columns;
}

void define_run_time_list() {
  py::Class* cls = py::run_time_list = py::Class::create("list"_name, {py::types.list});
  const auto define = [&](std::string_view name, std::size_t least, std::size_t most, Value (*body)(const py::Args&)) {
    cls->method(name, [=](const py::Args& args) {
      args.expect(name, least, most);
      return body(args);
    });
  };
  define("__getitem__", 2, 2, get_item);
  define("__setitem__", 3, 3, set_item);
  define("pop", 1, 2, pop);
  define("extend", 2, 2, extend);
  define("__len__", 1, 1, [](const py::Args& args) { return items_of(args[0]).fields[0]; });
  define("copy", 1, 1, [](const py::Args& args) { return make_list(items_of(args[0])); });
  define("append", 2, 2, [](const py::Args& args) {
    store(args[0], concatenate(items_of(args[0]), {py::types.list, nullptr, {args[1]}}));
    return Value::none();
  });
  define("clear", 1, 1, [](const py::Args& args) {
    store(args[0], {py::types.list});
    return Value::none();
  });
  define("reverse", 1, 1, [](const py::Args& args) {
    store(args[0], slice_of(items_of(args[0]), *py::make<py::Slice>(Value::none(), Value::none(), Value::integer(-1))));
    return Value::none();
  });
  define("__iadd__", 2, 2, [](const py::Args& args) {
    extend(args);
    return args[0];
  });
  define("__add__", 2, 2, [](const py::Args& args) {
    return args[1].is(Kind::List) ? make_list(concatenate(items_of(args[0]), items_of(args[1])))
                                  : py::not_implemented();
  });
  define("__radd__", 2, 2, [](const py::Args& args) {
    return args[1].is(Kind::List) ? make_list(concatenate(items_of(args[1]), items_of(args[0])))
                                  : py::not_implemented();
  });
}

}  // namespace msc::specialize
