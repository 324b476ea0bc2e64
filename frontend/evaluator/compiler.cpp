#include "frontend/evaluator/compiler.h"

#include "support/bug.h"

namespace msc::py {

using syntax::ParameterKind;

Value Expr::test(Frame& frame) const {
  const Value value = eval(frame);
  frame.at = node;
  return quick_truth(value);
}

void Target::update(Frame& /*frame*/, FunctionRef<Value(Value)> /*change*/) const {
  bug("the parser let an augmented assignment to a tuple through");
}

Body& compile(Code& code) {
  const Unstaged constants_outlive_the_specialization;
  auto body = std::make_unique<Body>();
  Compiler(code, *body).compile();
  code.body = body.release();
  return *code.body;
}

void Compiler::compile() {
  const Node& node = *code_.node;
  const bool is_module = code_.name == "<module>"_name;
  Scope scope{is_module ? Scope::Type::Module : Scope::Type::Function};
  scope_ = &scope;
  if (!is_module) {
    body_.statements = numbered([&] { return function_body(scope); });
  } else if (node.kind == Syntax::Block && code_.module->in_library) {
    body_.statements = library_module(node);
  } else {
    body_.statements = statement(node);
  }
}

void Compiler::declare_parameters() {
  body_.parameters = parameters_of(code_);
  for (const Parameter& parameter : body_.parameters) {
    if (parameter.kind <= ParameterKind::Positional) {
      ++body_.positional_count;
    } else {
      body_.all_positional = false;
    }
  }
}

StmtPtr Compiler::function_body(Scope& scope) {
  const Node& node = *code_.node;
  scope.prefix = code_.qualified_name->text() + (node.kind == Syntax::Generator ? "." : ".<locals>.");
  scope.names = find_names(node);
  declare_parameters();
  const int iterable_slot = node.kind == Syntax::Generator ? new_slot() : kNoSlot;
  declare_locals(scope);
  if (code_.is_generator) body_.resume_slot = new_slot();

  std::vector<StmtPtr> statements;
  if (!scope.cell_slots.empty()) statements.push_back(make_cells(node, scope.cell_slots));
  statements.push_back(numbered([&] {
    if (node.kind == Syntax::Function) return statement(node[1]);
    if (node.kind == Syntax::Lambda) return return_value(node[1], expression(node[1]));
    return clauses(node.children().subspan(1), slot_value(node[1][1], iterable_slot),
                   [&] { return yield(node[0], expression(node[0]), kNoSlot); });
  }));
  return sequence(node, std::move(statements));
}

int Compiler::new_slot(Name name) {
  body_.slot_names.push_back(name);
  return static_cast<int>(body_.slot_names.size()) - 1;
}

int Compiler::new_slot_pair() {
  const int first = new_slot();
  new_slot();
  return first;
}

StmtPtr Compiler::numbered(FunctionRef<StmtPtr()> make) {
  const int first = yield_count_;
  StmtPtr made = make();
  made->yields = {first, yield_count_};
  return made;
}

ExprPtr Compiler::expression(const Node& node) {
  if (!code_.is_generator) return build_expression(node);
  const bool remembers = beside_yield_;
  const ScopedValue operands_remember(beside_yield_, !is_yield(node) && contains_yield(node));
  const int first = yield_count_;
  ExprPtr built = build_expression(node);
  if (remembers) return remembered(std::move(built), {first, yield_count_});
  return built;
}

ExprPtr Compiler::build_expression(const Node& node) {
  switch (node.kind) {
    case Syntax::Name: return load(node, intern(node.text()));
    case Syntax::FString: return formatted_string(node);
    case Syntax::Tuple:
    case Syntax::List:
    case Syntax::Set: return display(node);
    case Syntax::Dict: return dict_display(node);
    case Syntax::Starred:
    case Syntax::DoubleStarred: return spread_operand(node);
    case Syntax::ListComp:
    case Syntax::SetComp:
    case Syntax::DictComp: return comprehension(node);
    case Syntax::Generator: return generator_expression(node);
    case Syntax::Lambda: return closure(node, "<lambda>"_name);
    case Syntax::Walrus: return walrus(node);
    case Syntax::Conditional:
    case Syntax::And:
    case Syntax::Or:
    case Syntax::Not: return logic(node);
    case Syntax::Unary: return unary_operation(node);
    case Syntax::Binary: return binary_operation(node);
    case Syntax::Compare: return comparison(node);
    case Syntax::Call: return call_expression(node);
    case Syntax::Attribute: return attribute(node);
    case Syntax::Subscript: return subscript(node);
    case Syntax::Slice: return slice(node);
    case Syntax::Yield:
    case Syntax::YieldFrom: return yield_expression(node);
    case Syntax::Unsupported: return unsupported(node, node.text());
    default: return literal(node);
  }
}

TargetPtr Compiler::target(const Node& node) {
  switch (node.kind) {
    case Syntax::Name: return variable_target(node, intern(node.text()));
    case Syntax::Attribute: return attribute_target(node);
    case Syntax::Subscript: return subscript_target(node);
    default: return unpacking_target(node);
  }
}

StmtPtr Compiler::statement(const Node& node) {
  if (!code_.is_generator) return build_statement(node);
  return numbered([&] {
    const ScopedValue reset(beside_yield_, false);
    if (StmtPtr simple = yield_statement(node)) return simple;
    beside_yield_ = node.kind != Syntax::Block && std::ranges::any_of(node.children(), [](const Node& child) {
                      return child.kind != Syntax::Block && child.kind != Syntax::Handler && contains_yield(child);
                    });
    return build_statement(node);
  });
}

StmtPtr Compiler::build_statement(const Node& node) {
  switch (node.kind) {
    case Syntax::Block: return block(node);
    case Syntax::Unsupported: return discard(node, unsupported(node, node.text()));
    case Syntax::Break:
    case Syntax::Continue: return jump(node);
    case Syntax::Expression: return discard(node, expression(node[0]));
    case Syntax::Assign: return assignment(node);
    case Syntax::AugAssign: return augmented_assignment(node);
    case Syntax::AnnAssign: return annotated_assignment(node);
    case Syntax::Delete: return deletion(node);
    case Syntax::Return: return return_value(node, expression(node[0]));
    case Syntax::Raise: return raise_statement(node);
    case Syntax::Assert: return assertion(node);
    case Syntax::Import:
    case Syntax::ImportFrom: return import_statement(node);
    case Syntax::If: return if_statement(node);
    case Syntax::While: return while_loop(node);
    case Syntax::For: return for_loop(node);
    case Syntax::Try: return try_statement(node);
    case Syntax::With: return with_statement(node);
    case Syntax::Function:
    case Syntax::Class: return definition(node);
    default: return sequence(node, {});
  }
}

}  // namespace msc::py
