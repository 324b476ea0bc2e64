// What a module compiles to, before LLVM sees it: its functions, its distinct kernels, and the tables that they index.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "backend/cpu/code.h"
#include "backend/runtime/program.h"

namespace msc::cpu {

class Unit {
 public:
  Unit(const ir::Module& module, std::string prefix);  // Of every symbol.

  // Positions in Context::constants.
  std::int64_t add_constant(const ir::Tensor& tensor);
  std::int64_t undef(const ir::Type* type);

  std::int64_t add_site(runtime::Site site);
  std::int64_t site_at(const ir::Location* location);  // One that only says where a failure happened.

  // Names it after its text, so that equal kernels are one, in this module and across modules.
  std::string add_kernel(Definition kernel);

  std::string symbol_of(const ir::Function& function) const;
  bool is_recursive(const ir::Function& function) const;

  const ir::Module& module;
  const bool has_polls;
  runtime::Image image;
  std::vector<Definition> functions;
  std::vector<Definition> kernels;

 private:
  std::string prefix_;
  std::unordered_map<const ir::Function*, std::size_t> positions_;
  std::vector<bool> recursive_;
  std::unordered_map<const ir::Storage*, std::int64_t> constants_;
  std::unordered_map<const ir::Type*, std::int64_t> undefs_;
  std::unordered_map<const ir::Location*, std::int64_t> locations_;
  std::set<std::string> kernel_names_;
};

}  // namespace msc::cpu
