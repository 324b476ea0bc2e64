// `_msc.Dialect`, and the helpers of MindSpore's dialect that must look inside iterators or past the read barrier.
#include "library/native/compiler/natives.h"

namespace msc::compiler {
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

// Unbound for a value that is no range, view or iterator.
Value as_sequence(const Value& value) {
  if (!value.is_object() || value.is_symbolic() || !py::class_of(value)->in_library) return {};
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

// Of lists and dicts it searches only the graph's own, since the caller would not see a copy of an older one change.
Value with_sequences(const Value& value, int depth) {
  if (Value sequence = as_sequence(value); sequence.is_bound()) return with_sequences(sequence, depth + 1);
  const py::Class* cls = py::class_of(value);
  const bool is_own = py::staging && value.is_object() && !Specializer::current().journal.is_host(*value.object());
  const bool is_searched = cls == py::types.tuple || (is_own && (cls == py::types.list || cls == py::types.dict));
  if (!is_searched || depth > kDeepest) return value;
  return map_children(value, [&](const Value& child) { return with_sequences(child, depth + 1); });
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

// Whether `part` is in the tree, and not inside a container that came from `mutable`.
bool contains(const Value& tree, const Value& part, std::unordered_set<const Object*>& seen) {
  if (py::class_of(tree)->lookup_cell("__ms_mutable__"_name)) return false;
  if (tree.identical(part)) return true;
  const std::optional<std::vector<Value>> items = children_of(tree);
  return items && seen.insert(tree.object()).second &&
         std::ranges::any_of(*items, [&](const Value& item) { return contains(item, part, seen); });
}

const DialectObject* current_dialect() { return static_cast<const DialectObject*>(tracing::dialect()); }
bool in_graph() { return tracing::dialect_has(&tracing::Dialect::is_graph); }

Value is_constant_argument(const Value& value) {
  const py::Args* entry = current_dialect() ? current_dialect()->entry_arguments : nullptr;
  if (!entry) return Value::boolean(false);
  const std::span arguments(entry->values, entry->size() + entry->keywords.size());
  std::unordered_set<const Object*> seen;
  return Value::boolean(std::ranges::any_of(arguments, [&](const Value& each) { return contains(each, value, seen); }));
}

py::Class* dialect_class() {
  static py::Class* const cls = py::Class::create("Dialect"_name);
  return cls;
}

Value make_dialect(const py::Args& args) {
  const std::vector<Value> given =
      args.rest().bind("Dialect",
                       {"as_sequence", "items_equal", "logical_not", "print_line", "on_return", "error_class", "warn",
                        "is_strict", "is_graph", "copies_views", "joins_unit_shapes", "rejects_endless_loops"},
                       0);
  const auto flag = [&](std::size_t index) { return given[index].is_bound() && py::is_true(given[index]); };
  const auto dialect = py::make<DialectObject>();
  static_cast<tracing::Dialect&>(*dialect) = {{given[0], given[1], given[2], given[3]},
                                              given[4],
                                              given[5],
                                              given[6],
                                              flag(7),
                                              flag(8),
                                              flag(9),
                                              flag(10),
                                              flag(11)};
  return dialect;
}

}  // namespace

DialectObject::DialectObject() : Object(Kind::Other, dialect_class()) { retain(); }

DialectObject* DialectObject::from(const Value& value) {
  if (value.is_none()) return nullptr;
  if (py::class_of(value) != dialect_class()) py::raise("TypeError", "expected a Dialect or None");
  return static_cast<DialectObject*>(value.object());
}

void define_dialects(py::Module& module) {
  dialect_class()->static_method("__new__", make_dialect);
  module.set("Dialect", dialect_class());
  define(module, "in_graph", +[] { return Value::boolean(in_graph()); });
  py::types.dict->getter(
      "has_key", [](const Value& self) { return in_graph() ? py::get_attribute(self, "__contains__"_name) : Value(); });
  define(
      module, "as_sequence", +[](const Value& value) {
        const Value sequence = as_sequence(value);
        return sequence.is_bound() ? sequence : py::not_implemented();
      });
  define(module, "with_sequences", +[](const Value& tree) { return with_sequences(tree, 0); });
  module.pass_choices({"as_sequence", "with_sequences"});
  define(module, "holds_dict", +[](const Value& tree) { return Value::boolean(holds_dict(tree, 0)); });
  define(module, "is_constant_argument", is_constant_argument);
}

}  // namespace msc::compiler
