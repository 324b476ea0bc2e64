// The stacks that carry residuals from the forward sweep to the backward one, one for each value that is kept.
//
// They start as mutable variables, which an operation names by a number in its attributes. Threading then makes them
// ordinary values, carried through every loop, branch and call, so that the next order can differentiate them.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "middle/ir/ir.h"

namespace msc::grad {

class Tapes {
 public:
  // If `metered`, one more variable counts the bytes pushed. Wherever it is threaded, it comes before the tapes.
  Tapes(ir::Module& module, bool metered);

  // A Pop, in no region yet, from a new tape.
  ir::OpId new_pop(ir::Function& function, const ir::Type* element);
  // Ends the region by pushing each value on the tape of the corresponding Pop.
  void append_pushes(ir::Function& function, ir::Region& region, const ir::Values& values,
                     std::span<const ir::OpId> pops);

  // At most how many bytes the operation pushes. Infinite unless its trip counts and extents are known.
  double most_bytes(const ir::Function& function, const ir::Op& op) const;

  // Gives the function a parameter and a result for each variable that it uses.
  void thread(ir::Function& function);
  // Threads empty tapes through an outermost loop or call, and on to the one that reverses it. Returns how many tapes.
  std::size_t thread(ir::Function& function, ir::OpId forward, ir::OpId backward);
  // Once all is threaded, drops the numbers.
  static void forget_variables(ir::Function& function);

 private:
  using Variable = std::int64_t;
  using Current = std::map<Variable, ir::ValueId>;

  std::vector<Variable> variables_of(const ir::Function& function, const ir::Op& op) const;
  void thread(ir::Function& function, ir::OpId id, Current& current);
  void thread(ir::Function& function, ir::Region& region, const std::vector<Variable>& variables, Current current,
              bool as_arguments);

  ir::Module& module_;
  bool metered_;
  std::vector<const ir::Type*> types_;  // By variable.
};

}  // namespace msc::grad
