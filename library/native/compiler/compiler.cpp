#include "library/native/compiler/compiler.h"

#include "frontend/objects/heap.h"
#include "library/native/compiler/natives.h"
#include "middle/specialize/cache/standalone.h"
#include "middle/specialize/trace/environment.h"
#include "middle/specialize/values/lists.h"
#include "middle/specialize/values/mutable_number.h"
#include "middle/specialize/values/scalars.h"

namespace msc::compiler {
namespace {

py::Class* compiled_class() {
  static py::Class* const cls = py::Class::create("Compiled"_name);
  return cls;
}

Signature read_signature(const Value& signature) {
  Signature declared;
  if (signature.is_none()) return declared;
  for (const Value& argument : py::collect(signature)) {
    std::vector<std::int64_t>& axes = declared.emplace_back();
    if (argument.is_none()) continue;
    for (const Value& axis : py::collect(argument)) axes.push_back(axis.is_none() ? 0 : py::to_int(axis));
  }
  return declared;
}

class Compiled : public py::WithFields<Compiled, Object, 3> {
 public:
  explicit Compiled(Value function = {}, Value dialect = {}, Value signature = {})
      : WithFields(py::Kind::Other, compiled_class()) {
    fields_[kFunction] = std::move(function);
    fields_[kDialect] = std::move(dialect);
    fields_[kSignature] = std::move(signature);
  }
  bool is_mutable() const override { return false; }

  Value call(const py::Args& args) const {
    DialectObject* const own = DialectObject::from(field(kDialect));
    std::optional<ScopedValue<const py::Args*>> entry;
    if (own && own != tracing::dialect()) entry.emplace(own->entry_arguments, &args);
    // A graph that runs as host code does so whole, but a plain function still compiles what it calls.
    if (!tracing::is_tracing() && !tracing::dialect_has(&tracing::Dialect::is_graph))
      return call_compiled(field(kFunction), args, {own, read_signature(field(kSignature))});
    if (own && own->is_strict && !py::staging)
      py::raise("RuntimeError", "this function cannot be compiled, because what calls it runs uncompiled");
    const ScopedValue in_dialect(py::interpreter.dialect, own ? own : tracing::dialect());
    return py::call(field(kFunction), args);
  }

 private:
  enum Field : std::uint8_t { kFunction, kDialect, kSignature };
};

void define_compiled(py::Module& module) {
  py::Class& cls = *compiled_class();
  cls.static_method("__new__", [](const py::Args& args) -> Value {
    args.rest().expect("Compiled", 2, 3);
    return py::make<Compiled>(args[1], args[2], args.size() > 3 ? args[3] : Value::none());
  });
  cls.method("__call__", [](const py::Args& args) {
    if (args.size() == 0 || py::class_of(args[0]) != compiled_class()) py::raise("TypeError", "expected a Compiled");
    return static_cast<Compiled&>(*args[0].object()).call(args.rest());
  });
  cls.pass_choices({"__call__"});
  module.set("Compiled", &cls);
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
  const DataRef data = array_argument(value, "number_with_derivative").read();
  if (!py::staging || data->rank() > 0 || data->dtype() != tracing::number_dtype(data->dtype())) return Value::none();
  // Marked inactive, so that no arithmetic on it stops the derivative.
  return py::make<MutableNumber>(Trace::current()->data_of(Trace::current()->value_of(*data), /*is_inactive=*/true));
}

Value is_known(const Value& value) {
  auto* array = value.as<Array>();
  return Value::boolean(array ? array->read()->is_known() : !value.is_symbolic());
}

Value may_have_derivative(const Value& value) {
  const Trace* trace = Trace::current();
  const DataRef data = array_argument(value, "may_have_derivative").read();
  return Value::boolean(trace && (trace->is_recorded() || trace->transform) && !Trace::is_inactive(*data));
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
  Array& array = array_argument(value, "make_dynamic");
  if (!py::staging) return make_like(array, array.read());
  std::vector<DataRef> operands{array.read()};
  for (const tracing::Int& extent : dims_of(array.read()))
    operands.push_back(extent.is_known() ? opaque(extent.data()) : extent.data());
  return make_like(array, tracing::apply(Opcode::Reshape, operands));
}

Value assign(const Value& array, const Value& value) {
  Array& target = array_argument(array, "assign");
  DataRef data = array_argument(value, "assign").read();
  if (!TransformScope::open().empty() && tracing::is_weight_class(target.cls()))
    data = tracing::apply(Opcode::Retie, {data, target.read()});
  target.write(std::move(data));
  return Value::none();
}

Value open_derivatives() {
  using enum TransformScope::Kind;
  const auto is_derivative = [](TransformScope::Kind kind) { return kind != Map && kind != Custom; };
  return Value::integer(std::ranges::count_if(TransformScope::open(), is_derivative));
}

Value unrecorded(const Value& function) {
  // Beneath a staged trace with no specializer, code runs on the host, as an import does.
  std::optional<Trace> cover;
  if (!py::staging) cover.emplace(Trace::Mode::Staged);
  return py::call(function);
}

Value stack(const Value& sequence) {
  if (Value whole = stacked(sequence); whole.is_bound()) {
    tracing::require(py::truth(sequence), "ValueError", "cannot stack an empty list");
    return whole;
  }
  const std::vector<Value> items = py::collect(sequence);
  if (items.empty()) py::raise("ValueError", "cannot stack an empty list");
  std::vector<DataRef> rows;
  for (const Value& item : items) rows.push_back(array_argument(item, "stack").read());
  return make_like(*items[0].as<Array>(), stack_tensors(rows));
}

Value parameters() {
  py::require_host("it is differentiated by whatever Parameters it reads");
  std::vector<Value> found;
  py::for_each_object([&](Object& object) {
    if (object.kind() == py::Kind::Array && tracing::is_weight_class(object.cls())) found.emplace_back(&object);
  });
  return py::make_list(std::move(found));
}

Value written_tensors(const Value& function, const Value& arguments, const Value& dialect) {
  py::require_host("it exports a graph");
  return py::make_list(tensors_written_by(function, py::collect(arguments), {DialectObject::from(dialect)}));
}

}  // namespace

void define_natives(py::Module& module) {
  define_run_time_list();
  define_compiled(module);
  define_dialects(module);
  define_saved_graphs(module);
  define_host_call(module);
  define_sparsity(module);
  module.set("Mutable", mutable_class());

  define(
      module, "staging",
      +[] { return Value::boolean(tracing::is_tracing() || tracing::dialect_has(&tracing::Dialect::is_graph)); });
  define(module, "compilations", +[] { return Value::integer(tracing::environment->compilations); });
  define(module, "mutable", make_mutable);
  define(module, "is_mutable", is_mutable);
  define(module, "number_with_derivative", number_with_derivative);
  define(module, "is_known", is_known);
  define(module, "is_constant", is_constant);
  define(module, "may_have_derivative", may_have_derivative);
  define(module, "unify_scalars", +[](const Value& tree) { return py::staging ? unify_scalars(tree) : tree; });
  module.pass_choices({"is_known", "is_constant", "unify_scalars"});
  define(module, "make_dynamic", make_dynamic);
  define(module, "stack", stack);
  define(module, "assign", assign);
  define(module, "parameters", parameters);
  define(module, "tensors_written_by", written_tensors);

  define(module, "open_derivatives", open_derivatives);
  define(module, "unrecorded", unrecorded);
  define(module, "is_recording", +[] { return Value::boolean(tracing::is_tracing() && !py::staging); });
  define(module, "grad", gradient);
  define(module, "jvp", jvp);
  define(module, "vjp", vjp);
  define(module, "linearize", linearize);
  define(module, "vmap", vmap);
  define(module, "custom", custom);
  define(module, "custom_jvp", custom_jvp);
  define(module, "custom_vjp", custom_vjp);
  define(module, "zeros_like_result", zeros_like_result);
}

ir::Module ir_of_call(const Value& function, const Value& arguments, const Value& dialect, const Value& signature) {
  return specialize_call(function, py::collect(arguments), {DialectObject::from(dialect), read_signature(signature)});
}

}  // namespace msc::compiler
