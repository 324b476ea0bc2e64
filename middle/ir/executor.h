// How the middle end runs IR. The back ends implement Executor and Program; the specializer implements Host.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "middle/ir/ir.h"

namespace msc::ir {

// What a running program needs from the process around it. Any of these may throw: the program then
// releases what it holds, and Program::run lets the same exception out.
class Host {
 public:
  virtual ~Host() = default;

  // Performs a Print, a Raise, a failed Check (without its condition) or a HostCall, whose results it returns.
  virtual std::vector<Tensor> perform(Opcode code, const Attributes& attributes, const Location* location,
                                      std::span<const Tensor> operands) = 0;
};

class Program {
 public:
  virtual ~Program() = default;

  // Appends the entry's results to `results`. It may move from `arguments`, and write in place to one whose
  // storage nothing else shares. Throws OpError when an operation traps.
  virtual void run(std::span<Tensor> arguments, std::vector<Tensor>& results, Host& host) = 0;
};

class Executor {
 public:
  virtual ~Executor() = default;

  // Takes a module of any stage from `specialize` on, and runs the passes that remain. Throws OpError for
  // what cannot be compiled.
  virtual std::unique_ptr<Program> compile(Module module) = 0;
};

}  // namespace msc::ir
