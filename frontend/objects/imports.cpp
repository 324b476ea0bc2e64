// Finding a module, among the natives, the user's files and the embedded library, and running it once.
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>

#include "frontend/embed/embedded.h"
#include "frontend/objects/hints.h"
#include "frontend/objects/iterators.h"
#include "frontend/objects/natives.h"
#include "frontend/syntax/limits.h"
#include "frontend/syntax/parse.h"

namespace msc::py {
namespace {

namespace fs = std::filesystem;

using Fillers = std::multimap<std::string, std::function<void(Module&)>, std::less<>>;

Fillers& native_modules() {
  static auto& fillers = *new Fillers;
  return fillers;
}

// "a.b" for "a.b.c", and "" for "a".
std::string_view parent_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return name.substr(0, dot == std::string_view::npos ? 0 : dot);
}

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('.') + 1); }

[[noreturn]] void raise_import_error(std::string_view class_name, std::string_view module, std::string message,
                                     std::string hint = {}) {
  const Ref<Exception> error = make_exception(class_name, std::move(message));
  error->set("name"_name, intern(module));
  error->hint = std::move(hint);
  raise(error);
}

[[noreturn]] void raise_syntax_error(const syntax::SyntaxError& fault) {
  const Ref<Exception> error = make_exception(fault.is_indentation ? "IndentationError" : "SyntaxError", fault.message);
  const syntax::Position position = fault.source->position(fault.span.begin);
  error->set("msg"_name, make_str(fault.message));
  error->set("filename"_name, make_str(fault.source->path));
  error->set("lineno"_name, Value::integer(position.line));
  error->set("offset"_name, Value::integer(position.column));
  error->places = current_places();
  error->places.insert(error->places.begin(), {fault.source, fault.span, "<module>"_name});
  raise(error);
}

const syntax::Tree& parse(std::string path, std::string text) {
  try {
    return syntax::parse(std::move(path), std::move(text));
  } catch (const syntax::SyntaxError& fault) {
    raise_syntax_error(fault);
  }
}

// Stops soon after the parser's limit, which the parser then reports.
std::string read_source(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::array<char, 1U << 14U> block{}; file && text.size() <= syntax::kMaxSourceBytes;) {
    file.read(block.data(), block.size());
    text.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file || file.eof()) return text;
  const int code = errno;
  raise(call(exception_class("OSError"), {Value::integer(code), make_str(std::strerror(code)), make_str(path)})
            .as<Exception>());
}

Ref<Module> new_module(std::string_view name, bool in_library, bool is_package) {
  auto module = make<Module>(intern(name), in_library);
  module->is_package = is_package;
  module->set("__package__", intern(is_package ? name : parent_of(name)));
  return module;
}

// The module can be imported while `fill` runs, and is forgotten if that fails.
Ref<Module> load(const Ref<Module>& module, FunctionRef<void()> fill) {
  loaded_modules().set(module->name, module);
  try {
    fill();
  } catch (const Error&) {
    if (module->name != "__main__"_name) loaded_modules().erase(module->name);
    throw;
  }
  return module;
}

Ref<Module> load_built_in(std::string_view name) {
  const auto entry = embed::find(name);
  const auto fillers = native_modules().equal_range(name);
  if (!entry && fillers.first == fillers.second) return {};
  const Ref<Module> module = new_module(name, true, entry && entry->is_package);
  return load(module, [&] {
    for (auto filler = fillers.first; filler != fillers.second; ++filler) filler->second(*module);
    if (!entry) return;
    module->set("__file__", make_str(entry->tree->source.path));
    run_module(*module, *entry->tree);
  });
}

Ref<Module> load_source(const Ref<Module>& module, std::string path, std::string text) {
  module->set("__file__", make_str(path));
  const syntax::Tree& tree = parse(std::move(path), std::move(text));
  return load(module, [&] { run_module(*module, tree); });
}

Ref<Module> new_package(std::string_view name, std::vector<Value> folders) {
  Ref<Module> package = new_module(name, false, true);
  package->set("__path__", make_list(std::move(folders)));
  return package;
}

// A folder with no __init__.py is a package only if nothing else has its name.
Ref<Module> load_from_folders(std::string_view name, const Value& folders) {
  std::vector<Value> bare_folders;
  std::error_code ignored;
  for (const Value& folder : collect(folders)) {
    const std::string stem = fs::path(str(folder)) / last_part(name);
    if (fs::is_directory(stem, ignored)) {
      if (const std::string file = stem + "/__init__.py"; fs::is_regular_file(file, ignored)) {
        return load_source(new_package(name, {make_str(stem)}), file, read_source(file));
      }
      bare_folders.push_back(make_str(stem));
    }
    if (const std::string file = stem + ".py"; fs::is_regular_file(file, ignored)) return run_file(file, name);
  }
  if (Ref<Module> module = load_built_in(name); module || bare_folders.empty()) return module;
  return load(new_package(name, std::move(bare_folders)), [] {});
}

Ref<Module> already_loaded(std::string_view name) {
  const Value* loaded = loaded_modules().find(intern(name));
  if (!loaded) return {};
  if (loaded->is_none()) {
    raise_import_error("ModuleNotFoundError", name, fmt::format("import of {} halted; None in sys.modules", name));
  }
  if (!loaded->is(Kind::Module)) {
    raise_import_error("ImportError", name, fmt::format("sys.modules['{}'] is not a module", name));
  }
  return loaded->as<Module>();
}

// A library package gets the attribute only when it is asked for: it may define that name itself, later.
Ref<Module> load_child(Module& package, std::string_view name) {
  if (Ref<Module> module = already_loaded(name)) return module;
  if (package.in_library) return load_built_in(name);
  const Value folders = package.get("__path__"_name);
  Ref<Module> module = folders.is_bound() ? load_from_folders(name, folders) : Ref<Module>();
  if (module) package.set(last_part(name), module);
  return module;
}

// A library package's `__alias__(name)` gives the module, if any, whose names a missing submodule should have.
Ref<Module> load_alias(std::string_view name) {
  const Value find = import_module(name.substr(0, name.find('.')))->get("__alias__"_name);
  const Value home = find.is_bound() ? call(find, {intern(name)}) : Value::none();
  if (home.is_none()) return {};
  const Ref<Module> module = new_module(name, true, true);
  return load(module, [&] { import_star(*module, text_of(home)); });
}

Ref<Module> load_top_level(std::string_view name) {
  if (Ref<Module> module = is_reserved_module(name) ? load_built_in(name) : Ref<Module>()) return module;
  return load_from_folders(name, &search_path());
}

}  // namespace

bool is_reserved_module(std::string_view name) { return name.starts_with('_') || native_modules().contains(name); }

void reserve_module(std::string_view name) {
  register_module(name, [](Module&) {});
}

void register_module(std::string_view name, std::function<void(Module&)> fill) {
  native_modules().emplace(name, std::move(fill));
}

List& search_path() {
  static const auto& folders = *new Ref<List>(make<List>());
  return *folders;
}

Dict& loaded_modules() {
  static const auto& modules = *new Ref<Dict>(make<Dict>());
  return *modules;
}

Ref<Module> import_module(std::string_view name) {
  const Unstaged host;
  if (Ref<Module> module = already_loaded(name)) return module;
  if (name.empty()) raise("ValueError", "Empty module name");
  check_native_stack();
  const Ref<Module> parent = parent_of(name).empty() ? Ref<Module>() : import_module(parent_of(name));
  if (Ref<Module> module = parent ? load_child(*parent, name) : load_top_level(name)) return module;
  if (Ref<Module> module = parent && parent->in_library ? load_alias(name) : Ref<Module>()) return module;
  std::string message = fmt::format("No module named '{}'", name);
  if (parent && !parent->is_package) message += fmt::format("; '{}' is not a package", parent_of(name));
  raise_import_error("ModuleNotFoundError", name, std::move(message));
}

Value import_from(std::string_view module, std::string_view name) {
  return get_attribute(import_module(module), intern(name));
}

Ref<Module> import_relative(Module& importer, std::string_view name) {
  if (!name.starts_with('.')) return import_module(name);
  std::string_view base = importer.is_package ? importer.name->text() : parent_of(importer.name->text());
  if (base.empty()) raise("ImportError", "attempted relative import with no known parent package");
  for (name.remove_prefix(1); name.starts_with('.'); name.remove_prefix(1)) {
    base = parent_of(base);
    if (base.empty()) raise("ImportError", "attempted relative import beyond top-level package");
  }
  return name.empty() ? import_module(base) : import_module(fmt::format("{}.{}", base, name));
}

Ref<Module> find_submodule(Module& package, Name name) {
  if (!package.is_package) return {};
  const Unstaged host;
  const std::string path = fmt::format("{}.{}", package.name->text(), name->text());
  Ref<Module> module = load_child(package, path);
  // A package with a `__getattr__` comes here for each of its names, and the search for an alias is slow.
  if (!module && package.in_library && !package.get("__getattr__"_name).is_bound()) module = load_alias(path);
  if (module && package.in_library) package.variable(name).set(module);
  return module;
}

Value import_name(Module& from, Name name) {
  if (Value value = find_attribute(&from, name); value.is_bound()) return value;
  if (const Ref<Module> module = find_submodule(from, name)) return module;
  const Value file = from.in_library ? Value() : from.get("__file__"_name);
  raise_import_error("ImportError", from.name->text(),
                     fmt::format("cannot import name '{}' from '{}'{}", name->text(), from.name->text(),
                                 file.is_bound() ? fmt::format(" ({})", str(file)) : ""),
                     attribute_hint(&from, name->text()));
}

Ref<Module> run_file(const std::string& path, std::string_view name) {
  return run_source(path, read_source(path), name);
}

Ref<Module> run_source(std::string path, std::string text, std::string_view name) {
  const Unstaged host;
  return load_source(new_module(name, false, false), std::move(path), std::move(text));
}

}  // namespace msc::py
