#include "frontend/objects/callables.h"

#include "frontend/objects/descriptors.h"
#include "frontend/objects/identity.h"
#include "frontend/objects/natives.h"

namespace msc::py {
namespace {

using syntax::ParameterKind;

const Code& code_of(const Value& function) { return *function.as<Function>()->code; }

// The name and default of each parameter that has one, among the keyword-only ones or the others.
std::vector<std::pair<Name, Value>> defaults_of(const Value& self, bool keyword_only) {
  const Function& function = *self.as<Function>();
  function.did_read();
  std::vector<std::pair<Name, Value>> defaults;
  for (const Parameter& parameter : parameters_of(*function.code)) {
    if (parameter.default_index < 0 || (parameter.kind == ParameterKind::KeywordOnly) != keyword_only) continue;
    defaults.emplace_back(parameter.name, function.captures[static_cast<std::size_t>(parameter.default_index)]);
  }
  return defaults;
}

Value code_object(const Value& function) {
  static Class* const cls = Class::create("code"_name);
  const Code& code = code_of(function);
  std::vector<Parameter> parameters = parameters_of(code);
  const auto count = [&](ParameterKind kind) { return std::ranges::count(parameters, kind, &Parameter::kind); };
  std::ranges::stable_partition(parameters, [](const Parameter& each) {
    return each.kind != ParameterKind::VarPositional && each.kind != ParameterKind::VarKeyword;
  });
  std::vector<Value> names;
  for (const Parameter& parameter : parameters) names.emplace_back(parameter.name);

  const auto object = make<Instance>(cls);
  object->set("co_name"_name, code.name);
  object->set("co_filename"_name, make_str(code.source->path));
  object->set("co_firstlineno"_name, Value::integer(code.source->position(code.node->span.begin).line));
  object->set("co_argcount"_name,
              Value::integer(count(ParameterKind::PositionalOnly) + count(ParameterKind::Positional)));
  object->set("co_posonlyargcount"_name, Value::integer(count(ParameterKind::PositionalOnly)));
  object->set("co_kwonlyargcount"_name, Value::integer(count(ParameterKind::KeywordOnly)));
  object->set("co_varnames"_name, make_tuple(std::move(names)));
  return object;
}

void define_function() {
  Class* cls = types.function;
  cls->has_attributes = true;
  define_default(cls, "__name__", [](const Value& self) -> Value { return code_of(self).name; });
  define_default(cls, "__qualname__", [](const Value& self) -> Value { return code_of(self).qualified_name; });
  define_default(cls, "__module__", [](const Value& self) -> Value { return code_of(self).module->name; });
  define_default(cls, "__doc__", [](const Value& self) { return docstring_of(code_of(self)); });
  define_default(cls, "__annotations__", [](const Value&) -> Value { return make<Dict>(); });
  cls->getter("__code__", code_object);
  cls->getter("__globals__", [](const Value& self) { return attribute_dict(code_of(self).module); });
  cls->getter("__defaults__", [](const Value& self) {
    std::vector<Value> values;
    for (auto& [name, value] : defaults_of(self, false)) values.push_back(std::move(value));
    return values.empty() ? Value::none() : make_tuple(std::move(values));
  });
  cls->getter("__kwdefaults__", [](const Value& self) {
    const auto values = make<Dict>();
    for (auto& [name, value] : defaults_of(self, true)) values->set(name, std::move(value));
    return values->size() == 0 ? Value::none() : Value(values);
  });
  cls->method("__repr__", [](const Args& args) {
    const void* address = &self_of<Function>(args, types.function);
    return make_str(fmt::format("<function {} at {}>", str(get_attribute(args[0], "__qualname__"_name)), address));
  });
}

void define_native() {
  Class* cls = types.native;
  for (const char* attribute : {"__name__", "__qualname__"}) {
    cls->getter(attribute, [](const Value& self) -> Value { return self.as<Native>()->name; });
  }
  cls->method("__repr__", [](const Args& args) {
    return make_str(fmt::format("<built-in function {}>", self_of<Native>(args, types.native).name->text()));
  });
}

void define_bound_method() {
  Class* cls = types.method;
  cls->static_method("__new__", [](const Args& args) -> Value {
    args.rest().expect("method", 2, 2);
    if (!is_callable(args[1])) raise("TypeError", "first argument must be callable");
    return make<Method>(args[1], args[2]);
  });
  cls->getter("__func__", [](const Value& self) { return self.as<Method>()->function(); });
  cls->getter("__self__", [](const Value& self) { return self.as<Method>()->self(); });
  cls->getter("__doc__",
              [](const Value& self) { return get_attribute(self.as<Method>()->function(), "__doc__"_name); });
  define_method(cls, "__eq__", 2, [](const Args& args) {
    const Method& self = self_of<Method>(args, types.method);
    const Method* other = args[1].as<Method>();
    if (!other) return not_implemented();
    return Value::boolean(self.self().identical(other->self()) && equals(self.function(), other->function()));
  });
  cls->method("__hash__", [](const Args& args) {
    const Method& self = self_of<Method>(args, types.method);
    return address_hash(*(self.self().is_object() ? self.self() : self.function()).object());
  });
  cls->method("__repr__", [](const Args& args) {
    const Method& self = self_of<Method>(args, types.method);
    const Value name = find_attribute(self.function(), "__qualname__"_name);
    return make_str(fmt::format("<bound method {} of {}>", name.is_bound() ? str(name) : "?", repr(self.self())));
  });
}

}  // namespace

Value Args::keyword(Name name) const {
  const auto found = std::ranges::find(keywords, name);
  return found == keywords.end() ? Value() : end()[found - keywords.begin()];
}

std::vector<Value> Args::bind(std::string_view function, std::initializer_list<std::string_view> parameters,
                              std::size_t required) const {
  if (count > parameters.size()) Args{values, count}.reject(function, required, parameters.size());
  std::vector<Value> bound(parameters.size());
  std::copy(begin(), end(), bound.begin());
  for (std::size_t i = 0; i < keywords.size(); ++i) {
    const std::string& name = keywords[i]->text();
    const auto position = static_cast<std::size_t>(std::ranges::find(parameters, name) - parameters.begin());
    if (position == parameters.size())
      raise("TypeError", "{}() got an unexpected keyword argument '{}'", function, name);
    if (bound[position].is_bound()) raise("TypeError", "{}() got multiple values for argument '{}'", function, name);
    bound[position] = end()[i];
  }
  for (std::size_t i = 0; i < required; ++i) {
    if (bound[i].is_bound()) continue;
    raise("TypeError", "{}() missing required argument '{}' (pos {})", function, parameters.begin()[i], i + 1);
  }
  return bound;
}

void Args::reject(std::string_view function, std::size_t least, std::size_t most) const {
  if (!keywords.empty()) raise("TypeError", "{}() takes no keyword arguments", function);
  if (most == 0) raise("TypeError", "{}() takes no arguments ({} given)", function, count);
  if (least == 1 && most == 1) raise("TypeError", "{}() takes exactly one argument ({} given)", function, count);
  const std::size_t limit = count < least ? least : most;
  const char* bound = count < least ? "at least " : "at most ";
  raise("TypeError", "{} expected {}{} argument{}, got {}", function, least == most ? "" : bound, limit,
        limit == 1 ? "" : "s", count);
}

Native::Native(Name name, NativeFunction function, bool is_method)
    : Object(Kind::Native, types.native), name(name), function(std::move(function)), is_method(is_method) {}

Function::Function(Code* code) : Object(Kind::Function, types.function), code(code) {}

void Function::save(Contents& contents) const {
  contents.layout = code;
  contents.fields = captures;
}

Method::Method(Value function, Value self) : WithFields(Kind::Method, types.method) {
  fields_[0] = std::move(function);
  fields_[1] = std::move(self);
}

void define_function_classes() {
  define_function();
  define_native();
  define_bound_method();
  for (Class* cls : {types.function, types.native, types.method}) {
    cls->method("__call__", [cls](const Args& args) {
      if (args.size() == 0 || class_of(args[0]) != cls)
        raise("TypeError", "this method needs a '{}' object", cls->name->text());
      return call(args[0], args.rest());
    });
  }
}

}  // namespace msc::py
