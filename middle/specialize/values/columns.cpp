#include "middle/specialize/values/columns.h"

#include "middle/specialize/specializer.h"
#include "middle/specialize/values/mixed.h"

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

// Of the tree for Deferred strings, which the host would take for one of them if it were a Deferred itself.
py::Class* deferred_class() {
  static py::Class* const cls = py::Class::create("Deferred"_name);
  return cls;
}

bool is_either(const Value& tree) { return tree.is_object() && tree.object()->cls() == either_class(); }

Value make_either(std::vector<Value> fields) {
  return copy_with(*py::make<py::Tuple>(), {either_class(), nullptr, std::move(fields)});
}

// A record of an array and the numbers of its Identity.
py::Class* identified_class() {
  static py::Class* const cls = py::Class::create("Identified"_name);
  return cls;
}

bool is_identified(const Value& tree) { return tree.is_object() && tree.object()->cls() == identified_class(); }

Element with_identity(const Object& array, Element own) {
  Specializer& specializer = Specializer::current();
  if (!specializer.aliases.identities || !is_numpy_class(own.cls) || own.shape.empty()) return own;
  if (!Identities::covers(array)) specializer.give_up_identities();
  const Element number{Element::Kind::Number, py::types.integer};
  return {.kind = Element::Kind::Record,
          .cls = identified_class(),
          .parts = {std::move(own), number, number},
          .blank = py::make<py::Tuple>()};
}

Contents identified(Object& array) {
  const auto [serial, trip] = Specializer::current().aliases.identities->of(array);
  return {identified_class(), nullptr, {&array, serial, trip}};
}

// Whether its items may share a list with those of another dtype: scalars, and NumPy's arrays of a static shape.
bool may_mix(const Element& element) {
  using enum Element::Kind;
  if (element.kind == Either || element.shape.empty())
    return element.kind == Either || element.kind == Number || element.kind == Array;
  return element.kind == Array && is_numpy_class(element.cls) && ir::count_of(element.shape) != ir::kSymbolic;
}

bool holds_doubles(const Value& tree) { return as_column(tree)->data()->dtype() == DType::F64; }

// The items of an Either, given its tags and its data for each case, in one dtype.
DataRef by_tag(const DataRef& tags, std::span<const DataRef> cases, DType dtype) {
  const auto is_double = [](const DataRef& data) { return data && data->dtype() == DType::F64; };
  if (const auto found = std::ranges::find_if(cases, is_double); found != cases.end() && dtype == DType::F64)
    return *found;
  DataRef items;
  for (const DataRef& each : cases) {
    if (!each) continue;
    const DataRef own = cast(each, dtype);
    Dims by_item = dims_of(tags);
    by_item.resize(own->rank(), 1);
    const DataRef is_own = tracing::apply(Opcode::Eq, {tags, filled_like(tags, &each - cases.data())});
    items = items ? tracing::apply_broadcasting(Opcode::Select, {reshape(is_own, by_item), own, items}) : own;
  }
  return items;
}

// The types that the items have, of an element that may mix.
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
    either.shape = either.parts[0].shape;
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

  const bool is_record = value.is(Kind::Tuple) || value.is(Kind::List) || value.is(Kind::Dict) ||
                         value.is(Kind::Instance) || value.is(Kind::Deferred);
  if ((!is_record && !value.is(Kind::Array)) || depth > kDeepest) return std::nullopt;
  if (value.is(Kind::Array)) {
    const Ref<tracing::Array> array = array_in(*value.object(), read);
    return with_identity(*value.object(), {Array, plain_class(array->cls()), array->dtype(), shape_of(*array)});
  }
  const Contents contents = read(*value.object());
  if (is_run_time_list(contents)) return std::nullopt;
  Element record{.kind = Record, .cls = contents.cls, .blank = value.object()->blank(), .layout = contents.layout};
  if (value.is(Kind::Deferred)) record = {.kind = Record, .cls = deferred_class(), .blank = py::make<py::Tuple>()};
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
  for (const Value& item : items)
    contents.push_back(item.is(Kind::Array) ? identified(*item.object()) : read(*item.object()));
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

// The tags of an item or a tree, and then its data for each case of the element.
std::vector<DataRef> data_by_case(const Element& element, const Value& item, const Reader& read) {
  const Element described = *describe(item, read, 0);
  const std::vector<Element> own = cases_of(described.cls == identified_class() ? described.parts[0] : described);
  const std::vector<Value> fields = is_either(item) ? item.as<py::Tuple>()->peek() : std::vector{Value(), item};
  std::vector<DataRef> stacked(1 + element.parts.size());
  std::vector<Value> tags, all_tags;
  for (std::size_t i = 0; i < own.size(); ++i) {
    const std::size_t position = case_in(element.parts, own[i]);
    stacked[1 + position] = data_of_item(own[i], fields[1 + i], read);
    tags.push_back(Value::integer(static_cast<std::int64_t>(position)));
  }
  for (std::int64_t tag = 0; tag < std::ssize(element.parts); ++tag) all_tags.push_back(Value::integer(tag));
  const Dims dims = dims_of(stacked[1 + tags[0].as_int()]);
  stacked[0] = is_either(item) ? renumbered(as_column(fields[0])->data(), tags, all_tags)
                               : broadcast(from_index(tags[0]), {dims[0]});
  std::vector reals(stacked.begin() + 1, stacked.end());
  for (std::size_t i = 0; i < element.parts.size(); ++i)
    if (reals[i] && ir::is_complex(reals[i]->dtype())) reals[i] = zeros(DType::Bool, dims);
  for (std::size_t i = 0; i < element.parts.size(); ++i) {
    const DType dtype = element.parts[i].dtype;
    if (!stacked[1 + i]) stacked[1 + i] = dtype == DType::F64 ? by_tag(stacked[0], reals, dtype) : zeros(dtype, dims);
  }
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
  return make_either(std::move(fields));
}

// Nothing unless it is a Choice among scalars of different types that have a float64 in common.
Value mixed_item(const Choice& choice, const DataRef& tag, const Reader& read) {
  if (!choice.common || choice.common->dtype() != DType::F64) return {};
  std::vector<Element> cases;
  std::vector<Value> fields{py::make<Column>(py::types.integer, cast(tag, DType::I64))};
  for (const Value& each : choice.alternatives) {
    const Element own = *describe(each, read, 0);
    if (!scalar_dtype(each) || case_in(cases, own) < cases.size()) return {};
    fields.push_back(tree_of(cases.emplace_back(own), {&each, 1}, read));
  }
  return make_either(std::move(fields));
}

// Each Choice becomes a tree of the one item that its tag picks.
std::vector<Value> without_choices(const Element& element, std::span<const Value> items, const Reader& read) {
  std::vector<Value> plain(items.begin(), items.end());
  for (Value& item : plain) {
    const Ref<Choice> choice = item.as<Choice>();
    if (!choice) continue;
    const DataRef tag = unsqueeze(Trace::current()->data_of(choice->tag, /*is_inactive=*/true));
    if ((item = mixed_item(*choice, tag, read)).is_bound()) continue;
    item = map_tree(tree_of(element, choice->alternatives, read), {}, [&](const Column& column, const Column*) {
      return column.with(tracing::apply(Opcode::Gather, {column.data(), tag}));
    });
  }
  return plain;
}

Value option_at(std::span<const Value> options, const DataRef& position, DataRef common = {}) {
  if (options.size() == 1) return options[0];
  if (position->is_known()) return options[position->tensor().int_at(0)];
  return py::make<Choice>(Trace::id_of(*position), std::vector(options.begin(), options.end()), std::move(common));
}

Value read_item(const Value& tree, const Value& index, Adopt adopt) {
  if (const Column* column = as_column(tree)) {
    const DataRef item = subtensor_at(column->data(), index);
    if (column->options()) return option_at(column->options()->peek(), item);
    if (column->holds_tensors()) return py::make<Array>(column->cls(), item);
    return item->rank() == 0 ? to_number(item) : list_of_numbers(item);
  }
  Contents contents = tree.object()->contents();
  for (std::size_t field = 0; field < contents.fields.size(); ++field)
    if (!is_key(*tree.object(), field)) contents.fields[field] = read_item(contents.fields[field], index, adopt);
  if (is_identified(tree)) {
    const Identity identity{contents.fields[1], contents.fields[2]};
    const auto* choice = contents.fields[0].as<Choice>();
    if (!choice) return adopt(*contents.fields[0].object(), identity);
    for (const Value& array : choice->alternatives) adopt(*array.object(), identity);
    return contents.fields[0];
  }
  if (contents.cls == deferred_class())
    return py::staging ? Value(py::make<Deferred>(contents.fields[0])) : perform_call(contents.fields[0]);
  if (!is_either(tree)) return copy_with(*tree.object(), std::move(contents));
  const std::span cases = std::span(contents.fields).subspan(1);
  const auto common = std::ranges::find(cases, DType::F64, scalar_dtype);
  return option_at(cases, from_index(contents.fields[0]),
                   common == cases.end() ? DataRef() : scalar_value(*common, DType::F64));
}

// The dtype is that of the widest type that some item has.
Ref<Column> either_as_one_column(std::span<const Value> fields, const Value& length) {
  const DataRef tags = used_part(*as_column(fields[0]), length);
  std::vector<const Column*> cases;
  std::vector<DataRef> data;
  for (const Value& each : fields.subspan(1)) data.push_back(used_part(*cases.emplace_back(as_column(each)), length));
  const auto width = [](const Column* column) {
    const DType dtype = column->data()->dtype();
    const bool is_tensor = column->holds_tensors() && !is_numpy_class(column->cls());
    return std::tuple(ir::is_complex(dtype), ir::is_float(dtype), is_tensor, dtype);
  };
  for (std::vector<const Column*> left = cases;;) {
    const Column* widest = std::ranges::max(left, {}, width);
    std::erase_if(left, [&](const Column* each) { return width(each) == width(widest); });
    DataRef has_it = zeros(DType::Bool, dims_of(tags));
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (width(cases[i]) != width(widest)) continue;
      const DataRef is_it = tracing::apply(Opcode::Eq, {tags, filled_like(tags, static_cast<std::int64_t>(i))});
      has_it = tracing::apply(Opcode::Or, {has_it, is_it});
    }
    const DataRef count = tracing::apply(Opcode::Sum, {cast(has_it, DType::I64)}, {.ints = {0}});
    if (left.empty() || tracing::guess(py::truth(to_number(count))))
      return py::make<Column>(widest->cls(), by_tag(tags, data, widest->data()->dtype()));
  }
}

// Tuples and lists of numbers gain an axis. Python's complex numbers are records too.
Ref<Column> records_as_one_column(const Value& tree, const Value& length) {
  const bool is_complex = tree.object()->cls()->name == "complex"_name;
  if (!is_complex && !py::is_instance(tree, py::types.tuple) && !tree.is(Kind::List)) return {};
  std::vector<DataRef> parts;
  py::Class* cls = py::types.real;
  for (const Value& field : tree.object()->contents().fields) {
    const Ref<Column> part = as_one_column(field, length);
    if (!part || (!parts.empty() && !std::ranges::equal(part->data()->shape(), parts[0]->shape()))) return {};
    if (part->holds_tensors()) cls = part->cls();
    parts.push_back(part->data());
  }
  if (parts.empty()) return {};
  if (is_complex) return py::make<Column>(cls, tracing::apply(Opcode::Complex, parts));

  const DType dtype = std::ranges::max(parts, {}, &Data::dtype)->dtype();
  const bool holds_all = dtype == DType::I64 || ir::part_dtype(dtype) == DType::F64;
  Dims dims = dims_of(parts[0]);
  dims.insert(dims.begin() + 1, 1);
  for (DataRef& part : parts) {
    if (part->dtype() != dtype && !holds_all) return {};
    part = reshape(cast(part, dtype), dims);
  }
  return py::make<Column>(cls, tracing::apply(Opcode::Concat, parts, {.ints = {1}}));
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
  if (may_mix(a) && may_mix(b) && a.shape == b.shape) {
    std::vector<Element> cases = cases_of(a);
    for (Element& each : cases_of(b))
      if (case_in(cases, each) == cases.size()) cases.push_back(std::move(each));
    if (cases.size() > 1) a = {.kind = Either, .cls = either_class(), .shape = a.shape, .parts = std::move(cases)};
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
  DataRef common;
  for (std::size_t field = 0; field < others.size(); ++field) {
    Value& part = contents.fields[field];
    if (is_key(*tree.object(), field)) continue;
    const bool is_common = is_either(tree) && holds_doubles(part);
    part = is_common && common ? as_column(part)->with(common) : map_tree(part, others[field], change);
    if (is_common) common = as_column(part)->data();
  }
  return copy_with(*tree.object(), std::move(contents));
}

Value item_at(const Value& tree, const Value& index, Adopt adopt) { return read_item(tree, index, adopt); }

Value item_at(const Value& tree, const Value& index) {
  Value item = read_item(tree, index, [](Object& array, const Identity& identity) -> Value {
    Specializer::current().aliases.identities->set(array, identity);
    return &array;
  });
  for_each_part(item, [](Object& part) {
    Specializer::current().aliases.freeze(part);
    Specializer::current().read_items.insert(&part);
  });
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
  if (const Column* column = as_column(tree))
    return column->options() ? nullptr : py::make<Column>(column->cls(), used_part(*column, length));
  if (is_identified(tree)) return as_one_column(tree.as<py::Tuple>()->peek()[0], length);
  return is_either(tree) ? either_as_one_column(tree.as<py::Tuple>()->peek(), length)
                         : records_as_one_column(tree, length);
}

void for_each_column(const Value& tree, FunctionRef<void(const Column&)> visit) {
  if (const Column* column = as_column(tree)) return visit(*column);
  const std::vector<Value> fields = tree.object()->contents().fields;
  const auto common = is_either(tree) ? std::ranges::find_if(fields, holds_doubles) : fields.end();
  for (std::size_t field = 0; field < fields.size(); ++field) {
    const bool is_covered = common != fields.end() && &fields[field] != &*common &&
                            !ir::is_complex(as_column(fields[field])->data()->dtype());
    if (!is_key(*tree.object(), field) && !is_covered) for_each_column(fields[field], visit);
  }
}

Value list_of_numbers(const DataRef& data) {
  const DataRef numbers = cast(data, number_dtype(data->dtype()));
  py::Class* cls = py::class_of(to_number(from_number(Value::integer(0), numbers->dtype())));
  return copy_with(*py::make<py::List>(),
                   {py::run_time_list, nullptr, {tracing::extent(data, 0), py::make<Column>(cls, numbers)}});
}

bool has_mutable_items(const Value& tree) {
  if (const Column* column = as_column(tree))
    return column->holds_tensors() && column->data()->rank() > 1 && is_numpy_class(column->cls());
  if (!tree.is_object() || is_option(tree) || is_identified(tree)) return false;
  return tree.object()->is_mutable() || std::ranges::any_of(tree.object()->contents().fields, has_mutable_items);
}

void freeze_stored(std::span<const Value> items, std::optional<std::uint32_t> epoch) {
  Specializer& specializer = Specializer::current();
  std::unordered_set<const Object*> seen;
  const auto freeze = [&](Object& part) {
    if (part.kind() == Kind::Array && plain_class(part.cls()) != part.cls())
      py::escape("a list whose length is known only at run time holds a Parameter");
    // A join may stack the same items for each of its states, but only the program adds one that is stored already.
    const bool is_held = !seen.insert(&part).second || specializer.journal.is_host(part) ||
                         (epoch && (specializer.journal.birth(part) < *epoch || specializer.aliases.is_frozen(part)));
    const bool is_told_apart = specializer.aliases.identities && Identities::covers(part);
    if (is_held && has_identity(part) && !is_told_apart) specializer.stores_shared_items = true;
    specializer.aliases.freeze(part);
  };
  for (const Value& item : items) for_each_part(item, freeze);
}

}  // namespace msc::specialize
