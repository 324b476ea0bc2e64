#include "frontend/syntax/parse.h"

#include <fmt/core.h>

#include "frontend/syntax/check.h"
#include "frontend/syntax/limits.h"
#include "frontend/syntax/statements.h"
#include "frontend/text/utf8.h"

namespace msc::syntax {
namespace {

// Drops the byte order mark, and ends every line with "\n".
void normalize(std::string& text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] != '\r')
      text[kept++] = text[at];
    else if (text[at + 1] != '\n')
      text[kept++] = '\n';
  }
  text.resize(kept);
}

void check_encoding(const Source& source) {
  const std::size_t end = text::find_invalid_utf8(source.text).value_or(source.text.size());
  const auto at = static_cast<std::uint32_t>(std::min(end, source.text.find('\0')));
  if (at == source.text.size()) return;
  const auto byte = static_cast<unsigned char>(source.text[at]);
  throw SyntaxError{&source,
                    {at, at + 1},
                    byte == 0 ? "null byte in the source: the file is not UTF-8 text"
                              : fmt::format("the file is not UTF-8: cannot decode byte 0x{:02x}", byte)};
}

}  // namespace

const Tree& parse(std::string path, std::string bytes) {
  Tree& tree = *new Tree{{std::move(path)}};
  Source& source = tree.source;
  remember_source(source);
  if (bytes.size() > kMaxSourceBytes)
    throw SyntaxError{&source, {}, fmt::format("the file is too large: the limit is {} MiB", kMaxSourceBytes >> 20)};
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    throw SyntaxError{&source, {}, "the file is UTF-16; save it as UTF-8"};

  // A SyntaxError refers to this text, so it is freed only once the tree has its own copy.
  auto* text = new std::string(std::move(bytes));
  normalize(*text);
  source.text = *text;
  check_encoding(source);
  TreeWriter writer(source);
  tree.image = writer.finish(read_file(writer));
  tree.root = reinterpret_cast<const Node*>(tree.image.data());
  source.text = tree.image.substr(tree.image.size() - text->size());
  delete text;

  check(tree);
  return tree;
}

}  // namespace msc::syntax
