#include "backend/export/export.h"

#include <fmt/core.h>

#include <algorithm>

#include "backend/cpu/objects.h"
#include "backend/export/linker.h"
#include "backend/export/model.h"
#include "backend/export/parameters.h"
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

// LLVM IR that passes the address of each parameter to msc_call_direct, after `leading`.
std::string direct_form(const std::string& symbol, const std::vector<Parameter>& parameters,
                        const std::string& leading) {
  std::string declared, body;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (i > 0) declared += ", ";
    if (parameters[i].is_passed_by_value()) {
      const ir::DType dtype = parameters[i].type->dtype;
      const bool is_wide = size_of(dtype) == 8;
      const char* type = is_float(dtype) ? (is_wide ? "double" : "float") : (is_wide ? "i64" : "i32");
      declared += fmt::format("{} %value{}", type, i);
      body += fmt::format("  %address{1} = alloca {0}\n  store {0} %value{1}, ptr %address{1}\n", type, i);
    } else {
      declared += fmt::format("ptr %address{}", i);
    }
    body += fmt::format(
        "  %slot{0} = getelementptr ptr, ptr %addresses, i64 {0}\n  store ptr %address{0}, ptr %slot{0}\n", i);
  }
  return fmt::format(R"(
define i32 @{}({}) {{
  %addresses = alloca [{} x ptr]
{}  %status = call i32 @msc_call_direct({}, ptr %addresses)
  ret i32 %status
}})",
                     symbol, declared, parameters.size(), body, leading);
}

// The functions, their C interface with the model's data, and the runtime.
std::vector<std::string> make_objects(const Library& library) {
  const Isa own = host_isa();
  set_isa(library.isa);
  std::vector<std::string> objects;
  Model model{library.isa, {}, library.written, library.state};
  std::string interface = fmt::format(R"(
declare i32 @msc_call(ptr, i64, ptr, ptr, ptr)
declare i32 @msc_call_direct(ptr, i64, ptr, ptr)
declare ptr @msc_error()
define ptr @{}_error() {{
  %text = tail call ptr @msc_error()
  ret ptr %text
}})",
                                      library.name);
  for (const Function& function : library.functions) {
    check_exportable(function.module);
    cpu::Objects code = cpu::compile_objects(function.module, fmt::format("msc.{}.{}.", library.name, function.name));
    const std::string symbol = library.name + "_" + function.name;
    const std::string leading = fmt::format("ptr @data, i64 {}, ptr @{}", model.images.size(), code.entry);
    interface += fmt::format(R"(
declare hidden i32 @{}(ptr, ptr, i64)
define i32 @{}(ptr %arguments, ptr %results) {{
  %status = tail call i32 @msc_call({}, ptr %arguments, ptr %results)
  ret i32 %status
}})",
                             code.entry, symbol, leading);
    if (const std::vector<Parameter> parameters = parameters_of(library, function); has_direct_form(parameters))
      interface += direct_form(symbol + "_direct", parameters, leading);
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
  for (const Function& function : library.functions) {
    symbols.push_back(library.name + "_" + function.name);
    if (has_direct_form(parameters_of(library, function))) symbols.push_back(symbols.back() + "_direct");
  }
  return link_shared(make_objects(library), symbols, soname);
}

}  // namespace msc::exported
