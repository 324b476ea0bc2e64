#include "middle/specialize/values/columns.h"

#include "middle/specialize/specializer.h"

namespace msc::specialize {
namespace {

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

py::Class* either_class() {
  static py::Class* const cls = py::Class::create("Either"_name);
  return cls;
}

bool is_either(const Value& tree) { return tree.is_object() && tree.object()->cls() == either_class(); }

bool holds_scalars(const Element& element) {
  using enum Element::Kind;
  return element.kind == Number || element.kind == Either || (element.kind == Array && element.shape.empty());
}

// The types that an element of scalars has.
std::vector<Element> cases_of(const Element& element) {
  return element.kind == Element::Kind::Either ? element.parts : std::vector{element};
}

std::size_t case_in(std::span<const Element> cases, const Element& wanted) {
  const auto is_wanted = [&](const Element& each) { return each.cls == wanted.cls && each.dtype == wanted.dtype; };
  return std::ranges::find_if(cases, is_wanted) - cases.begin();
}

// The array as the reader has it, and its base too if it is a view.
Ref<Array> array_in(Object& array, const Reader& read) {
  Contents contents = read(array);
  if (auto* base = contents.fields[0].as<Array>()) contents.fields[0] = array_in(*base, read);
  return copy_with(array, std::move(contents)).as<Array>();
}

// It reads no element of a view, which could append to a region that does not see the base.
std::vector<std::int64_t> shape_of(Array& array) {
  if (!array.own_map()) {
    const DataRef data = array.root().read();
    return {data->shape().begin(), data->shape().end()};
  }
  std::vector<std::int64_t> shape;
  for (const Value& extent : py::collect(py::get_attribute(&array, "shape"_name)))
    shape.push_back(extent.is_int() ? extent.as_int() : ir::kSymbolic);
  return shape;
}

std::optional<Element> describe(const Value& value, const Reader& read, int depth) {
  using enum Element::Kind;
  if (is_scalar(value)) return Element{Number, py::class_of(value), number_dtype(value)};
  if (const Column* column = as_column(value)) {
    if (column->options()) return one_of(column->options()->peek());
    const ir::Shape shape = column->data()->shape().subspan(1);
    return Element{
        column->holds_tensors() ? Array : Number, column->cls(), column->data()->dtype(), {shape.begin(), shape.end()}};
  }
  if (is_either(value)) {
    Element either{Either, either_class()};
    for (const Value& part : std::span(value.as<py::Tuple>()->peek()).subspan(1))
      either.parts.push_back(*describe(part, read, depth));
    return either;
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
  if (value.is(Kind::Array)) {
    const Ref<tracing::Array> array = array_in(*value.object(), read);
    return Element{Array, plain_class(array->cls()), array->dtype(), shape_of(*array)};
  }
  const Contents contents = read(*value.object());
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
  return copy_with(*element.blank, {element.cls, element.layout, std::move(parts)});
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

DataRef data_of_item(const Element& element, const Value& item, const Reader& read) {
  if (const Column* column = as_column(item))
    return column->options() ? renumbered(column->data(), column->options()->peek(), element.options) : column->data();
  if (element.kind == Element::Kind::Option)
    return unsqueeze(from_index(Value::integer(position_in(element.options, item))));
  if (is_scalar(item)) return unsqueeze(from_number(item, element.dtype));
  return unsqueeze(array_in(*item.object(), read)->read());
}

DataRef concat_items(const Element& element, std::span<const Value> items, const Reader& read) {
  if (items.empty()) {
    Dims extents{0};
    for (const std::int64_t extent : element.shape) extents.emplace_back(std::max<std::int64_t>(extent, 0));
    return zeros(element.dtype, extents);
  }
  std::vector<DataRef> parts;
  for (const Value& item : items) parts.push_back(data_of_item(element, item, read));
  return parts.size() == 1 ? parts[0] : tracing::apply(Opcode::Concat, parts, {.ints = {0}});
}

// The tags of an item or a tree, and then its data for each case of the element: zeros, where they are of another.
std::vector<DataRef> data_by_case(const Element& element, const Value& item, const Reader& read) {
  const std::vector<Element> own = cases_of(*describe(item, read, 0));
  const std::vector<Value> fields = is_either(item) ? item.as<py::Tuple>()->peek() : std::vector{Value(), item};
  std::vector<DataRef> stacked(1 + element.parts.size());
  std::vector<Value> tags, all_tags;
  for (std::size_t i = 0; i < own.size(); ++i) {
    const std::size_t position = case_in(element.parts, own[i]);
    stacked[1 + position] = data_of_item(own[i], fields[1 + i], read);
    tags.push_back(Value::integer(static_cast<std::int64_t>(position)));
  }
  for (std::int64_t tag = 0; tag < std::ssize(element.parts); ++tag) all_tags.push_back(Value::integer(tag));
  const Dims count = dims_of(stacked[1 + tags[0].as_int()]);
  stacked[0] = is_either(item) ? renumbered(as_column(fields[0])->data(), tags, all_tags)
                               : broadcast(from_index(tags[0]), count);
  for (std::size_t i = 0; i < element.parts.size(); ++i)
    if (!stacked[1 + i]) stacked[1 + i] = zeros(element.parts[i].dtype, count);
  return stacked;
}

Value either_tree(const Element& element, std::span<const Value> items, const Reader& read) {
  std::vector<Element> parts{{Element::Kind::Number, py::types.integer}};
  extend(parts, element.parts);
  std::vector<std::vector<Value>> columns(parts.size());
  for (const Value& item : items) {
    const std::vector<DataRef> stacked = data_by_case(element, item, read);
    for (std::size_t i = 0; i < parts.size(); ++i) columns[i].emplace_back(py::make<Column>(parts[i].cls, stacked[i]));
  }
  std::vector<Value> fields;
  for (std::size_t i = 0; i < parts.size(); ++i) fields.push_back(tree_of(parts[i], columns[i], read));
  return copy_with(*py::make<py::Tuple>(), {either_class(), nullptr, std::move(fields)});
}

// Each Choice becomes a tree of the one item that its tag picks.
std::vector<Value> without_choices(const Element& element, std::span<const Value> items, const Reader& read) {
  std::vector<Value> plain(items.begin(), items.end());
  for (Value& item : plain) {
    const Ref<Choice> choice = item.as<Choice>();
    if (!choice) continue;
    const DataRef tag = unsqueeze(Trace::current()->data_of(choice->tag, /*is_inactive=*/true));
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

Value read_item(const Value& tree, const Value& index) {
  if (const Column* column = as_column(tree)) {
    const DataRef item = subtensor_at(column->data(), index);
    if (column->options()) return option_at(column->options()->peek(), item);
    return column->holds_tensors() ? py::make<Array>(column->cls(), item) : to_number(item);
  }
  Contents contents = tree.object()->contents();
  for (std::size_t field = 0; field < contents.fields.size(); ++field)
    if (!is_key(*tree.object(), field)) contents.fields[field] = read_item(contents.fields[field], index);
  if (is_either(tree)) return option_at(std::span(contents.fields).subspan(1), from_index(contents.fields[0]));
  return copy_with(*tree.object(), std::move(contents));
}

// Calls `visit` on each mutable object that is part of the item.
void for_each_part(const Value& item, FunctionRef<void(Object&)> visit) {
  if (const auto* choice = item.as<Choice>())
    for (const Value& each : choice->alternatives) for_each_part(each, visit);
  if (!py::staging || !item.is_object() || item.is_symbolic() || is_option(item)) return;
  if (item.object()->is_mutable()) visit(*item.object());
  if (const auto* array = item.as<Array>()) return for_each_part(array->base(), visit);
  for (const Value& field : item.object()->contents().fields) for_each_part(field, visit);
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
  if (holds_scalars(a) && holds_scalars(b)) {
    std::vector<Element> cases = cases_of(a);
    for (Element& each : cases_of(b))
      if (case_in(cases, each) == cases.size()) cases.push_back(std::move(each));
    if (cases.size() > 1) a = {.kind = Either, .cls = either_class(), .parts = std::move(cases)};
    return true;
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
  if (element.kind == Element::Kind::Either) return either_tree(element, items, read);
  return py::make<Column>(element.cls, concat_items(element, items, read),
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
  return copy_with(*tree.object(), std::move(contents));
}

Value item_at(const Value& tree, const Value& index) {
  Value item = read_item(tree, index);
  freeze(item);
  return item;
}

DataRef slice_items(const DataRef& stacked, const Value& start, const Value& count, std::int64_t step) {
  Dims starts(stacked->rank()), extents = dims_of(stacked);
  std::vector<std::int64_t> steps(stacked->rank(), 1);
  starts[0] = tracing::Int(start);
  extents[0] = tracing::Int(count);
  steps[0] = step;
  std::vector<DataRef> operands = with_dims(with_dims({stacked}, starts), extents);
  return tracing::apply(Opcode::Slice, operands, {.ints = steps});
}

Ref<Column> as_one_column(const Value& tree, const Value& length) {
  const auto used = [&](const Value& column) { return used_part(*as_column(column), length); };
  if (const Column* column = as_column(tree))
    return column->options() ? nullptr : py::make<Column>(column->cls(), used(tree));
  if (!is_either(tree)) return {};

  // The dtype is that of the widest type, provided that some item has it.
  const std::vector<Value>& fields = tree.as<py::Tuple>()->peek();
  const std::span cases = std::span(fields).subspan(1);
  const auto widest = std::ranges::max_element(cases, {}, [](const Value& each) {
    const Column& column = *as_column(each);
    return std::tuple(ir::is_float(column.data()->dtype()), column.holds_tensors(), column.data()->dtype());
  });
  const DataRef tags = used(fields[0]);
  const auto is_case = [&](const Value& each) {
    return tracing::apply(Opcode::Eq, {tags, filled_like(tags, &each - cases.data())});
  };
  const DataRef count = tracing::apply(Opcode::Sum, {cast(is_case(*widest), DType::I64)}, {.ints = {0}});
  tracing::assume(py::truth(to_number(count)), "TypeError", "the dtype of a list depends on what was put in it");
  DataRef stacked = used(*widest);
  for (const Value& each : cases)
    if (&each != &*widest)
      stacked = tracing::apply(Opcode::Select, {is_case(each), cast(used(each), stacked->dtype()), stacked});
  return py::make<Column>(as_column(*widest)->cls(), stacked);
}

bool has_mutable_items(const Value& tree) {
  if (const Column* column = as_column(tree))
    return column->holds_tensors() && column->data()->rank() > 1 && is_numpy_class(column->cls());
  if (!tree.is_object() || is_option(tree)) return false;
  return tree.object()->is_mutable() || std::ranges::any_of(tree.object()->contents().fields, has_mutable_items);
}

void freeze(const Value& item) {
  for_each_part(item, [](Object& part) { Specializer::current().aliases.freeze(part); });
}

void freeze_stored(const Value& item, std::uint32_t epoch) {
  for_each_part(item, [&](Object& part) {
    Specializer& specializer = Specializer::current();
    const bool is_held = specializer.journal.birth(part) < epoch || specializer.journal.is_host(part);
    if (part.kind() == Kind::Array && plain_class(part.cls()) != part.cls())
      py::escape("a list whose length is known only at run time holds a Parameter");
    if (is_held && has_identity(part)) specializer.stores_shared_items = true;
    specializer.aliases.freeze(part);
  });
}

}  // namespace msc::specialize
