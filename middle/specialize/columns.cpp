#include "middle/specialize/columns.h"

#include "frontend/python/evaluate.h"
#include "middle/specialize/specializer.h"

namespace msc::specialize {
namespace {

using py::Kind;
using tracing::from_index;

constexpr int kDeepest = 8;  // Which also ends a cycle.

bool is_option(const Value& value) {
  if (!value.is_object()) return value.is_none();
  if (value.is_symbolic() || value.is(Kind::Array) || value.is(Kind::Tuple) || value.is(Kind::List) ||
      value.is(Kind::Dict))
    return false;
  return is_atom(*value.object()) || Specializer::current().journal.is_host(*value.object());
}

bool is_key(const Object& record, std::size_t field) { return record.kind() == Kind::Dict && field % 2 == 0; }

std::int64_t position_in(std::span<const Value> options, const Value& wanted) {
  return std::ranges::find_if(options, [&](const Value& each) { return same_atom(each, wanted); }) - options.begin();
}

Element one_of(std::vector<Value> options) {
  return {.kind = Element::Kind::Option, .cls = py::types.object, .options = std::move(options)};
}

std::optional<Element> describe(const Value& value, const Reader& read, int depth) {
  using enum Element::Kind;
  if (tracing::is_scalar(value)) return Element{Number, py::class_of(value), tracing::number_dtype(value)};
  if (const Column* column = as_column(value)) {
    if (column->options()) return one_of(column->options()->peek());
    const ir::Shape shape = column->data()->shape().subspan(1);
    return Element{
        column->holds_tensors() ? Array : Number, column->cls(), column->data()->dtype(), {shape.begin(), shape.end()}};
  }
  if (is_option(value)) return one_of({value});
  if (const auto* choice = value.as<Choice>()) {
    std::optional<Element> all;
    for (const Value& each : choice->alternatives) {
      const std::optional<Element> own = describe(each, read, depth);
      if (!own || (all && !widen(*all, *own))) return std::nullopt;
      if (!all) all = own;
    }
    return all;
  }

  const bool is_record =
      value.is(Kind::Tuple) || value.is(Kind::List) || value.is(Kind::Dict) || value.is(Kind::Instance);
  if ((!is_record && !value.is(Kind::Array)) || depth > kDeepest) return std::nullopt;
  const Contents contents = read(*value.object());
  if (value.is(Kind::Array)) {
    const auto* data = contents.fields[0].as<Data>();
    if (!data) return std::nullopt;
    return Element{
        Array, tracing::plain_class(contents.cls), data->dtype(), {data->shape().begin(), data->shape().end()}};
  }
  if (is_run_time_list(contents)) return std::nullopt;
  Element record{.kind = Record, .cls = contents.cls, .blank = value.object()->blank(), .layout = contents.layout};
  for (std::size_t field = 0; field < contents.fields.size(); ++field) {
    if (is_key(*record.blank, field)) {
      record.options.push_back(contents.fields[field]);
    } else if (std::optional<Element> part = describe(contents.fields[field], read, depth + 1)) {
      record.parts.push_back(std::move(*part));
    } else {
      return std::nullopt;
    }
  }
  return record;
}

Value record_like(const Object& model, Contents contents) {
  const Ref<Object> record = model.blank();
  record->restore(std::move(contents));
  return record;
}

Value record_tree(const Element& element, std::span<const Value> items, const Reader& read) {
  std::vector<Contents> contents;
  for (const Value& item : items) contents.push_back(read(*item.object()));
  std::vector<Value> parts;
  for (const Element& part : element.parts) {
    if (is_key(*element.blank, parts.size())) parts.push_back(element.options[parts.size() / 2]);
    std::vector<Value> fields;
    for (const Contents& each : contents) fields.push_back(each.fields[parts.size()]);
    parts.push_back(tree_of(part, fields, read));
  }
  return record_like(*element.blank, {element.cls, element.layout, std::move(parts)});
}

// Positions among `given`, as positions among `options`.
DataRef renumbered(const DataRef& positions, std::span<const Value> given, std::span<const Value> options) {
  ir::Tensor table = ir::Tensor::uninitialized(DType::I64, ir::Extents{std::ssize(given)});
  bool is_same = true;
  for (std::int64_t i = 0; i < std::ssize(given); ++i) {
    table.mutable_data<std::int64_t>()[i] = position_in(options, given[i]);
    is_same = is_same && table.int_at(i) == i;
  }
  return is_same ? positions : tracing::apply(Opcode::Gather, {tracing::data_of(table), positions});
}

DataRef rows_of(const Element& element, const Value& item, const Reader& read) {
  if (const Column* column = as_column(item)) {
    return column->options() ? renumbered(column->data(), column->options()->peek(), element.options)
                             : cast(column->data(), element.dtype);
  }
  if (element.kind == Element::Kind::Option)
    return as_row(from_index(Value::integer(position_in(element.options, item))));
  if (tracing::is_scalar(item)) return as_row(tracing::from_number(item, element.dtype));
  return as_row(read(*item.object()).fields[0].as<Data>());
}

DataRef rows_for(const Element& element, std::span<const Value> items, const Reader& read) {
  if (items.empty()) {
    std::vector<DataRef> extents{from_index(Value::integer(0))};
    for (const std::int64_t extent : element.shape)
      extents.push_back(from_index(Value::integer(std::max<std::int64_t>(extent, 0))));
    return filled(tracing::from_number(Value::integer(0), element.dtype), extents);
  }
  std::vector<DataRef> parts;
  for (const Value& item : items) parts.push_back(rows_of(element, item, read));
  return parts.size() == 1 ? parts[0] : tracing::apply(Opcode::Concat, parts, {.ints = {0}});
}

// Each Choice becomes a tree of the one item that its tag picks.
std::vector<Value> without_choices(const Element& element, std::span<const Value> items, const Reader& read) {
  std::vector<Value> plain(items.begin(), items.end());
  for (Value& item : plain) {
    const Ref<Choice> choice = item.as<Choice>();
    if (!choice) continue;
    const DataRef tag = as_row(Trace::current()->data_of(choice->tag, /*is_inactive=*/true));
    item = map_tree(tree_of(element, choice->alternatives, read), {}, [&](const Column& column, const Column*) {
      return column.with(tracing::apply(Opcode::Gather, {column.data(), tag}));
    });
  }
  return plain;
}

Value option_at(std::span<const Value> options, const DataRef& position) {
  if (options.size() == 1) return options[0];
  if (position->is_known()) return options[position->tensor().int_at(0)];
  return py::make<Choice>(Trace::id_of(*position), std::vector(options.begin(), options.end()));
}

}  // namespace

Column::Column(py::Class* cls, const DataRef& data, Value options) : WithFields(Kind::Other, cls) {
  fields_[0] = data;
  fields_[1] = std::move(options);
}

Column* as_column(const Value& tree) { return tree.is(Kind::Other) ? dynamic_cast<Column*>(tree.object()) : nullptr; }

std::optional<Element> describe(const Value& value, const Reader& read) { return describe(value, read, 0); }

bool widen(Element& a, const Element& b) {
  using enum Element::Kind;
  if (a.kind == Number && b.kind == Array) {
    const Element number = std::exchange(a, b);
    return widen(a, number);
  }
  if (b.kind == Number && (a.kind == Number || a.kind == Array)) {
    if (a.dtype == DType::Bool || b.dtype == DType::Bool) return a.dtype == b.dtype && a.shape.empty();
    if (a.kind == Number && b.dtype == DType::F64) a = b;
    return a.shape.empty() && (ir::is_float(a.dtype) || (ir::is_integer(a.dtype) && b.dtype == DType::I64));
  }
  if (a.kind != b.kind || a.cls != b.cls || a.dtype != b.dtype || a.layout != b.layout ||
      a.shape.size() != b.shape.size() || a.parts.size() != b.parts.size())
    return false;
  if (a.kind == Record && !std::ranges::equal(a.options, b.options, same_atom)) return false;
  for (const Value& option : b.options)
    if (position_in(a.options, option) == std::ssize(a.options)) a.options.push_back(option);
  for (std::size_t axis = 0; axis < a.shape.size(); ++axis) {
    if (b.shape[axis] == ir::kSymbolic) a.shape[axis] = ir::kSymbolic;
    if (a.shape[axis] != b.shape[axis] && a.shape[axis] != ir::kSymbolic) return false;
  }
  for (std::size_t part = 0; part < a.parts.size(); ++part)
    if (!widen(a.parts[part], b.parts[part])) return false;
  return true;
}

Value tree_of(const Element& element, std::span<const Value> items, const Reader& read) {
  if (std::ranges::any_of(items, [](const Value& item) { return item.is(Kind::Choice); }))
    return tree_of(element, without_choices(element, items, read), read);
  if (element.kind == Element::Kind::Record) return record_tree(element, items, read);
  return py::make<Column>(element.cls, rows_for(element, items, read),
                          element.kind == Element::Kind::Option ? py::make_tuple(element.options) : Value());
}

Value map_tree(const Value& tree, const Value& other, FunctionRef<Value(const Column&, const Column*)> change) {
  if (const Column* column = as_column(tree)) return change(*column, as_column(other));
  Contents contents = tree.object()->contents();
  const std::vector<Value> others =
      other.is_bound() ? other.object()->contents().fields : std::vector<Value>(contents.fields.size());
  for (std::size_t field = 0; field < others.size(); ++field)
    if (!is_key(*tree.object(), field))
      contents.fields[field] = map_tree(contents.fields[field], others[field], change);
  return record_like(*tree.object(), std::move(contents));
}

Value item_at(const Value& tree, const Value& index) {
  Value item = map_tree(tree, {}, [&](const Column& column, const Column*) -> Value {
    const DataRef row = row_of(column.data(), index);
    if (column.options()) return option_at(column.options()->peek(), row);
    return column.holds_tensors() ? py::make<Array>(column.cls(), row) : tracing::to_number(row);
  });
  freeze(item);
  return item;
}

void freeze(const Value& item) {
  if (const auto* choice = item.as<Choice>()) std::ranges::for_each(choice->alternatives, freeze);
  if (!py::staging || !item.is_object() || item.is_symbolic() || is_option(item)) return;
  if (item.object()->is_mutable()) Specializer::current().aliases.freeze(*item.object());
  if (!item.is(Kind::Array)) std::ranges::for_each(item.object()->contents().fields, freeze);
}

}  // namespace msc::specialize
