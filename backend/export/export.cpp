#include "backend/export/export.h"

#include <fmt/core.h>

#include <algorithm>

#include "backend/cpu/objects.h"
#include "backend/export/linker.h"
#include "backend/export/model.h"
#include "middle/ir/walk.h"

extern "C" const char msc_export_runtime[], msc_export_runtime_end[];  // NOLINT(readability-identifier-naming)

namespace msc::exported {
namespace {

void check_exportable(const ir::Module& module) {
  if (!std::ranges::all_of(module.entry().result_types, &ir::Type::is_tensor))
    throw ir::OpError{"NotImplementedError", "an exported function cannot give a list of run-time length; stack it"};
  for (const ir::Function& function : module.functions) {
    walk(function, function.body, [](ir::OpId, const ir::Op& op) {
      if (op.code == ir::Opcode::Print)
        throw ir::OpError{"NotImplementedError", "an exported function cannot print", op.location};
      if (op.code == ir::Opcode::HostCall)
        throw ir::OpError{"NotImplementedError", "this needs Python at run time, so it cannot be exported",
                          op.location};
    });
  }
}

// The functions, their C interface with the model's data, and the runtime.
std::vector<std::string> make_objects(const Library& library) {
  const Isa own = host_isa();
  set_isa(library.isa);
  std::vector<std::string> objects;
  Model model{library.isa, {}, library.state};
  std::string interface = fmt::format(R"(
declare i32 @msc_call(ptr, i64, ptr, ptr, ptr)
declare ptr @msc_error()
define ptr @{}_error() {{
  %text = tail call ptr @msc_error()
  ret ptr %text
}})",
                                      library.name);
  for (const Function& function : library.functions) {
    check_exportable(function.module);
    cpu::Objects code = cpu::compile_objects(function.module, fmt::format("msc.{}.{}.", library.name, function.name));
    interface += fmt::format(R"(
declare hidden i32 @{0}(ptr, ptr, i64)
define i32 @{1}_{2}(ptr %arguments, ptr %results) {{
  %status = tail call i32 @msc_call(ptr @data, i64 {3}, ptr @{0}, ptr %arguments, ptr %results)
  ret i32 %status
}})",
                             code.entry, library.name, function.name, model.images.size());
    model.images.push_back(std::move(code.image));
    std::ranges::move(code.objects, std::back_inserter(objects));
  }
  set_isa(Isa::Sse2);  // The interface runs before the processor has been checked.
  objects.push_back(cpu::compile_with_data(interface, encode(std::move(model))));
  set_isa(own);
  objects.emplace_back(msc_export_runtime, msc_export_runtime_end);
  return objects;
}

}  // namespace

std::string static_archive(const Library& library) { return cpu::make_archive(make_objects(library)); }

std::string shared_object(const Library& library, const std::string& soname) {
  std::vector<std::string> symbols{library.name + "_error"};
  for (const Function& function : library.functions) symbols.push_back(library.name + "_" + function.name);
  return link_shared(make_objects(library), symbols, soname);
}

}  // namespace msc::exported
