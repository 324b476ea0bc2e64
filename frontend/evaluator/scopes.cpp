#include "frontend/evaluator/scopes.h"

#include <algorithm>

namespace msc::py {
namespace {

using syntax::Kind;
using syntax::Node;

bool is_comprehension(Kind kind) {
  return kind == Kind::ListComp || kind == Kind::SetComp || kind == Kind::DictComp || kind == Kind::Generator;
}

class NameFinder {
 public:
  NameFinder(const Node& scope, bool enter_functions) : scope_(scope), enter_functions_(enter_functions) {}

  ScopeNames find() && {
    if (is_comprehension(scope_.kind)) {
      visit_clauses();
    } else {
      if (scope_.kind != Kind::Class) {
        for (const Node& parameter : scope_[0].children()) bind(parameter.text());
      }
      visit(scope_[1]);
    }
    std::erase_if(names_.locals,
                  [&](auto name) { return names_.globals.contains(name) || names_.nonlocals.contains(name); });
    return std::move(names_);
  }

 private:
  void visit_clauses() {
    for (const Node& clause : scope_.children().subspan(1)) {
      bind_target(clause[0]);
      visit_all(clause.children().subspan(&clause == &scope_[1] ? 2 : 1));  // The first iterable is outside.
    }
    visit(scope_[0]);
  }

  void bind(std::string_view name) {
    if (bound_.insert(name).second) names_.locals.push_back(name);
  }

  void bind_by_walrus(std::string_view name) {
    if (!is_comprehension(scope_.kind)) return bind(name);
    names_.exported.insert(name);
    names_.mentioned.insert(name);
  }

  void bind_target(const Node& target) {
    switch (target.kind) {
      case Kind::Name: return bind(target.text());
      case Kind::Tuple:
      case Kind::List:
      case Kind::Starred: return bind_targets(target.children());
      default: return visit(target);
    }
  }

  void bind_targets(std::span<const Node> targets) {
    for (const Node& target : targets) bind_target(target);
  }

  void visit_all(std::span<const Node> nodes) {
    for (const Node& node : nodes) visit(node);
  }

  void visit(const Node& node) {
    switch (node.kind) {
      case Kind::Name:
        names_.mentioned.insert(node.text());
        if (node.text() == "super") names_.mentioned.insert("__class__");
        return;
      case Kind::Global:
      case Kind::Nonlocal:
        for (const Node& name : node.children()) {
          (node.kind == Kind::Global ? names_.globals : names_.nonlocals).insert(name.text());
        }
        return;
      case Kind::Assign: visit(node[0]); return bind_targets(node.children().subspan(1));
      case Kind::Delete: return bind_targets(node.children());
      case Kind::AnnAssign: bind_target(node[0]); return visit(node[2]);
      case Kind::AugAssign:
      case Kind::For: bind_target(node[0]); return visit_all(node.children().subspan(1));
      case Kind::With:
      case Kind::Handler:
        visit(node[0]);
        bind_target(node[1]);
        return visit(node[2]);
      case Kind::Walrus: bind_by_walrus(node[0].text()); return visit(node[1]);
      case Kind::Alias:
        if (node[0].present()) return bind(node[0].text());
        return bind(node.text().substr(0, node.text().find('.')));
      case Kind::Function:
      case Kind::Class: bind(node.text()); [[fallthrough]];
      case Kind::Lambda:
        visit(node[0]);
        visit_all(node.children().subspan(2));
        return visit_scope(node);
      default:
        if (!is_comprehension(node.kind)) return visit_all(node.children());
        visit(node[1][1]);
        return visit_scope(node);
    }
  }

  void visit_scope(const Node& scope) {
    const bool is_function =
        scope.kind == Kind::Function || scope.kind == Kind::Lambda || scope.kind == Kind::Generator;
    if (is_function && !enter_functions_) return;
    ScopeNames inner = find_names(scope, enter_functions_);
    for (const std::string_view name : inner.exported) bind_by_walrus(name);
    if (is_function) {
      names_.captured.merge(inner.free());
    } else if (scope.kind == Kind::Class) {  // Its variables hide nothing from the scopes inside it.
      inner.captured.erase("__class__");
      names_.captured.merge(inner.captured);
      names_.mentioned.merge(inner.mentioned);
      names_.mentioned.merge(inner.nonlocals);
    } else {
      for (const std::string_view name : inner.locals) {
        inner.captured.erase(name);
        inner.mentioned.erase(name);
      }
      names_.captured.merge(inner.captured);
      names_.mentioned.merge(inner.mentioned);
    }
  }

  const Node& scope_;
  bool enter_functions_;
  ScopeNames names_;
  ScopeNames::Set bound_;
};

}  // namespace

bool ScopeNames::is_local(std::string_view name) const { return std::ranges::find(locals, name) != locals.end(); }

ScopeNames::Set ScopeNames::free() const {
  Set names = mentioned;
  names.insert(captured.begin(), captured.end());
  names.insert(nonlocals.begin(), nonlocals.end());
  for (const std::string_view name : locals) names.erase(name);
  for (const std::string_view name : globals) names.erase(name);
  return names;
}

ScopeNames find_names(const Node& scope, bool enter_functions) { return NameFinder(scope, enter_functions).find(); }

bool contains_yield(const Node& node) {
  switch (node.kind) {
    case Kind::Yield:
    case Kind::YieldFrom: return true;
    case Kind::Function:
    case Kind::Lambda:
    case Kind::Class: return contains_yield(node[0]) || std::ranges::any_of(node.children().subspan(2), contains_yield);
    default: return std::ranges::any_of(node.children(), contains_yield);
  }
}

}  // namespace msc::py
