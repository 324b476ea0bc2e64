#include "backend/cuda/job.h"

#include "backend/cuda/scalar_code.h"

namespace msc::cuda {

// The body works on local copies, since the compiler must assume that any store changes the fields.
std::string Job::argument(std::string_view type, const std::string& expression) {
  const auto [entry, is_new] = names_.emplace(expression, format("n{}", names_.size()));
  const std::string& name = entry->second;
  if (!is_new) return name;
  fields_.line(format("{} {}_;", type, name));
  locals_.line(format("{0} const {1} = {1}_;", type, name));
  before.push_back(format("job.{}_ = {};", name, expression));
  return name;
}

std::string Job::tensor_argument(ir::ValueId tensor, std::string_view prefix, bool has_contents) {
  const auto [entry, is_new] =
      names_.emplace(format("{} {}", prefix, static_cast<std::size_t>(tensor)), format("{}{}", prefix, names_.size()));
  const std::string& name = entry->second;
  if (!is_new) return name;

  const ir::Type* type = values_.type(tensor);
  const bool is_output = prefix == "out";
  const std::string pointer = format("{}{}*", is_output ? "" : "const ", element_type(type->dtype));
  if (!values_.in_registers(tensor)) {
    fields_.line(format("{} {}_;", pointer, name));
    locals_.line(format("{0} const {1} = {1}_;", pointer, name));
    before.push_back(format("job.{}_ = {};", name, values_.elements(tensor)));
    return name;
  }
  fields_.line(format("alignas(8) {} {}_;", value_type(type), name));
  locals_.line(
      format("{} const {} = {};", pointer, name, type->count() == 1 ? format("&{}_", name) : name + "_.elements"));
  if (has_contents) before.push_back(format("job.{}_ = {};", name, values_.name(tensor)));
  if (is_output) after.push_back(format("{} = job.{}_;", values_.name(tensor), name));
  return name;
}

void Job::allow_failure() {
  fields_.line("int failed;");
  before.emplace_back("job.failed = 0;");
  can_fail = true;
}

std::string Job::members() const {
  return format("{}\n  template <class Members>\n  MSC_INLINE void run(Members team) {{\n{}{}  }}\n", fields_.str(),
                locals_.str(), body.str());
}

std::size_t Job::words() const { return names_.size() * plan::kRegisterElements + 1; }

}  // namespace msc::cuda
