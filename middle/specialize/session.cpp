// The compiling half of the `_msc` module.
#include "middle/specialize/session.h"

#include "middle/specialize/cache/cache.h"
#include "middle/specialize/dialect.h"
#include "middle/specialize/host_call.h"
#include "middle/specialize/saved.h"
#include "middle/specialize/transform/derive.h"
#include "middle/specialize/transform/nests.h"
#include "middle/specialize/values/lists.h"
#include "middle/specialize/values/mutable_number.h"
#include "middle/specialize/values/scalars.h"

namespace msc::specialize {
namespace {

py::Class* compiled_class() {
  static py::Class* const cls = py::Class::create("Compiled"_name);
  return cls;
}

// Of the call by which the host entered the graph that is running.
const py::Args* graph_arguments = nullptr;

bool contains(const Value& nest, const Value& part, std::unordered_set<const Object*>& seen) {
  if (py::class_of(nest)->lookup_cell("__ms_mutable__"_name)) return false;
  if (nest.identical(part)) return true;
  const std::optional<std::vector<Value>> items = items_in(nest);
  return items && seen.insert(nest.object()).second &&
         std::ranges::any_of(*items, [&](const Value& item) { return contains(item, part, seen); });
}

Value is_constant_argument(const Value& value) {
  if (!graph_arguments) return Value::boolean(false);
  const std::span arguments(graph_arguments->values, graph_arguments->size() + graph_arguments->keywords.size());
  std::unordered_set<const Object*> seen;
  return Value::boolean(std::ranges::any_of(arguments, [&](const Value& each) { return contains(each, value, seen); }));
}

class Compiled : public py::WithFields<Compiled, Object, 3> {
 public:
  explicit Compiled(Value function = {}, Value graph = {}, Value signature = {})
      : WithFields(py::Kind::Other, compiled_class()) {
    fields_[kFunction] = std::move(function);
    fields_[kGraph] = std::move(graph);
    fields_[kSignature] = std::move(signature);
  }
  bool is_mutable() const override { return false; }

  Value call(const py::Args& args) const {
    const bool graph = field(kGraph).as_bool() || tracing::in_graph();
    const ScopedValue entry(graph_arguments, tracing::in_graph() ? graph_arguments : &args);
    if (tracing::is_tracing() || tracing::in_graph()) {
      const tracing::GraphMode mode(graph);
      return py::call(field(kFunction), args);
    }
    try {
      if (field(kSignature).is_none()) return call_compiled(field(kFunction), args, graph, nullptr);
      const Signature declared = read_signature(field(kSignature));
      return call_compiled(field(kFunction), args, graph, &declared);
    } catch (const py::Error& error) {
      if (graph) widen_graph_error(*error.exception);
      throw;
    }
  }

 private:
  enum Field : std::uint8_t { kFunction, kGraph, kSignature };
};

Value make_compiled(const py::Args& args) {
  const std::vector<Value> given = args.rest().bind("Compiled", {"fn", "graph", "signature"}, 2);
  const bool has_signature = given[2].is_bound() && py::is_true(given[2]);
  return py::make<Compiled>(given[0], Value::boolean(py::is_true(given[1])), has_signature ? given[2] : Value::none());
}

Array& array_argument(const Value& value) {
  auto* array = value.as<Array>();
  if (!array) py::raise("TypeError", "expected a Tensor, not {}", py::type_name(value));
  return *array;
}

// The same value, in a form that nothing folds before the grad stage.
DataRef opaque(const DataRef& scalar) {
  Trace& trace = *Trace::current();
  const ir::Type* const type = scalar->type();
  const ir::OpId copy = trace.builder.append(Opcode::StopGradient, {trace.value_of(*scalar)}, {&type, 1});
  return trace.data_of(trace.function[copy].results[0], /*is_inactive=*/true);
}

Value make_mutable(const Value& given) {
  if (const auto* unknown = given.as<Unknown>()) return py::make<MutableNumber>(unknown->data);
  if (given.is_symbolic() || py::TrackedFloat::in(given) || (!py::staging && is_mutable_number(given))) return given;
  const Value number = given.is_number()                        ? given
                       : py::is_instance(given, py::types.real) ? Value::real(py::to_float(given))
                                                                : Value::integer(py::to_int(given));
  if (!py::staging) return box_number(number);
  return py::make<MutableNumber>(opaque(tracing::from_number(number, tracing::number_dtype(number))));
}

Value is_mutable(const Value& value) {
  return Value::boolean(is_mutable_number(value) || dynamic_cast<MutableNumber*>(value.as<Unknown>()) != nullptr);
}

Value number_with_derivative(const Value& value) {
  const DataRef data = array_argument(value).read();
  if (!py::staging || data->rank() > 0 || data->dtype() != tracing::number_dtype(data->dtype())) return Value::none();
  // Marked inactive, so that no arithmetic on it stops the derivative.
  return py::make<MutableNumber>(Trace::current()->data_of(Trace::current()->value_of(*data), /*is_inactive=*/true));
}

Value is_known(const Value& value) {
  auto* array = value.as<Array>();
  return Value::boolean(array ? array->read()->is_known() : !value.is_symbolic());
}

// A program may ask this, so the answer must not depend on what msc has chosen to leave to run time.
Value is_constant(const Value& value) {
  Value known = is_known(value);
  if (known.as_bool() || value.is(py::Kind::Array)) return known;
  const Specializer& specializer = Specializer::current();
  if (specializer.inputs.has_promoted() || specializer.rolled_trips)
    py::escape("it asks whether a number is a constant");
  return known;
}

Value make_dynamic(const Value& value) {
  Array& array = array_argument(value);
  if (!py::staging) return make_like(array, array.read());
  std::vector<DataRef> operands{array.read()};
  for (const DataRef& extent : extents_of(array.read()))
    operands.push_back(extent->is_known() ? opaque(extent) : extent);
  return make_like(array, tracing::apply(Opcode::Reshape, operands));
}

Value assign(const py::Args& args) {
  args.expect("assign", 2, 2);
  Array& target = array_argument(args[0]);
  DataRef data = array_argument(args[1]).read();
  const bool is_parameter = tracing::plain_class(target.cls()) != target.cls();
  if (is_parameter && !TransformScope::open().empty()) data = tracing::apply(Opcode::Retie, {data, target.read()});
  target.write(std::move(data));
  return Value::none();
}

Value stack(const Value& sequence) {
  if (Value whole = stacked(sequence); whole.is_bound()) {
    tracing::require(py::truth(sequence), "ValueError", "cannot stack an empty list");
    return whole;
  }
  const std::vector<Value> items = py::collect(sequence);
  if (items.empty()) py::raise("ValueError", "cannot stack an empty list");
  std::vector<DataRef> rows;
  for (const Value& item : items) rows.push_back(array_argument(item).read());
  return make_like(array_argument(items[0]), stack_tensors(rows));
}

}  // namespace

Settings& settings() {
  static Settings settings;
  return settings;
}

void define_natives(py::Module& module) {
  define_run_time_list();
  define_dialect(module);
  compiled_class()->static_method("__new__", make_compiled);
  compiled_class()->method("__init__", [](const py::Args&) { return Value::none(); });
  compiled_class()->method("__call__", [](const py::Args& args) {
    if (args.size() == 0 || py::class_of(args[0]) != compiled_class()) py::raise("TypeError", "expected a Compiled");
    return static_cast<Compiled&>(*args[0].object()).call(args.rest());
  });
  compiled_class()->lookup("__call__"_name).as<py::Native>()->takes_choices = true;
  module.set("Compiled", compiled_class());
  module.set("Mutable", mutable_class());

  const auto of_one = [&](std::string_view name, Value (*body)(const Value&)) {
    module.function(name, [=](const py::Args& args) {
      args.expect(name, 1, 1);
      return body(args[0]);
    });
  };
  of_one("mutable", make_mutable);
  of_one("is_mutable", is_mutable);
  of_one("number_with_derivative", number_with_derivative);
  of_one("is_known", is_known);
  of_one("is_constant", is_constant);
  of_one("is_constant_argument", is_constant_argument);
  of_one("make_dynamic", make_dynamic);
  of_one("stack", stack);
  of_one("unify_scalars", [](const Value& nest) { return py::staging ? unify_scalars(nest) : nest; });
  for (const py::Name name : {"is_known"_name, "is_constant"_name, "unify_scalars"_name})
    module.get(name).as<py::Native>()->takes_choices = true;
  module.function("staging",
                  [](const py::Args&) { return Value::boolean(tracing::is_tracing() || tracing::in_graph()); });
  module.function("in_graph", [](const py::Args&) { return Value::boolean(tracing::in_graph()); });
  module.function("compilations", [](const py::Args&) { return Value::integer(statistics().compilations); });
  module.function("assign", assign);
  module.function("grad", gradient);
  module.function("parameters", parameters);
  module.function("jvp", jvp);
  module.function("vjp", vjp);
  module.function("linearize", linearize);
  module.function("vmap", vmap);
  module.function("custom", custom);
  of_one("rehearse", rehearse);
  module.function("host_call", host_call);
  module.function("tensors_written_by", [](const py::Args& args) {
    args.expect("tensors_written_by", 3, 3);
    py::require_host("it exports a graph");
    const std::vector<Value> arguments = py::collect(args[1]);
    return py::make_list(tensors_written_by(args[0], {arguments.data(), arguments.size()}, py::is_true(args[2])));
  });
  module.function("save_graph", save_graph);
  module.function("load_graph", load_graph);
}

}  // namespace msc::specialize
