// The control thread's code for one function, and the statements that every kind of operation is made of.
#pragma once

#include <map>

#include "backend/cuda/emit/emit.h"
#include "backend/cuda/emit/job.h"

namespace msc::cuda {

class ControlCode {
 public:
  ControlCode(Unit& unit, const ir::Function& function);

  void line(std::string_view line);
  void finish(std::size_t index);  // Adds the function and its frame to the unit.

  // The function returns, by this statement, and is resumed after it.
  void wait(std::string_view statement);

  // A number by which the host knows the operation.
  int site(const ir::Op& op);

  // Assigns a value to a variable of a type that admits it, or of a shape with as many elements. No count changes.
  void assign(const std::string& target, const ir::Type* type, ir::ValueId value, const ir::Op& op,
              const Strings* extents = nullptr);
  void release(ir::ValueId value);  // If it is counted.

  // The same for the words after the Machine.
  void put(std::span<const ir::ValueId> sources, std::span<const ir::Type* const> types, const ir::Op& op);
  void get(std::span<const ir::ValueId> targets);

  // Gives a result a new buffer, or that of `dying` if nothing else refers to it.
  void allocate(ir::ValueId result, const Strings& extents, const ir::Op& op, std::optional<ir::ValueId> dying = {});
  // Gives a result of a kernel or a convolution the buffer that the operation has for it.
  void bind_destination(ir::ValueId result, const Strings& extents, const ir::Op& op);
  void make_unique(const ir::Op& op);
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
  std::string reference(const ir::Type* type, const std::string& buffer, const Strings& extents) const;
  std::string word(const ir::Type* type, std::size_t& position);

  Text text_{1};
  std::map<const ir::Op*, int> sites_;
  std::map<ir::ValueId, std::size_t> host_results_;  // The values that are made where the host wants a result.
  const ir::Region* chain_region_ = nullptr;
};

// A Kernel, or a tensor primitive that stayed outside one.
void emit_kernel(ControlCode& control, const ir::Op& op);
void emit_primitive(ControlCode& control, const ir::Op& op);

// A kernel that is a matrix product, whose result has its storage; and a Convolution.
void emit_product(ControlCode& control, const ir::Op& op, const fuse::Kernel& kernel);
void emit_convolution(ControlCode& control, const ir::Op& op);

}  // namespace msc::cuda
