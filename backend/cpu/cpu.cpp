#include "backend/cpu/cpu.h"

#include <map>

#include "backend/cpu/codegen.h"
#include "backend/cpu/function.h"
#include "backend/cpu/linker.h"
#include "backend/cpu/objects.h"
#include "backend/cpu/symbols.h"
#include "support/isa.h"

namespace msc::cpu {
namespace {

using SharedCode = std::shared_ptr<const LoadedCode>;

constexpr std::size_t kMostLoadedKernels = 4096;

Unit emit_unit(const ir::Module& module, const std::string& prefix = {}) {
  Unit unit(module, prefix);
  for (const ir::Function& function : module.functions) unit.functions.push_back(emit_function(unit, function));
  return unit;
}

std::vector<const Definition*> definitions_of(const Unit& unit) {
  std::vector<const Definition*> all;
  for (const std::vector<Definition>* definitions : {&unit.functions, &unit.kernels})
    for (const Definition& definition : *definitions) all.push_back(&definition);
  return all;
}

}  // namespace

std::unique_ptr<ir::Program> compile(const ir::Module& module) {
  // The kernels of recent programs, which later ones call in place of compiling their own.
  static std::map<Isa, std::map<std::string, SharedCode>> loaded_by_isa;
  std::map<std::string, SharedCode>& loaded = loaded_by_isa[host_isa()];
  if (loaded.size() >= kMostLoadedKernels) loaded.clear();
  Unit unit = emit_unit(module);

  auto owners = std::make_shared<std::map<std::string, SharedCode>>();
  std::vector<const Definition*> missing;
  for (const Definition& function : unit.functions) missing.push_back(&function);
  for (const Definition& kernel : unit.kernels) {
    const auto owner = loaded.find(kernel.name);
    owner == loaded.end() ? missing.push_back(&kernel) : void(owners->insert(*owner));
  }
  const auto resolve = [&](const std::string& name) {
    const auto owner = owners->find(name);
    return owner == owners->end() ? find_symbol(name) : owner->second->address_of(name);
  };
  const SharedCode code = std::make_shared<LoadedCode>(generate_objects(missing), resolve);
  for (const Definition& kernel : unit.kernels) loaded.emplace(kernel.name, code);

  const std::string& entry = unit.functions.front().name;
  owners->emplace(entry, code);
  const auto address = reinterpret_cast<std::uintptr_t>(code->address_of(entry));
  return runtime::load(std::move(unit.image), reinterpret_cast<runtime::CompiledFunction>(address), std::move(owners));
}

std::string emit_text(const ir::Module& module) { return module_text(definitions_of(emit_unit(module))); }

Objects compile_objects(const ir::Module& module, const std::string& prefix) {
  Unit unit = emit_unit(module, prefix);
  return {generate_objects(definitions_of(unit)), unit.functions.front().name, std::move(unit.image)};
}

}  // namespace msc::cpu
