// The flat form that the reference executor runs: jumps in place of regions, and slots in place of values.
#pragma once

#include <cstdint>
#include <vector>

#include "middle/ir/ir.h"

namespace msc::interpret {

using Slot = std::uint32_t;

// A slot holds one reference. A use that borrows it copies it, and a use that consumes it moves it.
struct Input {
  enum class Mode : std::uint8_t { Copy, Move, Literal };

  Mode mode;
  std::uint32_t index;  // A slot, or a position in Code::literals.
};

struct Instruction {
  enum class Kind : std::uint8_t {
    Operate,  // Does `op`: a tensor primitive, an effect, a push or a pop.
    Assign,   // Reads all its inputs, then writes the outputs that it has, then goes to its target if it has one.
    Branch,   // Goes to the target that its input picks.
    Call,     // Its target is the position of a function in the module.
    Return,
  };

  Kind kind;
  const ir::Op* op;
  std::vector<Input> inputs;
  std::vector<Slot> outputs;
  std::vector<std::uint32_t> targets;
};

// The arguments arrive in the first slots.
struct Code {
  std::vector<Instruction> instructions;
  std::vector<const ir::ValueInfo*> literals;
  Slot slot_count = 0;
};

// The code of each function, in order. It points into the module.
std::vector<Code> flatten(const ir::Module& module);

}  // namespace msc::interpret
