// Indented lines of CUDA C++.
#pragma once

#include <fmt/core.h>

#include <span>
#include <string>

namespace msc::cuda {

using fmt::format;

class Text {
 public:
  explicit Text(int depth = 0) : depth_(depth) {}

  // A line that ends in `{` indents what follows, and one that begins with `}` ends that.
  void line(std::string_view line) {
    depth_ -= line.starts_with('}');
    text_.append(2 * depth_, ' ').append(line) += '\n';
    depth_ += line.ends_with('{');
  }

  const std::string& str() const { return text_; }

 private:
  std::string text_;
  int depth_;
};

inline std::string join(std::span<const std::string> parts, std::string_view separator = ", ") {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

}  // namespace msc::cuda
