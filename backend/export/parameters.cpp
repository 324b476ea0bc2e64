#include "backend/export/parameters.h"

#include <algorithm>

namespace msc::exported {

bool Parameter::is_passed_by_value() const {
  using enum ir::DType;
  const ir::DType dtype = type->dtype;
  return !is_result && !is_written && type->rank() == 0 &&
         (dtype == F64 || dtype == F32 || dtype == I64 || dtype == I32);
}

std::vector<Parameter> parameters_of(const Library& library, const Function& function) {
  const ir::Function& entry = function.module.entry();
  std::vector<Parameter> parameters;
  parameters.reserve(library.argument_names.size() + function.result_names.size());
  for (std::size_t i = 0; i < library.argument_names.size(); ++i)
    parameters.push_back({library.argument_names[i], entry.type_of(entry.body.arguments.at(i))});
  for (const std::size_t position : library.written) parameters[position].is_written = true;
  for (std::size_t i = 0; i < function.result_names.size(); ++i)
    parameters.push_back({function.result_names[i], entry.result_types.at(i), /*is_result=*/true});
  return parameters;
}

bool has_direct_form(const std::vector<Parameter>& parameters) {
  return std::ranges::all_of(parameters, [](const Parameter& each) { return each.type->is_static(); });
}

}  // namespace msc::exported
