// Compiles one Code's syntax to the evaluator's tree. Each family of nodes is defined in one file, with the methods
// that make it.
#pragma once

#include "frontend/evaluator/scopes.h"
#include "frontend/evaluator/tree.h"

namespace msc::py {

struct Variable {
  enum class Storage : std::uint8_t { Global, Local, Cell };

  Storage storage = Storage::Global;
  int slot = kNoSlot;
  bool is_free = false;
  bool is_class_member = false;  // Read as a global while it is unbound.
};

// The arguments of a call, or the elements of a display.
class Operands {
 public:
  struct Part {
    ExprPtr value;  // Of a Starred, a Tuple; of a DoubleStarred, a Dict.
    Syntax kind;
    Name keyword = nullptr;
  };

  // Evaluates and spreads them, and calls `use` with frame.at on `site`. `callee`, if any, is for messages.
  Value spread(Frame& frame, const Node& site, const Value& callee, FunctionRef<Value(const Args&)> use) const;

  std::vector<Part> parts;
  std::vector<Name> keywords;
  bool has_stars = false;

 private:
  Value spread_values(std::vector<Value> values, const Value& callee, FunctionRef<Value(const Args&)> use) const;
};

class Compiler {
 public:
  Compiler(Code& code, Body& body) : code_(code), body_(body) {}
  void compile();

  // compiler.cpp
  ExprPtr expression(const Node& node);
  ExprPtr optional_expression(const Node& node) { return node.present() ? expression(node) : nullptr; }
  TargetPtr target(const Node& node);
  StmtPtr statement(const Node& node);
  StmtPtr optional_statement(const Node& node) { return node.present() ? statement(node) : nullptr; }

 private:
  struct Scope {
    enum class Type : std::uint8_t { Module, Function, Class, Comprehension };

    Type type;
    Scope* outer = nullptr;
    std::string prefix;  // Of the qualified names of what is defined in it.
    ScopeNames names;
    std::unordered_map<Name, Variable> variables;
    std::vector<int> cell_slots;
    Variable class_cell;  // What `__class__` means to the functions in a class.
  };
  struct LoopExits {
    int broke_slot = kNoSlot;  // Of a loop with an `else`: whether it ended by `break`.
    bool has_continue = false;
    bool leaves_early = false;
    LoopExits* outer = nullptr;
  };

  ExprPtr build_expression(const Node& node);
  StmtPtr build_statement(const Node& node);
  StmtPtr function_body(Scope& scope);
  void declare_parameters();
  int new_slot(Name name = nullptr);
  int new_slot_pair();
  // Makes a statement, and notes the yields that are numbered meanwhile.
  StmtPtr numbered(FunctionRef<StmtPtr()> make);

  // variables.cpp
  void declare_locals(Scope& scope);
  Variable resolve(Name name, bool for_closure = false);
  Variable free_variable(Name name);
  ExprPtr load(const Node& node, Name name);
  ExprPtr load(const Node& node, Name name, const Variable& variable);
  TargetPtr variable_target(const Node& node, Name name);
  static ExprPtr slot_value(const Node& node, int slot);
  static StmtPtr make_cells(const Node& node, std::vector<int> slots);

  // literals.cpp
  static ExprPtr constant(const Node& node, Value value);
  static ExprPtr integer_literal(const Node& node);
  static ExprPtr literal(const Node& node);
  static ExprPtr unsupported(const Node& node, std::string_view feature);
  ExprPtr formatted_string(const Node& node);
  ExprPtr display(const Node& node);
  ExprPtr dict_display(const Node& node);
  ExprPtr slice(const Node& node);
  ExprPtr comprehension(const Node& node);
  StmtPtr accumulate(const Node& comprehension, int slot);

  // operators.cpp
  ExprPtr unary_operation(const Node& node);
  ExprPtr binary_operation(const Node& node);
  ExprPtr comparison(const Node& node);
  ExprPtr logic(const Node& node);
  StmtPtr augmented_assignment(const Node& node);

  // access.cpp
  ExprPtr attribute(const Node& node);
  ExprPtr subscript(const Node& node, bool for_store = false);
  ExprPtr stored_container(const Node& node);
  TargetPtr attribute_target(const Node& node);
  TargetPtr subscript_target(const Node& node);

  // calls.cpp
  ExprPtr call_expression(const Node& node);
  ExprPtr method_call(const Node& node);
  Operands operands(const Node& node);
  ExprPtr spread_operand(const Node& node);
  void add_super_operands(const Node& call, Operands& operands);

  // assignments.cpp
  StmtPtr assignment(const Node& node);
  StmtPtr annotated_assignment(const Node& node);
  StmtPtr deletion(const Node& node);
  ExprPtr walrus(const Node& node);
  TargetPtr unpacking_target(const Node& node);
  TargetPtr assignment_target(const Node& node);
  static StmtPtr assign(const Node& node, TargetPtr target, ExprPtr value);

  // control.cpp
  StmtPtr block(const Node& node);
  static StmtPtr sequence(const Node& node, std::vector<StmtPtr> statements);
  static StmtPtr discard(const Node& node, ExprPtr value);
  static StmtPtr conditional(const Node& node, ExprPtr test, StmtPtr then, StmtPtr otherwise);
  StmtPtr if_statement(const Node& node);
  StmtPtr jump(const Node& node);
  StmtPtr return_value(const Node& node, ExprPtr value);

  // loops.cpp
  StmtPtr while_loop(const Node& node);
  StmtPtr for_loop(const Node& node);
  StmtPtr loop_body(const Node& body, const Node& otherwise, LoopExits& exits);
  StmtPtr filtered(std::span<const Node> conditions, FunctionRef<StmtPtr()> inner);
  void add_plain_slots(const Node& target, std::vector<int>& slots);
  StmtPtr clauses(std::span<const Node> clauses, ExprPtr iterable, FunctionRef<StmtPtr()> innermost);

  // exceptions.cpp
  StmtPtr raise_statement(const Node& node);
  StmtPtr assertion(const Node& node);
  StmtPtr guarded(FunctionRef<StmtPtr()> make);
  StmtPtr try_statement(const Node& node);
  StmtPtr try_except(const Node& node);
  StmtPtr with_statement(const Node& node);

  // definitions.cpp
  ExprPtr closure(const Node& node, Name name);
  ExprPtr generator_expression(const Node& node);
  ExprPtr class_value(const Node& node);
  bool can_capture() const;
  std::vector<Name> free_names(const Node& function);
  StmtPtr definition(const Node& node);

  // imports.cpp
  StmtPtr import_statement(const Node& node);
  StmtPtr library_module(const Node& node);

  // yields.cpp
  static bool is_yield(const Node& node) { return node.kind == Syntax::Yield || node.kind == Syntax::YieldFrom; }
  StmtPtr yield(const Node& node, ExprPtr value, int result_slot);
  StmtPtr yield_statement(const Node& node);  // Null unless a yield is the statement's whole value.
  ExprPtr yield_expression(const Node& node);
  ExprPtr remembered(ExprPtr value, Yields inside);

  Code& code_;
  Body& body_;
  Scope* scope_ = nullptr;
  std::unordered_map<Name, Variable> free_variables_;
  LoopExits* loop_ = nullptr;
  int guard_depth_ = 0;  // Of `try` and `with`.
  int yield_count_ = 0;
  bool beside_yield_ = false;  // Operands must remember their values; see yields.cpp.
};

}  // namespace msc::py
