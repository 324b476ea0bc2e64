#include "middle/ir/ir.h"

namespace msc::ir {

const Function* Module::find(std::string_view name) const {
  for (const Function& function : functions)
    if (function.name == name) return &function;
  return nullptr;
}

}  // namespace msc::ir
