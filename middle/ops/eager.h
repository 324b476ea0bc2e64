// Runs the large operations of host code as compiled kernels, which have the widest vectors and use the thread pool.
//
// A kernel is one primitive over symbolic extents, so it serves every size. For `x * 0.5`, with x of any shape:
//   func eager(%x: float64[?], %c: float64) { yield mul(%x, %c) }
// An operand that is a Window (see postponed.h) is passed as its base and its box, and sliced within the kernel.
//
// Compiling takes milliseconds, which one operation seldom earns back. When to pay for it depends on the primitive:
//   - Most kernels give the same values as the primitive's own loop. The loop runs until it has done about as much work
//     as compiling would take, so a short script compiles nothing, and a long one loses at most that much again.
//   - Vector math (kTranscendental) rounds differently, and a call must give the same answer each time it is made.
//     There the size alone decides. Vector math is ten times as fast, so it pays much sooner.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "middle/ir/executor.h"

namespace msc::ir {

class EagerKernels {
 public:
  // No smaller operation is compiled.
  static constexpr std::int64_t kFewestElements = 1 << 15;

  // The executor must compile for the CPU.
  explicit EagerKernels(Executor& executor) : executor_(executor) {}

  // The same as ir::evaluate, within the stated error of vector math.
  Tensor evaluate(Opcode code, std::span<Tensor> operands, const Attributes& attributes = {});

 private:
  struct Kernel {
    std::vector<const Type*> parameters;  // A window is its base, then its starts and its extents.
    std::vector<bool> is_window;          // For each operand.
    Attributes attributes;
    std::int64_t loop_work = 0;  // Elements times cost, that the primitive's loop has done in its place.
    std::unique_ptr<Program> program;
  };

  Kernel& find(Opcode code, Kernel wanted);
  std::unique_ptr<Program> compile(Opcode code, const Kernel& kernel);

  Executor& executor_;
  std::unordered_map<Opcode, std::vector<Kernel>> kernels_;
};

}  // namespace msc::ir
