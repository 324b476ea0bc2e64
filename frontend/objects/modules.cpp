// Modules, and the names that a library module defines only when they are first read.
#include <unordered_set>

#include "frontend/embed/embedded.h"
#include "frontend/objects/iterators.h"
#include "frontend/objects/natives.h"
#include "support/scoped_value.h"

namespace msc::py {
namespace {

bool is_private(Name name) { return name->text().starts_with('_'); }

// Whether `from module import *` would bind the name, if the module has it.
bool is_exported(Module& module, Name name) {
  const Cell* listed = module.find("__all__"_name);
  if (!listed || !listed->peek().is_bound()) return !is_private(name);
  return is_true(compare(CompareOp::In, name, listed->peek()));
}

// A submodule hides what a star would bring, and so is found without loading all that the stars name.
bool has_submodule(const Module& module, Name name) {
  return module.is_package && embed::find(module.name->text() + "." + name->text());
}

std::vector<Name> exported_names(Module& module) {
  const Value listed = module.get("__all__"_name);
  std::vector<Name> names;
  if (listed.is_bound()) {
    for (const Value& name : collect(listed)) names.push_back(intern(text_of(name)));
  } else {
    names = module.names();
    std::erase_if(names, is_private);
  }
  return names;
}

}  // namespace

Module::Module(Name name, bool in_library) : Object(Kind::Module, types.module), name(name), in_library(in_library) {
  retain();  // Its functions point at it.
  set("__name__", name);
  set("__doc__", Value::none());
}

Value Module::get(Name name) {
  const Cell* cell = find(name);
  if (cell && cell->peek().is_bound()) return cell->get();
  if (auto entry = postponed.extract(name)) {
    const Unstaged host;
    entry.mapped()();
  } else if (!star_imports.empty()) {
    const Unstaged host;
    if (Value value = from_star_imports(name); value.is_bound()) variable(name).set(std::move(value));
  }
  cell = find(name);
  return cell ? cell->get() : Value();
}

Value Module::from_star_imports(Name name) {
  if (name->text().starts_with("__") || std::ranges::count(searching_, name) > 0) return {};
  if (has_submodule(*this, name)) return {};
  const ScopedValue restored(searching_, searching_);
  searching_.push_back(name);
  for (std::size_t i = star_imports.size(); i-- > 0;) {
    const Ref<Module> source = import_relative(*this, std::string(star_imports[i]));
    if (!is_exported(*source, name)) continue;
    if (Value value = source->get(name); value.is_bound()) return value;
  }
  return {};
}

void Module::function(std::string_view name, NativeFunction function) {
  set(name, make<Native>(intern(name), std::move(function)));
}

std::vector<Name> Module::names() {
  std::vector<Name> later;
  for (const auto& [each, definition] : postponed) later.push_back(each);
  if (std::ranges::count(searching_, nullptr) == 0) {
    const Unstaged host;
    const ScopedValue restored(searching_, searching_);
    searching_.push_back(nullptr);
    for (const std::string& source : std::vector(star_imports)) {
      for (const Name each : exported_names(*import_relative(*this, source)))
        if (!has_submodule(*this, each)) later.push_back(each);
    }
  }
  std::ranges::sort(later, {}, &Str::text);

  std::vector<Name> names;
  for (const auto& [each, cell] : all()) {
    if (cell->peek().is_bound()) names.push_back(each);
  }
  std::unordered_set<Name> seen(names.begin(), names.end());
  std::ranges::copy_if(later, std::back_inserter(names), [&](Name each) { return seen.insert(each).second; });
  return names;
}

void import_star(Module& importer, std::string_view name) {
  if (importer.in_library) return void(importer.star_imports.emplace_back(name));
  const Ref<Module> source = import_relative(importer, name);
  for (Name each : exported_names(*source)) importer.variable(each).set(import_name(*source, each));
}

void define_module_class() {
  Class* cls = types.module;
  cls->static_method("__new__", [](const Args& args) -> Value {
    Class* requested = requested_class(types.module, args);
    const auto module = make<Module>("?"_name, false);
    module->set_class(requested);
    return module;
  });
  cls->method("__init__", [](const Args& args) {
    auto& self = self_of<Module>(args, types.module);
    const auto given = args.rest().bind("module", {"name", "doc"}, 1);
    self.name = intern(text_of(given[0]));
    self.set("__name__", self.name);
    if (given[1].is_bound()) self.set("__doc__", given[1]);
    return Value::none();
  });
  cls->method("__repr__", [](const Args& args) {
    auto& self = self_of<Module>(args, types.module);
    const Value file = self.in_library ? Value() : self.get("__file__"_name);
    if (file.is_bound()) return make_str(fmt::format("<module '{}' from {}>", self.name->text(), repr(file)));
    return make_str(fmt::format("<module '{}'{}>", self.name->text(), self.in_library ? " (built-in)" : ""));
  });
}

}  // namespace msc::py
