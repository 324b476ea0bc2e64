// Makes compiled code callable as an ir::Program.
#pragma once

#include <memory>
#include <vector>

#include "backend/runtime/abi.h"
#include "middle/ir/executor.h"

namespace msc::runtime {

// An operation that compiled code hands to the runtime, or blames for a failure.
struct Site {
  ir::Opcode code;
  ir::Attributes attributes;
  const ir::Location* location;
  std::vector<const ir::Type*> operands;
  std::vector<const ir::Type*> results;
};

// What compiled code refers to by index, since it embeds no address.
struct Image {
  std::vector<const ir::Type*> parameters;
  std::vector<const ir::Type*> results;
  std::vector<ir::Tensor> constants;  // Context::constants has them after the empty one.
  std::vector<Site> sites;
  bool recursive = false;
};

// `code` keeps the entry's machine code alive.
std::unique_ptr<ir::Program> load(Image image, CompiledFunction entry, std::shared_ptr<const void> code);

}  // namespace msc::runtime
