// `msc check`: finds what a script needs and msc lacks, without running any of the user's code.
#include <deque>
#include <filesystem>
#include <map>
#include <set>

#include "driver/failure.h"
#include "driver/files.h"
#include "driver/script.h"
#include "frontend/embed/embedded.h"
#include "frontend/objects/evaluator.h"
#include "frontend/objects/hints.h"
#include "frontend/objects/interpreter.h"
#include "frontend/syntax/limits.h"

namespace msc::driver {
namespace {

namespace fs = std::filesystem;
using py::operator""_name;
using syntax::Kind;
using syntax::Node;

// What the whole program has shown so far.
struct Findings {
  std::vector<fs::path> folders;  // Searched for the user's modules.
  std::deque<std::string> unread;
  std::set<std::string> files;
  std::set<std::string_view> packages;  // The library's that are imported.
  std::set<std::string> messages;       // Each is reported at its first use.
  std::vector<syntax::Diagnostic> errors;
  std::set<std::string_view> defined;  // Every name and attribute that the user binds.
  std::map<std::string_view, syntax::Place> called_methods;

  void add_file(const fs::path& path) {
    if (files.insert(absolute_path(path)).second) unread.push_back(path);
  }
};

// The library's value for each name that only imports bind; unbound for any other name.
using Scope = std::map<std::string_view, py::Value>;

bool opens_scope(const Node& node) {
  return node.kind == Kind::Function || node.kind == Kind::Lambda || node.kind == Kind::Class;
}

std::span<const Node> targets_of(const Node& node) {
  switch (node.kind) {
    case Kind::Assign: return node.children().subspan(1);
    case Kind::AugAssign:
    case Kind::AnnAssign:
    case Kind::For:
    case Kind::Clause:
    case Kind::Walrus: return node.children().first(1);
    case Kind::With:
    case Kind::Handler: return node.children().subspan(1, 1);
    default: return {};
  }
}

// A program that handles a failed import does not need the module.
bool tolerates_missing_import(const Node& statement) {
  const auto catches = [](const Node& type) {
    return !type.present() || type.text() == "ImportError" || type.text() == "ModuleNotFoundError" ||
           type.text() == "Exception";
  };
  return statement.kind == Kind::Try && std::ranges::any_of(statement.children().subspan(3), [&](const Node& handler) {
           return catches(handler[0]) || std::ranges::any_of(handler[0].children(), catches);
         });
}

class FileChecker {
 public:
  FileChecker(const syntax::Tree& tree, Findings& findings) : tree_(tree), findings_(findings) {}

  void run() {
    for (const char* name : {"__name__", "__file__", "__doc__", "__package__", "__class__"}) scopes_[0][name];
    declare(*tree_.root, false);
    declare_globals(*tree_.root);
    visit(*tree_.root);
  }

 private:
  void report(const Node& node, std::string message, const std::string& hint = {}) {
    if (!hint.empty()) message += ". " + hint;
    if (findings_.messages.insert(message).second)
      findings_.errors.push_back({syntax::place_of(tree_.source, node.span), std::move(message)});
  }

  void bind(std::string_view name, const py::Value& value = {}) {
    findings_.defined.insert(name);
    const auto [entry, is_new] = scopes_.back().emplace(name, value);
    if (!is_new && !entry->second.identical(value)) entry->second = {};
  }

  void bind_target(const Node& target) {
    if (target.kind == Kind::Name) bind(target.text());
    if (target.kind == Kind::Attribute) {
      findings_.defined.insert(target.text());
      stored_attributes_.insert(&target);
    }
    if (target.kind == Kind::Tuple || target.kind == Kind::List || target.kind == Kind::Starred) {
      for (const Node& part : target.children()) bind_target(part);
    }
  }

  // Notes the files along a dotted name for checking, and says whether it names a module or a folder.
  bool add_user_module(fs::path path, std::string_view name) {
    for (bool is_last = name.empty(); !is_last;) {
      is_last = name.find('.') == std::string_view::npos;
      path /= name.substr(0, name.find('.'));
      name.remove_prefix(name.find('.') + 1);
      if (fs::is_regular_file(path / "__init__.py")) findings_.add_file(path / "__init__.py");
    }
    const fs::path file = path.string() + ".py";
    if (fs::is_regular_file(file)) findings_.add_file(file);
    return fs::is_regular_file(file) || fs::is_directory(path);
  }

  // The folder that the user's module of this name is under, if there is one.
  std::optional<fs::path> user_folder(std::string_view name) const {
    if (name.starts_with('.')) {
      fs::path folder = absolute_path(tree_.source.path);
      for (; name.starts_with('.'); name.remove_prefix(1)) folder = folder.parent_path();
      return folder;
    }
    const std::string top(name.substr(0, name.find('.')));
    if (py::is_reserved_module(top)) return {};
    for (const fs::path& folder : findings_.folders) {
      const bool is_package =
          embed::find(top) ? fs::exists(folder / top / "__init__.py") : fs::is_directory(folder / top);
      if (is_package || fs::is_regular_file(folder / (top + ".py"))) return folder;
    }
    return {};
  }

  // A library module; None for one of the user's; unbound if there is none.
  py::Value find_module(const Node& at, std::string_view name, bool is_optional) {
    if (const auto folder = user_folder(name)) {
      if (add_user_module(*folder, name.substr(std::min(name.find_first_not_of('.'), name.size()))))
        return py::Value::none();
      if (!is_optional) report(at, fmt::format("no module named '{}'", name));
      return {};
    }
    findings_.packages.insert(name.substr(0, name.find('.')));
    try {
      return py::import_module(name);
    } catch (const py::Error& error) {
      if (!error.is("ModuleNotFoundError")) throw;
      const std::string missing = py::str(error.exception->get("name"_name));
      if (!is_optional) report(at, fmt::format("no module named '{}'", missing), py::module_hint(missing));
      return {};
    }
  }

  py::Value member(const Node& at, const py::Value& owner, bool is_optional = false) {
    const bool is_namespace = owner.is(py::Kind::Module) || owner.is(py::Kind::Class);
    if (!is_namespace) return {};
    py::Value value = py::find_attribute(owner, py::intern(at.text()));
    if (!value.is_bound() && !is_optional) {
      report(at, fmt::format("'{}' has no '{}'", py::str(py::get_attribute(owner, "__name__"_name)), at.text()),
             py::attribute_hint(owner, at.text()));
    }
    return value;
  }

  void declare_import(const Node& alias, bool is_optional) {
    const py::Value module = find_module(alias, alias.text(), is_optional);
    const std::string_view top = alias.text().substr(0, alias.text().find('.'));
    if (alias[0].present()) return bind(alias[0].text(), module);
    bind(top, module.is(py::Kind::Module) ? py::import_module(top) : py::Value());
  }

  void declare_from(const Node& statement, bool is_optional) {
    const std::string_view name = statement.text();
    const py::Value module = find_module(statement, name, is_optional);
    for (const Node& alias : statement.children()) {
      if (alias.text() == "*" && module.is(py::Kind::Module)) {
        for (py::Name each : module.as<py::Module>()->names()) scopes_.back()[each->text()];
      } else if (alias.text() == "*") {
        has_unknown_names_ = true;
      } else {
        if (module.is_none())
          find_module(alias, fmt::format("{}{}{}", name, name.ends_with('.') ? "" : ".", alias.text()), true);
        bind(alias[0].present() ? alias[0].text() : alias.text(), member(alias, module, is_optional));
      }
    }
  }

  // Adds what `node` binds to the innermost scope.
  void declare(const Node& node, bool is_optional) {
    py::check_native_stack();
    if (node.kind == Kind::ImportFrom) return declare_from(node, is_optional);
    if (node.kind == Kind::Alias) return declare_import(node, is_optional);
    if (node.kind == Kind::Parameter || opens_scope(node)) bind(node.text());
    if (opens_scope(node)) return;
    for (const Node& target : targets_of(node)) bind_target(target);
    for (const Node& child : node.children()) declare(child, is_optional || tolerates_missing_import(node));
  }

  void declare_globals(const Node& node) {
    for (const Node& child : node.children()) node.kind == Kind::Global ? bind_target(child) : declare_globals(child);
  }

  py::Value visit_name(const Node& node) {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      if (const auto entry = scope->find(node.text()); entry != scope->end()) return entry->second;
    }
    if (has_unknown_names_ || py::builtins_module().get(py::intern(node.text())).is_bound()) return {};
    std::vector<py::Name> visible = py::builtins_module().names();
    for (const Scope& scope : scopes_) {
      for (const auto& [name, value] : scope) visible.push_back(py::intern(name));
    }
    report(node, fmt::format("name '{}' is not defined", node.text()), py::variable_hint(node.text(), visible));
    return {};
  }

  // Gives the library's value that an expression names, if it names one.
  py::Value visit(const Node& node) {
    py::check_native_stack();
    if (node.kind == Kind::Name) return visit_name(node);
    if (node.kind == Kind::Attribute) return member(node, visit(node[0]), stored_attributes_.contains(&node));
    if (node.kind == Kind::Unsupported) report(node, fmt::format("msc does not support '{}'", node.text()));
    if (node.kind == Kind::Call && node[0].kind == Kind::Attribute) {
      const py::Value owner = visit(node[0][0]);
      if (!owner.is_bound())
        findings_.called_methods.emplace(node[0].text(), syntax::place_of(tree_.source, node[0].span));
      member(node[0], owner);
      return visit(node[1]);
    }
    if (opens_scope(node)) {
      scopes_.emplace_back();
      for (const Node& child : node.children()) declare(child, false);
    }
    for (const Node& child : node.children()) visit(child);
    if (opens_scope(node)) scopes_.pop_back();
    return {};
  }

  const syntax::Tree& tree_;
  Findings& findings_;
  std::vector<Scope> scopes_{1};
  std::set<const Node*> stored_attributes_;
  bool has_unknown_names_ = false;  // After `from x import *` of the user's own module.
};

void check_file(const std::string& path, Findings& findings) {
  try {
    FileChecker(syntax::parse(path, read_file(path, syntax::kMaxSourceBytes)), findings).run();
  } catch (const syntax::SyntaxError& error) {
    findings.errors.push_back(syntax::diagnose(error));
  }
}

// The type of a receiver is not known without running, so a missing method is only a warning.
std::string method_warnings(const Findings& findings) {
  std::vector<py::Value> owners;  // The classes of the packages that the program imports.
  const auto add_owner = [&](std::string_view package, std::string_view module, std::string_view name) {
    if (findings.packages.contains(package)) owners.push_back(py::import_from(module, name));
  };
  add_owner("mindspore", "mindspore", "Tensor");
  add_owner("mindspore", "mindspore.nn", "Cell");
  add_owner("numpy", "numpy", "ndarray");
  std::string text;
  for (const auto& [method, place] : findings.called_methods) {
    const auto has = [name = py::intern(method)](const py::Value& cls) {
      return py::find_attribute(cls, name).is_bound();
    };
    const std::initializer_list<py::Value> common = {py::types.list, py::types.dict, py::types.str};
    if (findings.defined.contains(method) || std::ranges::any_of(common, has) || std::ranges::any_of(owners, has))
      continue;
    for (const py::Value& owner : owners) {
      const std::string& name = owner.as<py::Class>()->name->text();
      if (!py::upstream_project(name, method).empty())
        text += syntax::render(
            {place,
             fmt::format("if this is {} {}, msc lacks its method '{}'", name == "ndarray" ? "an" : "a", name, method),
             {},
             "warning"});
    }
  }
  return text;
}

}  // namespace

int execute(const CheckCommand& command) {
  return with_session({}, {"msc"}, [&](Session&) {
    Findings findings{.folders = {fs::path(command.file).parent_path()}};
    for (const py::Value& folder : py::search_path().items()) findings.folders.emplace_back(py::text_of(folder));
    py::search_path().writable_items().clear();  // So that an import can reach only the library.
    for (findings.add_file(command.file); !findings.unread.empty(); findings.unread.pop_front()) {
      const auto first = static_cast<std::ptrdiff_t>(findings.errors.size());
      check_file(findings.unread.front(), findings);
      std::ranges::stable_sort(findings.errors.begin() + first, findings.errors.end(), {},
                               [](const syntax::Diagnostic& error) { return error.place.line; });
    }
    std::string report;
    for (const syntax::Diagnostic& error : findings.errors) report += syntax::render(error);
    write_stdout(fmt::format("{}{}{} missing in {} file{}\n", report, method_warnings(findings), findings.errors.size(),
                             findings.files.size(), findings.files.size() == 1 ? "" : "s"));
    return findings.errors.empty() ? kSuccess : kFailed;
  });
}

}  // namespace msc::driver
