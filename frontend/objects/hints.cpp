#include "frontend/objects/hints.h"

#include "frontend/embed/embedded.h"
#include "frontend/objects/interpreter.h"
#include "frontend/objects/natives.h"
#include "frontend/text/suggest.h"

namespace msc::py {
namespace {

std::string suggestion(std::string_view name, const std::vector<Name>& candidates) {
  std::vector<std::string> texts;
  for (Name candidate : candidates) {
    if (name.starts_with('_') || !candidate->text().starts_with('_')) texts.push_back(candidate->text());
  }
  std::ranges::sort(texts);
  const auto near = text::closest(name, texts);
  return near && *near != name ? fmt::format("Did you mean: '{}'?", *near) : "";
}

std::vector<Name> upstream_modules;

std::string lacking(std::string_view owner, std::string_view name) {
  const std::string project = upstream_project(owner, name);
  return project.empty() ? "" : project + " has it, but msc does not";
}

// The library's names for the module, or for the object's classes.
std::vector<Name> owners_of(const Value& object) {
  if (const auto* module = object.as<Module>())
    return module->in_library ? std::vector{module->name} : std::vector<Name>{};
  std::vector<Name> owners;
  for (const Class* cls : (object.is(Kind::Class) ? object.as<Class>() : class_of(object))->mro) {
    if (cls->in_library) owners.push_back(cls->name);
  }
  return owners;
}

}  // namespace

void add_upstream_names(std::string_view module) { upstream_modules.push_back(intern(module)); }

std::string upstream_project(std::string_view owner, std::string_view name) {
  const Unstaged host;
  for (const Name module : upstream_modules) {
    for (const Dict::Entry& project : import_from(module->text(), "NAMES").as<Dict>()->entries()) {
      const Value* names = project.value.as<Dict>()->find(intern(owner));
      if (!names) continue;
      std::string words = text_of(*names);
      std::ranges::replace(words, '\n', ' ');
      return words.find(fmt::format(" {} ", name)) == std::string::npos ? "" : text_of(project.key);
    }
  }
  return "";
}

std::string variable_hint(std::string_view name, const std::vector<Name>& visible) {
  const std::string hint = lacking("builtins", name);
  if (!hint.empty()) return hint;
  const std::string near = suggestion(name, visible);
  if (name.starts_with('_') || (!embed::find(name) && !is_reserved_module(name))) return near;
  return near.empty() ? fmt::format("Did you forget to import '{}'?", name)
                      : fmt::format("{} Or did you forget to import '{}'?", near, name);
}

std::string attribute_hint(const Value& object, std::string_view name) {
  for (Name owner : owners_of(object)) {
    if (std::string hint = lacking(owner->text(), name); !hint.empty()) return hint;
  }
  return suggestion(name, attribute_names(object));
}

std::string module_hint(std::string_view dotted_name) {
  const std::size_t start = dotted_name.rfind('.') + 1;
  const std::string_view parent = dotted_name.substr(0, std::max<std::size_t>(start, 1) - 1);
  if (std::string hint = lacking(parent, dotted_name.substr(start)); !hint.empty()) return hint;
  std::vector<Name> siblings;
  for (const std::string_view name : embed::module_names()) {
    if (name.starts_with(dotted_name.substr(0, start)) && name.rfind('.') + 1 == start)
      siblings.push_back(intern(name.substr(start)));
  }
  return suggestion(dotted_name.substr(start), siblings);
}

}  // namespace msc::py
