#include "middle/ir/ir.h"

#include <algorithm>

namespace msc::ir {
namespace {

constexpr std::pair<Purpose, std::string_view> kPurposes[] = {
    {Purpose::None, "none"},       {Purpose::Division, "division"},          {Purpose::Assumption, "assumption"},
    {Purpose::Bprop, "bprop"},     {Purpose::Indexing, "indexing"},          {Purpose::Tangent, "tangent"},
    {Purpose::Shifted, "shifted"}, {Purpose::TapeVariable, "tape_variable"},
};

}  // namespace

std::string_view name_of(Purpose purpose) {
  return std::ranges::find_if(kPurposes, [&](const auto& entry) { return entry.first == purpose; })->second;
}

std::optional<Purpose> purpose_named(std::string_view name) {
  for (const auto& [purpose, its_name] : kPurposes)
    if (its_name == name) return purpose;
  return std::nullopt;
}

const Function* Module::find(std::string_view name) const {
  for (const Function& function : functions)
    if (function.name == name) return &function;
  return nullptr;
}

}  // namespace msc::ir
