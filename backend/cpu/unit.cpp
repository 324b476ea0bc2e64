#include "backend/cpu/unit.h"

#include <algorithm>

#include "backend/code_cache/code_cache.h"
#include "middle/bufferize/conventions.h"
#include "middle/ir/walk.h"

namespace msc::cpu {

Unit::Unit(const ir::Module& module, std::string prefix)
    : module(module),
      has_polls(ir::has_polls(module)),
      prefix_(std::move(prefix)),
      recursive_(module.functions.size()) {
  for (const ir::Function& function : module.functions) positions_.emplace(&function, positions_.size());
  // Every cycle of calls has one that goes to no later function.
  for (const ir::Function& function : module.functions) {
    ir::walk(function, function.body, [&](ir::OpId, const ir::Op& op) {
      if (op.code != ir::Opcode::Call) return;
      const std::size_t callee = positions_.at(module.find(op.attributes.name));
      if (callee <= positions_.at(&function)) recursive_[callee] = image.recursive = true;
    });
  }
  image.parameters = ir::types_of(module.entry(), module.entry().body.arguments);
  image.results = module.entry().result_types;
}

std::int64_t Unit::add_constant(const ir::Tensor& tensor) {
  const auto [entry, is_new] = constants_.try_emplace(tensor.storage(), std::ssize(image.constants) + 1);
  if (is_new) image.constants.push_back(tensor);
  return entry->second;
}

std::int64_t Unit::undef(const ir::Type* type) {
  if (!type->is_tensor()) return 0;
  if (const auto found = undefs_.find(type); found != undefs_.end()) return found->second;
  return undefs_[type] = add_constant(bufferize::undef_tensor(type));
}

std::int64_t Unit::add_site(runtime::Site site) {
  image.sites.push_back(std::move(site));
  return std::ssize(image.sites) - 1;
}

std::int64_t Unit::site_at(const ir::Location* location) {
  const auto [entry, is_new] = locations_.try_emplace(location);
  if (is_new) entry->second = add_site({.code = ir::Opcode::Kernel, .location = location});
  return entry->second;
}

std::string Unit::add_kernel(Definition kernel) {
  std::string name = kernel.name = prefix_ + "kernel_" + code_cache::digest(kernel.text);
  if (kernel_names_.insert(name).second) kernels.push_back(std::move(kernel));
  return name;
}

std::string Unit::symbol_of(const ir::Function& function) const {
  return concat(prefix_, "function_", static_cast<std::int64_t>(positions_.at(&function)));
}

bool Unit::is_recursive(const ir::Function& function) const { return recursive_[positions_.at(&function)]; }

}  // namespace msc::cpu
