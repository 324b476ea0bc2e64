// Finding, reading and writing variables.
#include "frontend/evaluator/compiler.h"

namespace msc::py {
namespace {

using Storage = Variable::Storage;

Cell& cell_at(const Frame& frame, int slot) {
  const Value& cell = frame.slots[slot];
  if (!cell.is(Kind::Cell)) [[unlikely]]
    escape("a closure depends on a run-time condition");
  return *static_cast<Cell*>(cell.object());
}

class VariableLoad : public Expr {
 public:
  VariableLoad(const Node& node, Name name) : Expr(node), name_(name) {}

 protected:
  // The unusual cases: `value` is unbound, or a Choice that may be.
  Value checked(Frame& frame, Value value) const {  // NOLINT(performance-unnecessary-value-param): outlives a rollback
    frame.at = node;
    if (!value.is_bound()) fail(frame);
    return staging->bound(value, [&] { fail(frame); });
  }
  static bool is_usual(const Value& value) { return value.is_bound() && !value.is(Kind::Choice); }

  [[noreturn]] virtual void fail(Frame& /*frame*/) const {
    raise("UnboundLocalError", "cannot access local variable '{}' where it is not associated with a value",
          name_->text());
  }

  Name name_;
};

class LocalLoad final : public VariableLoad {
 public:
  LocalLoad(const Node& node, Name name, int local) : VariableLoad(node, name) { slot = local; }

 private:
  Value compute(Frame& frame) const override { return checked(frame, frame.slots[slot]); }
};

class CellLoad final : public VariableLoad {
 public:
  CellLoad(const Node& node, Name name, const Variable& variable) : VariableLoad(node, name), variable_(variable) {}

 private:
  Value compute(Frame& frame) const override {
    const Value& value = cell_at(frame, variable_.slot).get();
    return is_usual(value) ? value : checked(frame, value);
  }
  [[noreturn]] void fail(Frame& frame) const override {
    if (!variable_.is_free) VariableLoad::fail(frame);
    raise("NameError", "cannot access free variable '{}' where it is not associated with a value in enclosing scope",
          name_->text());
  }

  Variable variable_;
};

class GlobalLoad final : public VariableLoad {
 public:
  GlobalLoad(const Node& node, Name name, Module& module)
      : VariableLoad(node, name), module_(module), global_(module.variable(name)) {}

 private:
  Value compute(Frame& frame) const override {
    const Value* value = &global_.get();
    if (!value->is_bound() && builtin_) value = &builtin_->get();
    return is_usual(*value) ? *value : search(frame);
  }

  [[gnu::noinline]] Value search(Frame& frame) const {
    frame.at = node;
    Value value = module_.get(name_);
    if (!value.is_bound()) {
      value = builtins_module().get(name_);
      if (value.is_bound()) builtin_ = builtins_module().find(name_);
    }
    return is_usual(value) ? value : checked(frame, value);
  }

  [[noreturn]] void fail(Frame& frame) const override {
    std::vector<Name> visible = module_.names();
    std::ranges::copy(builtins_module().names(), std::back_inserter(visible));
    std::ranges::copy_if(frame.code->body->slot_names, std::back_inserter(visible), std::identity());
    raise_name_error(name_, visible);
  }

  Module& module_;
  Cell& global_;
  mutable Cell* builtin_ = nullptr;
};

class VariableTarget final : public Target {
 public:
  VariableTarget(const Node& node, const Variable& variable, Cell* global, ExprPtr load)
      : Target(node), cell_slot_(variable.slot), global_(global), load_(std::move(load)) {
    if (variable.storage == Storage::Local) slot = variable.slot;
  }

  void remove(Frame& frame) const override {
    load_->eval(frame);
    if (global_ && !global_->get().is_bound()) raise_name_error(intern(node->text()), {});  // It was a built-in.
    store(frame, {});
  }
  void update(Frame& frame, FunctionRef<Value(Value)> change) const override {
    store(frame, change(load_->eval(frame)));
  }

 private:
  void assign(Frame& frame, Value&& value) const override {
    const Node* const before = std::exchange(frame.at, node);  // The write barrier may ask where this is.
    (global_ ? *global_ : cell_at(frame, cell_slot_)).set(std::move(value));
    frame.at = before;
  }

  int cell_slot_;
  Cell* global_;
  ExprPtr load_;
};

}  // namespace

void Compiler::declare_locals(Scope& scope) {
  const bool in_class = scope.type == Scope::Type::Class;
  for (const std::string_view text : scope.names.locals) {
    const Name name = intern(text);
    const bool shared = !in_class && scope.names.captured.contains(text);
    const int slot = new_slot(name);
    scope.variables[name] = {shared ? Storage::Cell : Storage::Local, slot, false, in_class};
    if (shared) {
      scope.cell_slots.push_back(slot);
    } else if (scope.type == Scope::Type::Function) {
      body_.plain_locals.push_back(slot);
    }
  }
}

Variable Compiler::resolve(Name name, bool for_closure) {
  for (const Scope* scope = scope_; scope; scope = scope->outer) {
    const bool hidden = scope->type == Scope::Type::Class && (for_closure || scope != scope_);
    if (hidden && name == "__class__"_name) return scope->class_cell;
    if (hidden) continue;
    if (scope->names.globals.contains(name->text())) return {};
    if (const auto found = scope->variables.find(name); found != scope->variables.end()) return found->second;
  }
  return free_variable(name);
}

// A captured Cell gets a slot only once the body turns out to use it.
Variable Compiler::free_variable(Name name) {
  const auto free = std::ranges::find(code_.free_names, name);
  if (free == code_.free_names.end()) return {};
  Variable& variable = free_variables_[name];
  if (variable.slot == kNoSlot) {
    variable = {Storage::Cell, new_slot(name), true};
    const auto defaults =
        std::ranges::count_if(body_.parameters, [](const Parameter& each) { return each.default_index >= 0; });
    body_.captures.push_back({static_cast<std::size_t>(defaults + (free - code_.free_names.begin())), variable.slot});
  }
  return variable;
}

ExprPtr Compiler::load(const Node& node, Name name) { return load(node, name, resolve(name)); }

ExprPtr Compiler::load(const Node& node, Name name, const Variable& variable) {
  if (variable.is_class_member) {
    return make_expr(node, [slot = variable.slot, global = load(node, name, {})](Frame& frame) {
      return frame.slots[slot].is_bound() ? frame.slots[slot] : global->eval(frame);
    });
  }
  if (variable.storage == Storage::Local) return std::make_unique<LocalLoad>(node, name, variable.slot);
  if (variable.storage == Storage::Cell) return std::make_unique<CellLoad>(node, name, variable);
  return std::make_unique<GlobalLoad>(node, name, *code_.module);
}

TargetPtr Compiler::variable_target(const Node& node, Name name) {
  const Variable variable = resolve(name);
  Cell* global = variable.storage == Storage::Global ? &code_.module->variable(name) : nullptr;
  return std::make_unique<VariableTarget>(node, variable, global, load(node, name, variable));
}

// The content of a slot as it is, which for a shared variable is its Cell.
ExprPtr Compiler::slot_value(const Node& node, int slot) {
  std::unique_ptr<Expr> made = make_expr(node, [slot](Frame& frame) { return frame.slots[slot]; });
  made->slot = slot;
  return made;
}

StmtPtr Compiler::make_cells(const Node& node, std::vector<int> slots) {
  return make_stmt(node, [slots = std::move(slots)](Frame& frame) {
    const int last_parameter = static_cast<int>(frame.code->body->parameters.size());
    for (const int slot : slots) frame.store(slot, make<Cell>(slot <= last_parameter ? frame.slots[slot] : Value()));
  });
}

}  // namespace msc::py
