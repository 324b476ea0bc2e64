// Finds the values that need a derivative: those that vary with a seeded parameter and reach a wanted output.
// A called function gets one answer for all its calls, and the versions of a stack all get the same.
#pragma once

#include "middle/grad/requests.h"
#include "middle/renormalize/dataflow.h"

namespace msc::grad {

using Directions = std::uint64_t;  // A set, with a bit for each direction.

// Where the analysis starts: the directions along which each parameter varies, and the outputs that are wanted.
struct ActivitySeeds {
  std::vector<Directions> parameters;
  std::vector<bool> outputs;

  static ActivitySeeds of(const Gradient& request, const ir::Function& callee);
  static ActivitySeeds of(const Derivatives& request, const ir::Function& callee);
  static ActivitySeeds of(const ir::Op& transformation, const ir::Function& callee);
};

class Activity {
 public:
  Activity(const ir::Module& module, const ir::Function& root, const ActivitySeeds& seeds);

  Directions varies_along(const ir::Function& function, ir::ValueId value) const;
  bool is_active(const ir::Function& function, ir::ValueId value) const;
  bool is_active(const ir::Function& function, const ir::Op& op) const;  // Whether any result is.

  // The type of a value's cotangent: its own, but of float32 for an integer that reaches a division cast.
  const ir::Type* cotangent_type(const ir::Function& function, ir::ValueId value) const;

  // The root, then the functions that it calls.
  const std::vector<const ir::Function*>& functions() const { return functions_; }

 private:
  void find_divided_integers(const ir::Module& module);

  std::vector<const ir::Function*> functions_;
  renormalize::Dataflow graph_;
  renormalize::Dataflow::Marks varied_;
  renormalize::Dataflow::Marks useful_;
  renormalize::Dataflow::Marks divided_;  // Empty if there is none.
};

ir::DType element_dtype(const ir::Type* type);  // Of a tensor, or of the tensors in a stack.

[[noreturn]] void refuse_draw(const ir::Op& op);
[[noreturn]] void refuse_host_call(const ir::Op& op);

}  // namespace msc::grad
