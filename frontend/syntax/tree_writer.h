// Assembles a flat tree from the leaves up. A node is a value until it is given to its parent, which stores it.
// Until `finish`, its offsets are indices into the writer, so only `kind`, `op` and `span` may be read directly.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "frontend/syntax/ast.h"

namespace msc::syntax {

using Nodes = std::vector<Node>;

class TreeWriter {
 public:
  explicit TreeWriter(const Source& source) : source_(source) {}

  const Source& source() const { return source_; }
  std::string_view text(Span span) const { return source_.text.substr(span.begin, span.end - span.begin); }
  [[noreturn]] void fail(Span span, std::string message) const;

  Node make(Kind kind, Span span, std::span<const Node> children = {});
  Node make(Kind kind, Span span, std::initializer_list<Node> children) {
    return make(kind, span, std::span(children.begin(), children.size()));
  }
  Node with_text(Node node, std::string_view text);
  Node with_name(Node node, std::string_view name);  // Normalizes it.
  Node leaf(Kind kind, Span span, std::string_view text) { return with_text(make(kind, span), text); }

  template <class Op>
  static Node with_op(Node node, Op op) {
    node.op = static_cast<std::uint8_t>(op);
    return node;
  }

  // The block that Tree::image describes. It is never freed.
  std::string_view finish(Node root) const;

 private:
  const Source& source_;
  Nodes nodes_{1};  // The root's place comes first.
  std::string texts_;
};

inline constexpr Node kAbsent{};

}  // namespace msc::syntax
