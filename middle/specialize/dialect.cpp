#include "middle/specialize/dialect.h"

#include "frontend/objects/dialect.h"
#include "frontend/objects/interpreter.h"
#include "middle/specialize/specializer.h"

namespace msc::specialize {
namespace {

using py::Kind;

constexpr int kDeepest = 8;  // A container may hold itself.

// The iterator and those that it draws from, outermost first.
void find_iterators(const Value& value, int depth, HeapDelta& found) {
  const bool has_position = value.as<py::Iterator>() || value.is(Kind::Frame);
  if (depth > kDeepest || (!has_position && !value.is(Kind::Tuple))) return;
  const Contents contents = value.object()->contents();
  if (has_position && value.object()->blank()) found.push_back({value.object(), contents});
  for (const Value& field : contents.fields) find_iterators(field, depth + 1, found);
}

bool draws_from_tuple(const HeapDelta& iterators) {
  const auto is_tuple = [](const Value& field) { return field.is(Kind::Tuple); };
  return iterators.size() > 1 && std::ranges::any_of(iterators[1].contents.fields, is_tuple);
}

// The iterator keeps its place, since a sequence can be read again.
Value items_left(const Value& iterator, std::string_view name) {
  HeapDelta before;
  find_iterators(iterator, 0, before);
  for (const Snapshot& each : before) {  // What walks a NumPy array is the host's, in MindSpore too.
    const auto is_ndarray = [](const Value& field) { return field.is(Kind::Array) && !as_tensor(field); };
    if (name == "map" && std::ranges::any_of(each.contents.fields, is_ndarray)) return {};
  }
  std::vector<Value> items = py::collect(iterator);
  const bool is_tuple = name == "zip" || name == "enumerate" || (name == "map" && draws_from_tuple(before));
  for (auto& [object, contents] : before) {
    object->will_write();
    object->restore(std::move(contents));
  }
  return is_tuple ? py::make_tuple(std::move(items)) : py::make_list(std::move(items));
}

Value as_sequence(const Value& value) {
  if (!tracing::in_graph() || !value.is_object() || value.is_symbolic() || !py::class_of(value)->in_library) return {};
  if (const auto* range = value.as<py::Range>())
    return range->length().is_int() ? py::make_tuple(py::collect(value)) : Value();
  const std::string_view name = py::class_of(value)->name->text();
  if (name == "dict_keys" || name == "dict_values") return py::make_tuple(py::collect(value));
  if (name == "dict_items") return py::make_list(py::collect(value));
  const bool is_comprehension =
      value.is(Kind::Generator) && py::text_of(py::get_attribute(value, "__name__"_name)) == "<genexpr>";
  if (is_comprehension || name == "map" || name == "filter" || name == "zip" || name == "enumerate")
    return items_left(value, name);
  return {};
}

bool has_many_elements(const Value& value) {
  Array* tensor = as_tensor(value);
  return tensor && ir::count_of(tensor->read()->shape()) != 1;
}

Value items_equal(const Value& left, const Value& right) {
  if (!tracing::in_graph() || (!has_many_elements(left) && !has_many_elements(right))) return {};
  return py::call(py::get_attribute(py::import_module("mindspore._dialect"), "tensors_equal"_name), {left, right});
}

Value print_in_graph(std::span<const Value> values) {
  if (!tracing::in_graph() || values.empty()) return {};
  const tracing::GraphMode host_code(false);
  const Value graph_text = py::get_attribute(py::import_module("mindspore._printing"), "graph_text"_name);
  for (const Value& value : values) py::call(py::builtins_module().get("print"_name), {py::call(graph_text, {value})});
  return Value::none();
}

Value with_sequences(const Value& value, int depth) {
  if (Value sequence = as_sequence(value); sequence.is_bound()) return with_sequences(sequence, depth + 1);
  const py::Class* cls = py::class_of(value);
  const bool is_own = py::staging && value.is_object() && !Specializer::current().journal.is_host(*value.object());
  const bool is_searched = cls == py::types.tuple || (is_own && (cls == py::types.list || cls == py::types.dict));
  if (!is_searched || depth > kDeepest) return value;
  value.object()->did_read();
  Contents contents = value.object()->contents();
  bool is_changed = false;
  const std::size_t stride = cls == py::types.dict ? 2 : 1;
  for (std::size_t i = stride - 1; i < contents.fields.size(); i += stride) {
    const Value item = std::exchange(contents.fields[i], with_sequences(contents.fields[i], depth + 1));
    is_changed = is_changed || !item.identical(contents.fields[i]);
  }
  if (!is_changed) return value;
  const Ref<Object> copy = value.object()->blank();
  copy->restore(std::move(contents));
  return copy;
}

bool holds_dict(const Value& value, int depth) {
  const auto any_in = [&](std::span<const Value> items) {
    return depth < kDeepest &&
           std::ranges::any_of(items, [&](const Value& item) { return holds_dict(item, depth + 1); });
  };
  if (const auto* tuple = value.as<py::Tuple>()) return any_in(tuple->peek());
  if (const auto* list = value.as<py::List>()) return any_in(list->peek());
  return value.is(Kind::Dict);
}

py::Class* also_value_error(py::Class* cls) {
  py::Class* both = py::Class::create(cls->name, {cls, py::exception_class("ValueError")});
  both->has_attributes = cls->has_attributes;
  both->native_base = cls->native_base;
  return both;
}

}  // namespace

Value as_returned(const Value& result) { return tracing::in_graph() ? with_sequences(result, 0) : result; }

void widen_graph_error(py::Exception& exception) {
  static py::Class* const kWidened[] = {also_value_error(py::exception_class("KeyError")),
                                        also_value_error(py::exception_class("ZeroDivisionError"))};
  for (py::Class* both : kWidened)
    if (exception.cls() == both->bases[0]) exception.set_class(both);
}

void define_dialect(py::Module& module) {
  py::dialect = {as_sequence, items_equal, print_in_graph};
  py::types.dict->getter("has_key", [](const Value& self) {
    return tracing::in_graph() ? py::get_attribute(self, "__contains__"_name) : Value();
  });
  module.function("holds_dict", [](const py::Args& args) {
    args.expect("holds_dict", 1, 1);
    return Value::boolean(holds_dict(args[0], 0));
  });
}

}  // namespace msc::specialize
