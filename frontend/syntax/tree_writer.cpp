#include "frontend/syntax/tree_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "frontend/syntax/limits.h"
#include "frontend/syntax/parse.h"
#include "frontend/text/unicode.h"
#include "frontend/text/utf8.h"

namespace msc::syntax {

void TreeWriter::fail(Span span, std::string message) const { throw SyntaxError{&source_, span, std::move(message)}; }

// While the tree is written, `reserved` holds the depth of an expression.
Node TreeWriter::make(Kind kind, Span span, std::span<const Node> children) {
  Node node{.kind = kind, .span = span};
  if (kind >= Kind::Name) {
    for (const Node& child : children) node.reserved = std::max(node.reserved, child.reserved);
    if (++node.reserved > kMaxTreeDepth)
      fail(span, fmt::format("expression is nested too deeply: the limit is {}", kMaxTreeDepth));
  }
  node.children_offset = static_cast<std::int32_t>(nodes_.size());
  node.child_count = static_cast<std::uint32_t>(children.size());
  nodes_.insert(nodes_.end(), children.begin(), children.end());
  return node;
}

Node TreeWriter::with_text(Node node, std::string_view text) {
  node.text_offset = static_cast<std::int32_t>(texts_.size());
  node.text_size = static_cast<std::uint32_t>(text.size());
  texts_ += text;
  return node;
}

Node TreeWriter::with_name(Node node, std::string_view name) {
  return msc::text::is_ascii(name) ? with_text(node, name) : with_text(node, text::normalize_name(name));
}

std::string_view TreeWriter::finish(Node root) const {
  const std::size_t texts_at = nodes_.size() * sizeof(Node);
  const std::size_t size = texts_at + texts_.size() + source_.text.size();
  if (size > std::numeric_limits<std::int32_t>::max()) fail({}, "the file's syntax tree is too large");

  auto* placed = new Node[size / sizeof(Node) + 1];
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    Node node = index == 0 ? root : nodes_[index];
    const std::size_t at = index * sizeof(Node);
    node.reserved = 0;
    node.children_offset = static_cast<std::int32_t>(node.children_offset * sizeof(Node) - at);
    node.text_offset = static_cast<std::int32_t>(texts_at + node.text_offset - at);
    placed[index] = node;
  }
  char* image = reinterpret_cast<char*>(placed);
  std::copy(source_.text.begin(), source_.text.end(), std::copy(texts_.begin(), texts_.end(), image + texts_at));
  return {image, size};
}

}  // namespace msc::syntax
