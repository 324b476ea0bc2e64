// What a kernel's function finds in its argument words: the address of each tensor that it reads or writes, and each
// size that is not a constant. The function asks for them as it needs them, and its caller then supplies them.
#pragma once

#include <map>
#include <vector>

#include "backend/cpu/code.h"
#include "middle/fuse/kernel.h"

namespace msc::cpu {

struct Argument {
  enum class Kind : std::uint8_t { Input, Result, Size };

  Kind kind;
  std::uint32_t id;  // A ValueId, a result's position, or a SizeId.

  auto operator<=>(const Argument&) const = default;
};

struct KernelFunction {
  Definition definition;
  std::vector<Argument> arguments;
};

// A runtime::CompiledKernel that is being written. Its first block loads the arguments.
class KernelCode : public Code {
 public:
  explicit KernelCode(const ir::Sizes& sizes);

  const Value& begin() const { return parameter(1); }
  const Value& end() const { return parameter(2); }
  const Value& chunk() const { return parameter(3); }

  Value input(ir::ValueId tensor) { return argument({Argument::Kind::Input, static_cast<std::uint32_t>(tensor)}); }
  Value result(std::size_t position) {
    return argument({Argument::Kind::Result, static_cast<std::uint32_t>(position)});
  }
  Value size(ir::SizeId id);

  KernelFunction finish() &&;

 private:
  Value argument(Argument wanted);

  const ir::Sizes& sizes_;
  BlockId body_;
  std::vector<Argument> arguments_;
  std::map<Argument, Value> values_;
};

// The value of every element, if the tensor is an undef or a constant of one element.
std::optional<Value> uniform_element(const ir::Function& function, ir::ValueId tensor);

}  // namespace msc::cpu
