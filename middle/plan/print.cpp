// Plans for people and tools to read. Values have the numbers that the fused IR's text gives them.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "middle/ops/primitive.h"
#include "middle/plan/plan.h"

namespace msc::plan {
namespace {

using fuse::Node;
using fuse::SizeId;
using ir::ValueId;
using Json = nlohmann::ordered_json;

constexpr int kPlanVersion = 1;

template <class Items, class Spell>
std::string listed(const Items& items, Spell spell) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + spell(item);
  return text;
}

class Describer {
 public:
  explicit Describer(const ir::Function& function) : function_(function), plan_(plan_function(function)) {}

  Json run() {
    return {{"name", function_.name}, {"frame_bytes", plan_.frame_bytes}, {"body", describe(function_.body)}};
  }

 private:
  std::string name(ValueId value) const {
    if (const auto found = numbers_.find(value); found != numbers_.end()) return fmt::format("%{}", found->second);
    const ir::Tensor& constant = function_[value].constant;
    if (constant && constant.count() == 1 && !ir::is_complex(constant.dtype()))
      return fmt::format("{:g}", constant.float_at(0));
    return constant ? "constant" : "undef";
  }

  Json names(const ir::Values& values) const {
    Json all = Json::array();
    for (const ValueId value : values) all.push_back(name(value));
    return all;
  }

  Json define(const ir::Values& values) {
    constexpr const char* kHomes[] = {"registers", "frame", "counted"};
    Json all = Json::array();
    for (const ValueId value : values) {
      numbers_.emplace(value, numbers_.size());
      Json& entry = all.emplace_back(Json{{"value", name(value)},
                                          {"type", function_.type_of(value)->text()},
                                          {"home", kHomes[static_cast<int>(plan_.home(value))]}});
      if (plan_.home(value) == Home::Frame) entry["offset"] = plan_.offsets.at(value);
      if (plan_.overwrites.contains(value)) entry["overwrites"] = name(plan_.overwrites.at(value));
    }
    return all;
  }

  Json describe(const ir::Region& region) {
    Json described{{"arguments", define(region.arguments)}, {"steps", Json::array()}};
    for (const ir::OpId id : region.ops) {
      const ir::Op& op = function_[id];
      Json step{{"op", ir::name_of(op.code)}, {"results", define(op.results)}, {"operands", names(op.operands)}};
      step["frees"] = names(plan_.dying(id));
      if (op.code == ir::Opcode::Kernel) {
        for (const ir::OpId inner : op.regions[0].ops) numbers_.emplace(function_[inner].results[0], numbers_.size());
        step["kernel"] = describe(plan_.kernels.at(id), op);
      } else {
        for (const ir::Region& inner : op.regions) step["regions"].push_back(describe(inner));
      }
      described["steps"].push_back(std::move(step));
    }
    described["yields"] = names(region.yields);
    return described;
  }

  std::string text(SizeId id) const {
    using Kind = fuse::Size::Kind;
    const fuse::Size& size = plan_.sizes[id];
    switch (size.kind) {
      case Kind::Constant: return std::to_string(size.number);
      case Kind::Scalar: return name(size.value);
      case Kind::Extent: return fmt::format("dim({}, {})", name(size.value), size.number);
      case Kind::Moves: return fmt::format("({} != 1)", text(size.left));
      default: break;
    }
    const char sign = size.kind == Kind::Add ? '+' : size.kind == Kind::Div ? '/' : '*';
    return fmt::format("({} {} {})", text(size.left), sign, text(size.right));
  }

  std::string text(const fuse::IndexMap& map) const {
    std::string sum = map.offset == fuse::kZero ? "" : text(map.offset);
    for (std::size_t axis = 0; axis < map.strides.size(); ++axis) {
      const SizeId stride = map.strides[axis];
      if (stride == fuse::kZero) continue;
      sum += fmt::format("{}{}i{}", sum.empty() ? "" : " + ", stride == fuse::kOne ? "" : text(stride) + " ", axis);
    }
    return sum.empty() ? "0" : sum;
  }

  std::string text(const fuse::Access& access) const {
    const bool is_number = function_[access.tensor].constant && function_.type_of(access.tensor)->count() == 1;
    return is_number ? name(access.tensor) : fmt::format("{}[{}]", name(access.tensor), text(access.map));
  }

  std::string text(const Node& node) const {
    if (node.kind == Node::Kind::Load) return text(node.access);
    if (node.kind == Node::Kind::Index) return text(node.access.map);
    return fmt::format("{}{} {}", node.kind == Node::Kind::Reduce ? "reduce " : "", ir::name_of(node.code),
                       listed(node.operands, [](fuse::NodeId id) { return fmt::format("n{}", id); }));
  }

  std::vector<std::string> describe(const fuse::Kernel& kernel, const ir::Op& op) const {
    std::vector<std::string> lines;
    std::size_t axis = 0;
    lines.push_back("for " + listed(kernel.axes, [&](SizeId extent) {
                      const char* kind = axis >= kernel.parallel ? "reduced " : "";
                      return fmt::format("{}i{} < {}", kind, axis++, text(extent));
                    }));
    if (const std::optional<fuse::Product>& product = kernel.product)
      lines.push_back(fmt::format("{}[{}] = {}sum {} * {}", name(op.results[0]), text(product->c),
                                  product->addend ? text(*product->addend) + " + " : "", text(product->a),
                                  text(product->b)));
    for (std::size_t i = 0; i < kernel.results.size(); ++i)
      if (const std::optional<ValueId> base = kernel.results[i].base)
        lines.insert(lines.begin(), fmt::format("{} starts as {}", name(op.results[i]), name(*base)));
    for (std::size_t id = 0; id < kernel.nodes.size(); ++id)
      lines.push_back(fmt::format("n{} = {}", id, text(kernel.nodes[id])));
    for (const fuse::Output& output : kernel.outputs)
      lines.push_back(fmt::format("{}[{}] {}= n{}", name(op.results[output.result]), text(output.map),
                                  output.combine ? ir::name_of(*output.combine) : "", output.node));
    return lines;
  }

  const ir::Function& function_;
  FunctionPlan plan_;
  std::unordered_map<ValueId, std::size_t> numbers_;
};

std::string word(const Json& json) { return json.get<std::string>(); }

std::string definition_text(const Json& value) {
  std::string text = fmt::format("{}: {} {}", word(value["value"]), word(value["type"]), word(value["home"]));
  if (value.contains("offset")) text += "+" + value["offset"].dump();
  return value.contains("overwrites") ? text + " over " + word(value["overwrites"]) : text;
}

void print(const Json& region, const std::string& indent, std::string& out) {
  if (!region["arguments"].empty()) out += " (" + listed(region["arguments"], definition_text) + ")";
  out += " {\n";
  const std::string inside = indent + "  ";
  for (const Json& step : region["steps"]) {
    out +=
        inside + listed(step["results"], definition_text) + (step["results"].empty() ? "" : " = ") + word(step["op"]);
    if (!step["operands"].empty()) out += " " + listed(step["operands"], word);
    if (step.contains("regions"))
      for (const Json& inner : step["regions"]) print(inner, inside, out);
    out += step["frees"].empty() ? "\n" : "; frees " + listed(step["frees"], word) + "\n";
    if (step.contains("kernel"))
      for (const Json& line : step["kernel"]) out += inside + "  " + word(line) + "\n";
  }
  if (!region["yields"].empty()) out += inside + "yield " + listed(region["yields"], word) + "\n";
  out += indent + "}";
}

}  // namespace

std::string to_json(const ir::Module& module) {
  Json plans{{"version", kPlanVersion}, {"stage", "plan"}};
  for (const ir::Function& function : module.functions) plans["functions"].push_back(Describer(function).run());
  return plans.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string to_text(const ir::Module& module) {
  std::string out;
  for (const ir::Function& function : module.functions) {
    const Json plan = Describer(function).run();
    out += fmt::format("function {}, with a frame of {} bytes", function.name, plan["frame_bytes"].dump());
    print(plan["body"], "", out);
    out += "\n";
  }
  return out;
}

}  // namespace msc::plan
