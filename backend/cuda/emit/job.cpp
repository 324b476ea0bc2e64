#include "backend/cuda/emit/job.h"

#include <algorithm>

#include "backend/cuda/emit/scalar_code.h"

namespace msc::cuda {

// The body works on local copies, since the compiler must assume that any store changes the fields.
void Job::pass(std::string_view type, const std::string& name, const std::string& expression) {
  fields_.line(format("{} {}_;", type, name));
  locals_.line(format("{0} const {1} = {1}_;", type, name));
  before.push_back(format("job.{}_ = {};", name, expression));
}

std::string Job::argument(std::string_view type, const std::string& expression) {
  const auto [entry, is_new] = names_.emplace(expression, format("n{}", names_.size()));
  const std::string& name = entry->second;
  if (is_new) pass(type, name, expression);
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
    pass(pointer, name, values_.elements(tensor));
    return name;
  }
  fields_.line(format("alignas(8) {} {}_;", value_type(type), name));
  locals_.line(
      format("{} const {} = {};", pointer, name, type->count() == 1 ? format("&{}_", name) : name + "_.elements"));
  if (has_contents) before.push_back(format("job.{}_ = {};", name, values_.name(tensor)));
  if (is_output) returned.emplace_back(tensor, name + "_");
  return name;
}

std::string Job::scratch(const std::string& words) {
  scratch_words = words;
  return argument("i64*", "contents<i64>(m.scratch)");
}

// Division is much quicker in 32 bits.
void Job::write_indices(std::string_view flat, std::span<const std::string> axes, std::size_t first) {
  const std::optional<std::int64_t> total = as_number(product(axes.subspan(first)));
  const char* type = total && *total <= INT32_MAX ? "u32" : "u64";
  for (std::size_t axis = first; axis < axes.size(); ++axis) {
    std::string index = total == 0 ? "0" : format("{}({})", type, flat);
    if (total != 0 && axis + 1 < axes.size()) index += format(" / {}", size(product(axes.subspan(axis + 1))));
    if (total != 0 && axis > first) index += format(" % {}", size(axes[axis]));
    body.line(format("i64 a{} = {};", axis, index));
  }
}

std::string Job::position(const fuse::IndexMap& map, std::size_t end) {
  Strings terms;
  if (map.offset != ir::kZero) terms.push_back(size(values_.size(map.offset)));
  for (std::size_t axis = 0; axis < end; ++axis) {
    const ir::SizeId stride = map.strides[axis];
    if (stride != ir::kZero)
      terms.push_back(format("a{}{}", axis, stride == ir::kOne ? "" : " * " + size(values_.size(stride))));
  }
  return terms.empty() ? "0" : join(terms, " + ");
}

void Job::count_at_least(const std::string& least_points) {
  const auto known = as_number(points), least = as_number(least_points);
  points = known && least ? format("{}", std::max(*known, *least)) : format("op::max({}, {})", points, least_points);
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

std::size_t Job::words() const { return names_.size() * bufferize::kRegisterElements + 1; }

}  // namespace msc::cuda
