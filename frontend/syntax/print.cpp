#include "frontend/syntax/print.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "frontend/syntax/symbols.h"
#include "frontend/text/unicode.h"

namespace msc::syntax {
namespace {

constexpr int kJsonVersion = 1;
constexpr int kMaxIndent = 200;  // An `elif` chain nests without bound, and its text must stay linear.

constexpr std::string_view kKindNames[] = {
    "Absent",    "Block",      "Unsupported", "Pass",       "Break",     "Continue", "Expression",  "Assign",
    "AugAssign", "AnnAssign",  "Delete",      "Return",     "Raise",     "Assert",   "Global",      "Nonlocal",
    "Import",    "ImportFrom", "Alias",       "If",         "While",     "For",      "Try",         "Handler",
    "With",      "Function",   "Class",       "Parameters", "Parameter", "Name",     "None",        "True",
    "False",     "Ellipsis",   "Integer",     "Float",      "Imaginary", "String",   "Bytes",       "FString",
    "Formatted", "Tuple",      "List",        "Set",        "Dict",      "Pair",     "Starred",     "DoubleStarred",
    "ListComp",  "SetComp",    "DictComp",    "Generator",  "Clause",    "Lambda",   "Conditional", "Walrus",
    "And",       "Or",         "Not",         "Unary",      "Binary",    "Compare",  "Comparison",  "Call",
    "Arguments", "Keyword",    "Attribute",   "Subscript",  "Slice",     "Yield",    "YieldFrom"};
static_assert(std::size(kKindNames) == static_cast<std::size_t>(Kind::YieldFrom) + 1);

std::string_view kind_name(const Node& node) { return kKindNames[static_cast<int>(node.kind)]; }

std::string_view op_name(const Node& node) {
  constexpr std::string_view kParameterKinds[] = {"positional-only", "", "*", "keyword-only", "**"};
  switch (node.kind) {
    case Kind::Unary: return kUnarySymbols[node.op];
    case Kind::Binary:
    case Kind::AugAssign: return kBinarySymbols[node.op];
    case Kind::Comparison: return kCompareSymbols[node.op];
    case Kind::Parameter: return kParameterKinds[node.op];
    case Kind::Formatted: return node.op == 'r' ? "!r" : node.op == 's' ? "!s" : node.op == 'a' ? "!a" : "";
    default: return "";
  }
}

bool has_text(const Node& node) { return node.text_size > 0 || node.kind == Kind::String || node.kind == Kind::Bytes; }

// As a JSON string. A byte that is not part of a character stands for the code point of its value.
std::string quote(std::string_view text, bool is_bytes = false) {
  std::string quoted = "\"";
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const unsigned size = is_bytes && byte >= 0x80 ? 0 : text::first_character(text).size;
    if (byte == '"' || byte == '\\') quoted += '\\';
    if (byte == '\n')
      quoted += "\\n";
    else if (byte < ' ' || size == 0)
      quoted += fmt::format("\\u{:04x}", byte);
    else
      quoted += text.substr(0, size);
    text.remove_prefix(std::max(size, 1U));
  }
  return quoted + '"';
}

std::string label(const Node& node) {
  std::string text(kind_name(node));
  if (!op_name(node).empty()) text.append(" ").append(op_name(node));
  if (node.kind == Kind::String || node.kind == Kind::Bytes)
    return text + ' ' + quote(node.text(), node.kind == Kind::Bytes);
  return has_text(node) ? text.append(" ").append(node.text()) : text;
}

void write_sexpr(std::string& out, const Node& node, int depth) {
  if (!node.present()) {
    out += '_';
    return;
  }
  out += '(' + label(node);
  const bool breaks_lines = node.kind == Kind::Block;
  for (const Node& child : node.children()) {
    out += breaks_lines ? '\n' + std::string(std::min(2 * depth + 2, kMaxIndent), ' ') : " ";
    write_sexpr(out, child, depth + breaks_lines);
  }
  out += ')';
}

void write_json(std::string& out, const Source& source, const Node& node) {
  if (!node.present()) {
    out += "null";
    return;
  }
  const Position position = source.position(node.span.begin);
  out += fmt::format(R"({{"kind": "{}", "line": {}, "column": {})", kind_name(node), position.line, position.column);
  if (!op_name(node).empty()) out += R"(, "op": )" + quote(op_name(node));
  if (has_text(node)) out += R"(, "text": )" + quote(node.text(), node.kind == Kind::Bytes);
  if (node.child_count > 0) {
    out += R"(, "children": [)";
    for (const Node& child : node.children()) {
      const bool is_first = &child == node.children().data();
      if (!is_first) out += ',';
      if (node.kind == Kind::Block || !is_first) out += node.kind == Kind::Block ? '\n' : ' ';
      write_json(out, source, child);
    }
    out += ']';
  }
  out += '}';
}

void write_dot(std::string& out, const Node& node, const Node* root) {
  out += fmt::format("  n{} [label={}];\n", &node - root, quote(label(node)));
  for (const Node& child : node.children()) {
    if (!child.present()) continue;
    out += fmt::format("  n{} -> n{};\n", &node - root, &child - root);
    write_dot(out, child, root);
  }
}

}  // namespace

std::string to_text(const Tree& tree) {
  std::string out;
  write_sexpr(out, *tree.root, 0);
  return out + '\n';
}

std::string to_json(const Tree& tree) {
  std::string out =
      fmt::format(R"({{"version": {}, "stage": "parse", "file": {}, "tree": )", kJsonVersion, quote(tree.source.path));
  write_json(out, tree.source, *tree.root);
  return out + "}\n";
}

std::string to_dot(const Tree& tree) {
  std::string out = "digraph syntax {\n  ordering=out;\n  node [shape=box];\n";
  write_dot(out, *tree.root, tree.root);
  return out + "}\n";
}

}  // namespace msc::syntax
