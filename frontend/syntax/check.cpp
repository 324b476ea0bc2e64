#include "frontend/syntax/check.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "frontend/syntax/parse.h"

namespace msc::syntax {
namespace {

const char* describe(const Node& node) {
  switch (node.kind) {
    case Kind::None: return "None";
    case Kind::True: return "True";
    case Kind::False: return "False";
    case Kind::Ellipsis: return "ellipsis";
    case Kind::Integer:
    case Kind::Float:
    case Kind::Imaginary:
    case Kind::String:
    case Kind::Bytes: return "literal";
    case Kind::FString: return "f-string expression";
    case Kind::Tuple: return "tuple";
    case Kind::List: return "list";
    case Kind::Set: return "set display";
    case Kind::Dict: return "dict literal";
    case Kind::Starred: return "starred";
    case Kind::ListComp: return "list comprehension";
    case Kind::SetComp: return "set comprehension";
    case Kind::DictComp: return "dict comprehension";
    case Kind::Generator: return "generator expression";
    case Kind::Lambda: return "lambda";
    case Kind::Conditional: return "conditional expression";
    case Kind::Walrus: return "named expression";
    case Kind::Compare: return "comparison";
    case Kind::Call: return "function call";
    case Kind::Attribute: return "attribute";
    case Kind::Subscript: return "subscript";
    case Kind::Yield:
    case Kind::YieldFrom: return "yield expression";
    default: return "expression";
  }
}

bool is_place(const Node& node) {
  return node.kind == Kind::Name || node.kind == Kind::Attribute || node.kind == Kind::Subscript;
}

bool is_sequence(const Node& node) { return node.kind == Kind::Tuple || node.kind == Kind::List; }

enum class Body : std::uint8_t { Module, Class, Function, Comprehension };

struct Context {
  Body body = Body::Module;
  bool in_loop = false;
  bool in_iterable = false;             // Of a comprehension's clause, however deeply.
  const Node* comprehension = nullptr;  // The innermost in this function.
  const Context* around = nullptr;      // That comprehension's context.
};

bool binds(const Node& target, std::string_view name) {
  if (target.kind == Kind::Name) return target.text() == name;
  return !is_place(target) &&
         std::ranges::any_of(target.children(), [&](const Node& part) { return binds(part, name); });
}

class Checker {
 public:
  explicit Checker(const Source& source) : source_(source) {}

  void visit(const Node& node, const Context& context) {
    check_here(node, context);
    const bool unpacks = is_sequence(node) || node.kind == Kind::Set || node.kind == Kind::Arguments;
    for (std::size_t index = 0; index < node.child_count; ++index) {
      const Node& child = node[index];
      if (child.kind == Kind::Starred && !unpacks) fail(child, "cannot use starred expression here");
      visit(child, context_of_child(node, index, context));
    }
  }

 private:
  [[noreturn]] void fail(const Node& node, std::string message) const {
    throw SyntaxError{&source_, node.span, std::move(message)};
  }

  static Context context_of_child(const Node& node, std::size_t index, const Context& outer) {
    switch (node.kind) {
      case Kind::Function:
      case Kind::Lambda: return index == 1 ? Context{Body::Function, false, outer.in_iterable} : outer;
      case Kind::Class: return index == 1 ? Context{Body::Class} : outer;
      case Kind::While: return index == 1 ? Context{outer.body, true} : outer;
      case Kind::For: return index == 2 ? Context{outer.body, true} : outer;
      case Kind::ListComp:
      case Kind::SetComp:
      case Kind::DictComp:
      case Kind::Generator: return {Body::Comprehension, false, outer.in_iterable, &node, &outer};
      case Kind::Clause: {
        // The first iterable alone is evaluated outside the comprehension.
        const bool is_outside = index == 1 && &node == &(*outer.comprehension)[1];
        Context inner = is_outside ? *outer.around : outer;
        inner.in_iterable |= index == 1;
        return inner;
      }
      default: return outer;
    }
  }

  void check_walrus(const Node& name, const Context& context) const {
    if (name.kind != Kind::Name) fail(name, fmt::format("cannot use assignment expressions with {}", describe(name)));
    if (context.in_iterable) fail(name, "assignment expression cannot be used in a comprehension iterable expression");
    for (const Context* level = &context; level->comprehension; level = level->around) {
      if (level->around->body == Body::Class)
        fail(name, "assignment expression within a comprehension cannot be used in a class body");
      for (const Node& clause : level->comprehension->children().subspan(1))
        if (binds(clause[0], name.text()))
          fail(name,
               fmt::format("assignment expression cannot rebind comprehension iteration variable '{}'", name.text()));
    }
  }

  void check_here(const Node& node, const Context& context) const {
    switch (node.kind) {
      case Kind::Break:
        if (!context.in_loop) fail(node, "'break' outside loop");
        break;
      case Kind::Continue:
        if (!context.in_loop) fail(node, "'continue' not properly in loop");
        break;
      case Kind::Return:
        if (context.body != Body::Function) fail(node, "'return' outside function");
        break;
      case Kind::Yield:
      case Kind::YieldFrom:
        if (context.body == Body::Comprehension) fail(node, "'yield' inside a comprehension");
        if (context.body != Body::Function) fail(node, "'yield' outside function");
        break;
      case Kind::Nonlocal:
        if (context.body == Body::Module) fail(node, "nonlocal declaration not allowed at module level");
        break;
      case Kind::Alias:
        if (node.text() == "*" && context.body != Body::Module) fail(node, "import * only allowed at module level");
        break;
      case Kind::Assign:
        for (const Node& target : node.children().subspan(1)) check_target(target);
        break;
      case Kind::For:
      case Kind::Clause: check_target(node[0]); break;
      case Kind::With:
        if (node[1].present()) check_target(node[1]);
        break;
      case Kind::AugAssign:
        if (!is_place(node[0]))
          fail(node[0], fmt::format("'{}' is an illegal expression for augmented assignment", describe(node[0])));
        break;
      case Kind::AnnAssign:
        if (!is_place(node[0])) fail(node[0], "illegal target for annotation");
        break;
      case Kind::Walrus: check_walrus(node[0], context); break;
      case Kind::Delete: check_deleted(node); break;
      case Kind::Parameters: check_parameters(node); break;
      case Kind::Arguments: check_arguments(node); break;
      default: break;
    }
  }

  void check_target(const Node& target) const {
    if (is_place(target)) return;
    if (target.kind == Kind::Starred) fail(target, "starred assignment target must be in a list or tuple");
    if (!is_sequence(target)) fail(target, fmt::format("cannot assign to {}", describe(target)));
    int stars = 0;
    for (const Node& element : target.children()) {
      const bool is_starred = element.kind == Kind::Starred;
      if (is_starred && ++stars > 1) fail(element, "multiple starred expressions in assignment");
      check_target(is_starred ? element[0] : element);
    }
  }

  void check_deleted(const Node& targets) const {
    for (const Node& target : targets.children()) {
      if (is_sequence(target))
        check_deleted(target);
      else if (!is_place(target))
        fail(target, fmt::format("cannot delete {}", describe(target)));
    }
  }

  void check_parameters(const Node& parameters) const {
    std::unordered_set<std::string_view> names;
    bool after_default = false;
    for (const Node& parameter : parameters.children()) {
      if (!names.insert(parameter.text()).second)
        fail(parameter, fmt::format("duplicate argument '{}' in function definition", parameter.text()));
      if (static_cast<ParameterKind>(parameter.op) > ParameterKind::Positional) continue;
      if (after_default && !parameter[0].present()) fail(parameter, "non-default argument follows default argument");
      after_default = parameter[0].present();
    }
  }

  void check_arguments(const Node& arguments) const {
    std::unordered_set<std::string_view> keywords;
    bool after_mapping = false;
    for (const Node& argument : arguments.children()) {
      if (argument.kind == Kind::DoubleStarred) {
        after_mapping = true;
      } else if (argument.kind == Kind::Keyword) {
        if (!keywords.insert(argument.text()).second)
          fail(argument, fmt::format("keyword argument repeated: {}", argument.text()));
      } else if (after_mapping) {
        fail(argument,
             fmt::format("{} follows keyword argument unpacking",
                         argument.kind == Kind::Starred ? "iterable argument unpacking" : "positional argument"));
      } else if (argument.kind != Kind::Starred && !keywords.empty()) {
        fail(argument, "positional argument follows keyword argument");
      }
    }
  }

  const Source& source_;
};

}  // namespace

void check(const Tree& tree) { Checker(tree.source).visit(*tree.root, {}); }

}  // namespace msc::syntax
