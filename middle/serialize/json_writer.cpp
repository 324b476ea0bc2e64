// Writes the IR as JSON, an operation to a line, so that two dumps compare well.
#include <fmt/core.h>

#include "middle/ir/edit.h"
#include "middle/ops/primitive.h"
#include "middle/serialize/json.h"
#include "middle/serialize/spelling.h"

namespace msc::ir {
namespace {

// An array with an item on each line.
std::string lines_json(const std::vector<std::string>& items, std::size_t depth) {
  if (items.empty()) return "[]";
  const std::string indent = "\n" + std::string(2 * depth, ' ');
  return "[" + joined(items, [&](const std::string& item) { return indent + "  " + item; }, ",") + indent + "]";
}

class Writer {
 public:
  std::string write(const Module& module, std::string_view stage) {
    std::vector<std::string> functions;
    for (const Function& function : module.functions) functions.push_back(function_json(function));
    return fmt::format("{{\n  \"version\": {},\n  \"stage\": {},\n  \"functions\": {},\n  \"locations\": {}\n}}\n",
                       kJsonVersion, quoted_text(stage), lines_json(functions, 1), lines_json(locations_, 1));
  }

 private:
  std::string function_json(const Function& function) {
    function_ = &function;
    number_ = {};
    literals_.clear();
    std::string body;
    write_region(body, function.body, 3);
    const std::string results =
        joined(function.result_types, [](const Type* type) { return quoted_text(type->text()); });
    return fmt::format(
        "{{\n      \"name\": {},{}\n      \"results\": [{}],\n      \"constants\": {},\n      \"body\": {}\n    }}",
        quoted_text(function.name), function.no_inline ? "\n      \"no_inline\": true," : "", results,
        lines_json(literals_, 3), body);
  }

  std::string definition(ValueId value) {
    return fmt::format(R"("id": {}, "type": "{}")", number_(value), function_->type_of(value)->text());
  }

  std::string definitions(const Values& values) {
    return joined(values, [&](ValueId value) { return "{" + definition(value) + "}"; });
  }

  std::string uses(const Values& values) {
    return joined(values, [&](ValueId value) {
      const ValueInfo& info = (*function_)[value];
      if (is_literal(*function_, value) && !number_.has(value)) {
        const std::string data = info.constant ? "[" + elements_text(info.constant, "\"") + "]" : "null";
        literals_.push_back("{" + definition(value) + ", \"data\": " + data + "}");
      }
      return std::to_string(number_(value));
    });
  }

  std::size_t location_number(const Location* at) {
    at = Location::intern(*at);  // A derivative's location is a copy of its source's.
    if (const auto found = location_numbers_.find(at); found != location_numbers_.end()) return found->second;
    const std::string caller = at->caller ? fmt::format(", \"caller\": {}", location_number(at->caller)) : "";
    locations_.push_back(fmt::format(R"({{"file": {}, "function": {}, "line": {}, "column": {}, "length": {}{}}})",
                                     quoted_text(at->file), quoted_text(at->function), at->line, at->column, at->length,
                                     caller));
    return location_numbers_[at] = locations_.size() - 1;
  }

  void write_op(std::string& out, const Op& op, std::size_t depth) {
    const Attributes& attributes = op.attributes;
    out += fmt::format(R"({{"op": "{}", "operands": [{}])", name_of(op.code), uses(op.operands));
    out += ", \"results\": [" + definitions(op.results) + "]";
    if (!attributes.ints.empty())
      out += ", \"ints\": [" + joined(attributes.ints, [](std::int64_t n) { return std::to_string(n); }) + "]";
    if (primitive(op.code).signature.attribute == Signature::Attribute::DType)
      out += ", \"dtype\": " + quoted_text(name_of(attributes.dtype));
    if (!attributes.name.empty()) out += ", \"name\": " + quoted_text(attributes.name);
    if (!attributes.text.empty()) out += ", \"text\": " + quoted_text(attributes.text);
    if (attributes.purpose != Purpose::None)
      out += ", \"purpose\": " + quoted_text(std::string(name_of(attributes.purpose)));
    if (op.location) out += fmt::format(", \"location\": {}", location_number(op.location));
    for (const Region& region : op.regions) {
      out += &region == op.regions.data() ? ", \"regions\": [" : ", ";
      write_region(out, region, depth);
    }
    out += op.regions.empty() ? "}" : "]}";
  }

  void write_region(std::string& out, const Region& region, std::size_t depth) {
    const std::string indent = "\n" + std::string(2 * depth, ' ');
    out += "{\"arguments\": [" + definitions(region.arguments) + "], \"ops\": [";
    for (const OpId id : region.ops) {
      out += (id == region.ops.front() ? "" : ",") + indent + "  ";
      write_op(out, (*function_)[id], depth + 1);
    }
    out += (region.ops.empty() ? "" : indent) + "], \"yields\": [" + uses(region.yields) + "]}";
  }

  const Function* function_ = nullptr;
  Numbering number_;
  std::vector<std::string> literals_;
  std::vector<std::string> locations_;
  std::unordered_map<const Location*, std::size_t> location_numbers_;
};

}  // namespace

std::string to_json(const Module& module, std::string_view stage) { return Writer().write(module, stage); }

}  // namespace msc::ir
