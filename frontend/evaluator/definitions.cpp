// `def`, `lambda`, generator expressions and `class`.
#include "frontend/evaluator/compiler.h"
#include "frontend/objects/iterators.h"

namespace msc::py {
namespace {

Value docstring_in(const Node& block) {
  const bool has_one =
      block.child_count > 0 && block[0].kind == Syntax::Expression && block[0][0].kind == Syntax::String;
  return has_one ? make_str(std::string(block[0][0].text())) : Value::none();
}

// Most functions can be told from their text, which spares reading their trees.
bool is_generator(const Node& function, const syntax::Source& source) {
  if (function.kind == Syntax::Generator) return true;
  const std::string_view text = source.text.substr(function.span.begin, function.span.end - function.span.begin);
  return text.find("yield") != std::string_view::npos && contains_yield(function[1]);
}

// The body runs in the enclosing frame, where the members have consecutive slots after that of the `__class__` Cell.
class ClassValue final : public Expr {
 public:
  using Expr::Expr;

  Name qualified_name = nullptr;
  Operands bases;
  StmtPtr body;
  int cell_slot = kNoSlot;
  int end_slot = kNoSlot;

 private:
  Value compute(Frame& frame) const override {
    return bases.spread(frame, *node, {}, [&](const Args& arguments) { return define(frame, arguments); });
  }

  Value define(Frame& frame, const Args& arguments) const {
    clear_members(frame);  // An earlier run may have ended in an exception.
    const Ref<Cell> cell = make<Cell>();
    frame.store(cell_slot, cell);
    body->run(frame);

    ClassDefinition definition{intern(node->text()), qualified_name, frame.code->module, arguments, {}, cell.get()};
    if (Value doc = docstring_in((*node)[1]); !doc.is_none()) definition.members.emplace_back("__doc__"_name, doc);
    for (int member = cell_slot + 1; member < end_slot; ++member) {
      if (frame.slots[member].is_bound()) definition.members.emplace_back(frame.slot_name(member), frame.slots[member]);
    }
    clear_members(frame);
    frame.at = node;
    return define_class(definition);
  }

  void clear_members(Frame& frame) const {
    for (int member = cell_slot; member < end_slot; ++member) frame.clear(member);
  }
};

ExprPtr decorated(const Node& node, std::vector<ExprPtr> decorators, ExprPtr definition) {
  return make_expr(node, [decorators = std::move(decorators), definition = std::move(definition)](Frame& frame) {
    ValueBuffer<4> functions(decorators.size());
    for (const ExprPtr& decorator : decorators) functions.push(*decorator, frame);
    Value value = definition->eval(frame);
    for (std::size_t i = decorators.size(); i-- > 0;) {
      frame.at = decorators[i]->node;
      value = call(functions.data()[i], {value});
    }
    return value;
  });
}

}  // namespace

std::vector<Parameter> parameters_of(const Code& code) {
  const Node& node = *code.node;
  if (node.kind == Syntax::Generator) return {{".0"_name, syntax::ParameterKind::PositionalOnly, -1}};
  std::vector<Parameter> parameters;
  if (node.kind != Syntax::Function && node.kind != Syntax::Lambda) return parameters;
  int defaults = 0;
  for (const Node& each : node[0].children()) {
    parameters.push_back(
        {intern(each.text()), static_cast<syntax::ParameterKind>(each.op), each[0].present() ? defaults++ : -1});
  }
  return parameters;
}

Value docstring_of(const Code& code) {
  const Node& node = *code.node;
  if (node.kind == Syntax::Block) return docstring_in(node);
  return node.kind == Syntax::Function ? docstring_in(node[1]) : Value::none();
}

// Whether any variable but `__class__` is there for a function defined here to capture.
bool Compiler::can_capture() const {
  const Scope* scope = scope_;
  while (scope->type == Scope::Type::Class) scope = scope->outer;
  return scope->type != Scope::Type::Module;
}

// May name more than the function uses, where that spares reading its body.
std::vector<Name> Compiler::free_names(const Node& function) {
  if (!can_capture()) return {"__class__"_name};
  std::vector<Name> names;
  for (const std::string_view name : find_names(function).free()) names.push_back(intern(name));
  return names;
}

ExprPtr Compiler::closure(const Node& node, Name name) {
  const bool is_global = node.kind == Syntax::Function && scope_->names.globals.contains(name->text());
  Code code{name,         is_global ? name : intern(scope_->prefix + name->text()),
            code_.source, &node,
            code_.module, is_generator(node, *code_.source)};
  std::vector<ExprPtr> captures;
  if (node.kind != Syntax::Generator) {
    for (const Node& parameter : node[0].children()) {
      if (parameter[0].present()) captures.push_back(expression(parameter[0]));
    }
  }
  for (const Name free : free_names(node)) {
    const Variable variable = resolve(free, /*for_closure=*/true);
    if (variable.storage != Variable::Storage::Cell) continue;
    code.free_names.push_back(free);
    captures.push_back(slot_value(node, variable.slot));
  }
  return make_expr(node, [code = std::move(code), captures = std::move(captures)](Frame& frame) mutable -> Value {
    std::vector<Value> values;
    values.reserve(captures.size());
    for (const ExprPtr& capture : captures) values.push_back(capture->eval(frame));
    const Ref<Function> function = make<Function>(&code);
    function->captures = std::move(values);
    return function;
  });
}

ExprPtr Compiler::generator_expression(const Node& node) {
  ExprPtr iterable = expression(node[1][1]);
  return make_expr(node, [iterable = std::move(iterable), function = closure(node, "<genexpr>"_name)](Frame& frame) {
    Value source = iterable->eval(frame);
    frame.at = iterable->node;
    if (!source.is(Kind::Choice)) source = iterate(source);
    return call_function(*function->eval(frame).as<Function>(), &source, {});
  });
}

ExprPtr Compiler::class_value(const Node& node) {
  auto result = std::make_unique<ClassValue>(node);
  result->qualified_name = intern(scope_->prefix + std::string(node.text()));
  result->bases = operands(node[0]);

  Scope scope{Scope::Type::Class, scope_, result->qualified_name->text() + ".", find_names(node, false)};
  if (!scope.names.is_local("__annotations__")) scope.names.locals.emplace_back("__annotations__");
  result->cell_slot = new_slot();
  declare_locals(scope);
  scope.class_cell = {Variable::Storage::Cell, result->cell_slot, true};
  result->end_slot = static_cast<int>(body_.slot_names.size());
  const ScopedValue inside(scope_, &scope);
  result->body = statement(node[1]);
  return result;
}

StmtPtr Compiler::definition(const Node& node) {
  const Name name = intern(node.text());
  std::vector<ExprPtr> decorators;
  for (const Node& decorator : node.children().subspan(2)) decorators.push_back(expression(decorator));
  ExprPtr value = node.kind == Syntax::Class ? class_value(node) : closure(node, name);
  if (!decorators.empty()) value = decorated(node, std::move(decorators), std::move(value));
  return assign(node, variable_target(node, name), std::move(value));
}

}  // namespace msc::py
