// Import statements, and running a module.
//
// A library module postpones each top-level def, class and import until its name is first read, so that a program pays
// only for what it uses. `Name = call(...)` counts as a class. A def named `_` is there for its decorator's effect, and
// runs at once.
#include <deque>

#include "frontend/evaluator/compiler.h"

namespace msc::py {
namespace {

std::string_view first_part(std::string_view dotted) { return dotted.substr(0, dotted.find('.')); }

Name bound_by(const Node& alias) { return intern(alias[0].present() ? alias[0].text() : first_part(alias.text())); }

bool is_star(const Node& alias) { return alias.text() == "*"; }

// What one alias of an import statement binds.
Value import_alias(Module& importer, const Node& statement, const Node& alias) {
  const Unstaged host;
  if (statement.kind == Syntax::Import) {
    const Ref<Module> last = import_module(alias.text());
    return alias[0].present() ? last : import_module(first_part(alias.text()));
  }
  if (!is_star(alias)) return import_name(*import_relative(importer, statement.text()), intern(alias.text()));
  import_star(importer, statement.text());
  return Value::none();
}

Code& new_module_code(Module& module, const syntax::Source& source, const Node& node) {
  static auto& codes = *new std::deque<Code>();
  return codes.emplace_back(Code{"<module>"_name, "<module>"_name, &source, &node, &module});
}

void run_code(Code& code) {
  const Ref<Frame> frame = make<Frame>(code);
  const Activation activation(*frame);
  frame->run();
}

std::span<const Node> targets_of(const Node& assignment) { return assignment.children().subspan(1); }

bool is_capitalized(const Node& target) {
  return target.kind == Syntax::Name && target.text()[0] >= 'A' && target.text()[0] <= 'Z';
}

// A def, a class, an assignment or an import. Its parts are what bind a name: itself, its targets or its aliases.
class Postpone final : public Stmt {
 public:
  Postpone(const Node& statement, const Code& module_code) : Stmt(statement), code_(module_code) {}

  Flow run(Frame& frame) const override {
    frame.at = node;
    const bool is_assignment = node->kind == Syntax::Assign;
    for (const Node& part : is_import() ? node->children() : is_assignment ? targets_of(*node) : std::span(node, 1))
      postpone(part);
    return Flow::Next;
  }

 private:
  bool is_import() const { return node->kind == Syntax::Import || node->kind == Syntax::ImportFrom; }
  Name name_of(const Node& part) const { return is_import() ? bound_by(part) : intern(part.text()); }

  void postpone(const Node& part) const {
    const Name name = name_of(part);
    const Cell* existing = code_.module->find(name);
    if (existing && existing->peek().is_bound()) return define(part);
    code_.module->postponed.insert_or_assign(name, later(part));
  }

  // Two pointers fit in a std::function without an allocation.
  std::function<void()> later(const Node& part) const {
    return [this, &part] { define(part); };
  }

  void define(const Node& part) const {
    const Unstaged host;
    Module& module = *code_.module;
    try {
      if (is_import()) return module.variable(name_of(part)).set(import_alias(module, *node, part));
      run_code(new_module_code(module, *code_.source, *node));
    } catch (const Error&) {
      module.postponed[name_of(part)] = later(part);  // The cause, such as an interrupt or a full stack, may pass.
      throw;
    }
  }

  const Code& code_;
};

bool can_postpone(const Node& node) {
  switch (node.kind) {
    case Syntax::Function: return node.text() != "_";
    case Syntax::Class:
    case Syntax::Import: return true;
    case Syntax::ImportFrom: return !is_star(node[0]);
    case Syntax::Assign: return node[0].kind == Syntax::Call && std::ranges::all_of(targets_of(node), is_capitalized);
    default: return false;
  }
}

}  // namespace

void run_module(Module& module, const syntax::Tree& tree) {
  const Unstaged host;
  Code& code = new_module_code(module, tree.source, *tree.root);
  module.set("__doc__", docstring_of(code));
  run_code(code);
}

StmtPtr Compiler::import_statement(const Node& node) {
  std::vector<StmtPtr> statements;
  for (const Node& alias : node.children()) {
    ExprPtr value = make_expr(node, [&node, &alias](Frame& frame) {
      frame.at = &node;
      return import_alias(*frame.code->module, node, alias);
    });
    statements.push_back(is_star(alias) ? discard(node, std::move(value))
                                        : assign(node, variable_target(alias, bound_by(alias)), std::move(value)));
  }
  return sequence(node, std::move(statements));
}

StmtPtr Compiler::library_module(const Node& node) {
  std::vector<StmtPtr> statements;
  std::size_t names = 0;
  for (const Node& child : node.children()) {
    names += child.kind == Syntax::ImportFrom ? child.children().size() : 1;
    statements.push_back(can_postpone(child) ? std::make_unique<Postpone>(child, code_) : statement(child));
  }
  code_.module->postponed.reserve(names);
  return sequence(node, std::move(statements));
}

}  // namespace msc::py
