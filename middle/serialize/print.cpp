#include "middle/serialize/print.h"

#include <fmt/core.h>

#include <algorithm>

#include "middle/ir/edit.h"
#include "middle/ops/primitive.h"
#include "middle/serialize/spelling.h"

namespace msc::ir {
namespace {

constexpr std::int64_t kMostInline = 8;  // The elements of a constant that is spelled at each use.

bool is_large(const ValueInfo& value) { return value.constant && value.constant.count() > kMostInline; }

// A scalar of the dtypes that Python's literals have in a graph needs no type.
std::string literal_text(const ValueInfo& value) {
  if (!value.constant) return "undef<" + value.type->text() + ">";
  const DType dtype = value.type->dtype;
  const bool is_bare = value.type->rank() == 0 && (dtype == DType::Bool || dtype == DType::I64 || dtype == DType::F32);
  return is_bare ? elements_text(value.constant) : value.type->text() + "{" + elements_text(value.constant) + "}";
}

std::string brief_literal_text(const ValueInfo& value) {
  return is_large(value) ? value.type->text() + "{...}" : literal_text(value);
}

std::string name_text(const std::string& name) {
  return !name.empty() && std::ranges::all_of(name, is_in_words) ? name : quoted_text(name);
}

// The name and the attributes. A cast's dtype shows in its result.
std::string op_text(const Op& op) {
  std::string text(name_of(op.code));
  const Attributes& attributes = op.attributes;
  if (!attributes.ints.empty())
    text += "<" + joined(attributes.ints, [](std::int64_t n) { return std::to_string(n); }, ",") + ">";
  if (!attributes.name.empty()) text += " @" + name_text(attributes.name);
  if (!attributes.text.empty()) text += " " + quoted_text(attributes.text);
  if (attributes.purpose != Purpose::None) text += " [" + std::string(name_of(attributes.purpose)) + "]";
  return text;
}

class TextPrinter {
 public:
  // `lines` is for a listing; see print.h.
  TextPrinter(const Function& function, std::vector<const Op*>* lines) : function_(function), lines_(lines) {}

  std::string print() {
    out_ = fmt::format("function {}({})", name_text(function_.name), definitions(function_.body.arguments));
    out_ += " -> (" + joined(function_.result_types, [](const Type* type) { return type->text(); }) + ")";
    end_line(function_.no_inline ? " no_inline {" : " {");
    print_contents(function_.body, 1);
    end_line("}");
    for (const ValueId value : large_)
      end_line(fmt::format("${} = {}", constant_number_(value), literal_text(function_[value])));
    return std::move(out_);
  }

 private:
  void end_line(const std::string& text, const Op* op = nullptr) {
    out_ += text + "\n";
    if (lines_) lines_->push_back(op);
  }

  std::string uses(const Values& values) {
    return joined(values, [&](ValueId value) {
      if (!is_literal(function_, value)) return fmt::format("%{}", number_(value));
      if (lines_ || !is_large(function_[value])) return brief_literal_text(function_[value]);
      if (!constant_number_.has(value)) large_.push_back(value);
      return fmt::format("${}", constant_number_(value));
    });
  }

  std::string definitions(const Values& values) {
    return joined(values, [&](ValueId value) {
      return fmt::format("%{}: {}", number_(value), function_.type_of(value)->text());
    });
  }

  void print_contents(const Region& region, std::size_t depth) {
    const std::string indent(2 * depth, ' ');
    for (const OpId id : region.ops) {
      const Op& op = function_[id];
      out_ += indent + (op.results.empty() ? "" : definitions(op.results) + " = ") + op_text(op);
      if (!op.operands.empty()) out_ += " " + uses(op.operands);
      for (const Region& inner : op.regions) {
        end_line(inner.arguments.empty() ? " {" : " (" + definitions(inner.arguments) + ") {", &op);
        print_contents(inner, depth + 1);
        out_ += indent + "}";
      }
      end_line("", op.regions.empty() ? &op : nullptr);
    }
    if (!region.yields.empty()) end_line(indent + "yield " + uses(region.yields));
  }

  const Function& function_;
  std::vector<const Op*>* lines_;
  Numbering number_;
  Numbering constant_number_;
  Values large_;  // The constants that have such a number.
  std::string out_;
};

// A node for each operation, argument and yield, and a cluster for each region.
class DotPrinter {
 public:
  std::string print(const Module& module) {
    for (const Function& function : module.functions) {
      source_.clear();
      print_region(function, function.body, function.name);
    }
    return "digraph msc {\nnode [shape=box, fontname=monospace];\n" + nodes_ + edges_ + "}\n";
  }

 private:
  std::size_t add_node(const std::string& label, std::string_view shape) {
    nodes_ += fmt::format("n{} [label={}, shape={}];\n", count_, quoted_text(label), shape);
    return count_++;
  }

  std::size_t add_reader(const Function& function, std::string label, const Values& operands, std::string_view shape) {
    for (const ValueId operand : operands) {
      if (is_literal(function, operand)) {
        label += " " + brief_literal_text(function[operand]);
      } else {
        label += " _";
        edges_ += fmt::format("n{} -> n{} [label={}];\n", source_[operand], count_,
                              quoted_text(function.type_of(operand)->text()));
      }
    }
    return add_node(label, shape);
  }

  std::size_t print_region(const Function& function, const Region& region, const std::string& title) {
    nodes_ += fmt::format("subgraph cluster_{} {{\nlabel={};\n", count_++, quoted_text(title));
    for (std::size_t i = 0; i < region.arguments.size(); ++i)
      source_[region.arguments[i]] = add_node(fmt::format("argument {}", i), "ellipse");
    for (const OpId id : region.ops) {
      const Op& op = function[id];
      const std::size_t node = add_reader(function, op_text(op), op.operands, op.regions.empty() ? "box" : "diamond");
      for (std::size_t i = 0; i < op.regions.size(); ++i) {
        const std::size_t yield = print_region(function, op.regions[i], fmt::format("{} {}", name_of(op.code), i));
        edges_ += fmt::format("n{} -> n{} [style=dashed];\n", yield, node);
      }
      for (const ValueId result : op.results) source_[result] = node;
    }
    const std::size_t yield = add_reader(function, "yield", region.yields, "ellipse");
    nodes_ += "}\n";
    return yield;
  }

  std::unordered_map<ValueId, std::size_t> source_;
  std::size_t count_ = 0;
  std::string nodes_;
  std::string edges_;
};

}  // namespace

std::string to_text(const Module& module, std::vector<const Op*>* lines) {
  std::string text;
  for (const Function& function : module.functions) {
    if (!text.empty()) {
      text += '\n';
      if (lines) lines->push_back(nullptr);
    }
    text += TextPrinter(function, lines).print();
  }
  return text;
}

std::string to_dot(const Module& module) { return DotPrinter().print(module); }

}  // namespace msc::ir
