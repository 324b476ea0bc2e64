// The control thread's code for one function, and the statements that every kind of operation is made of.
#pragma once

#include <map>
#include <set>

#include "backend/cuda/emit.h"
#include "backend/cuda/job.h"

namespace msc::cuda {

using ValueSet = std::set<ir::ValueId>;

class Control {
 public:
  Control(Unit& unit, const ir::Function& function);

  void line(std::string_view line);
  void finish(std::size_t index);  // Adds the function and its frame to the unit.

  // The function returns, by this statement, and is resumed after it.
  void wait(std::string_view statement);
  // Around a loop's lines.
  struct LoopStart {
    int waits;
    std::size_t lines;
  };
  LoopStart begin_loop() const { return {waits_, lines_}; }
  void end_loop(LoopStart start);

  // A number by which the host knows the operation.
  int site(const ir::Op& op);

  // Assigns a value to a variable of a type that admits it, or of a shape with as many elements. The reference is
  // taken over if the value is in `dying`, which it then leaves.
  void assign(const std::string& target, const ir::Type* type, ir::ValueId value, ValueSet& dying, const ir::Op& op,
              const Strings* extents = nullptr);
  void release(const ValueSet& dead);

  // The same for the words after the Machine. `put` with no `dying` only lends.
  void put(std::span<const ir::ValueId> sources, std::span<const ir::Type* const> types, ValueSet* dying,
           const ir::Op& op);
  void get(std::span<const ir::ValueId> targets);

  // Gives a result its storage: new; or that of `donor`, if nothing else refers to that; or a copy of `base`.
  void allocate(ir::ValueId result, const Strings& extents, const ir::Op& op, std::optional<ir::ValueId> donor = {});
  void inherit(ir::ValueId result, ir::ValueId base, ValueSet& dying, const ir::Op& op);
  void require_memory(const std::string& buffer, const ir::Op& op);

  // Unless the condition holds, the host raises what the operation raises for its operands.
  void require(const std::string& condition, const ir::Op& op);
  void fail(const ir::Op& op);
  void perform_on_host(const ir::Op& op);

  void run(const Job& job, const ir::Op& op);

  // Waits for a library. A call whose arguments are fixed joins the chain of the one before it, unless `end_chain`
  // came between them or they are in different regions.
  void call_library(LibraryCall call, const ir::Op& op);
  void end_chain();     // Where control may stop for something else.
  void leave_region();  // Where control may leave `region` before its end.

  Unit& unit;
  Values values;
  const ir::Region* region = nullptr;  // The one that is being written.

 private:
  // A variable lives in the frame if a wait may come between two lines that name it.
  struct Variable {
    int first_wait;
    std::size_t first_line;
    std::size_t last_line;
    bool in_frame = false;
  };

  std::string reference(const ir::Type* type, const std::string& buffer, const Strings& extents) const;
  std::string word(const ir::Type* type, std::size_t& position);

  Text text_{1};
  std::size_t lines_ = 0;
  int waits_ = 0;
  std::map<ir::ValueId, Variable> variables_;
  std::map<const ir::Op*, int> sites_;
  std::map<ir::ValueId, std::size_t> destinations_;  // The values that are made where the host wants a result.
  const ir::Region* chain_region_ = nullptr;
};

// A Kernel, or a tensor primitive that stayed outside one. Each leaves in `dying` what is still to be released.
void emit_kernel(Control& control, ir::OpId id, ValueSet& dying);
void emit_primitive(Control& control, const ir::Op& op, ValueSet& dying);

// The result has its storage.
void emit_product(Control& control, const ir::Op& op, const fuse::Kernel& kernel);
void emit_convolution(Control& control, const ir::Op& op);

}  // namespace msc::cuda
