// Work that threads share, as a struct: its fields are the arguments, and `run(team)` is the code.
#pragma once

#include <map>

#include "backend/cuda/emit/text.h"
#include "backend/cuda/emit/values.h"

namespace msc::cuda {

class Job {
 public:
  explicit Job(Values& values) : values_(values) {}

  // Each makes something of the control thread's an argument, and gives its name in the body. A tensor is a pointer.
  std::string input(ir::ValueId tensor) { return tensor_argument(tensor, "in", true); }
  std::string output(ir::ValueId tensor, bool has_contents = false) {
    return tensor_argument(tensor, "out", has_contents);
  }
  std::string size(const std::string& expression) {
    return as_number(expression) ? expression : argument("i64", expression);
  }
  std::string argument(std::string_view type, const std::string& expression);

  // An `i64*` to this many words, which last as long as the job.
  std::string scratch(const std::string& words);

  // Defines `a<first>` and those after it, as the position of the flat index among those axes.
  void write_indices(std::string_view flat, std::span<const std::string> axes, std::size_t first = 0);
  // The element that a map gives for those indices, over the axes before `end`.
  std::string position(const fuse::IndexMap& map, std::size_t end);

  void count_at_least(const std::string& least_points);

  // The body may then set `failed`.
  void allow_failure();

  std::string members() const;  // The inside of the struct.
  std::size_t words() const;    // At least its size.

  Text body{2};
  std::string points = "1";  // How much work it is, as an expression of the control thread.
  Strings before;            // The control thread's statements, in which the struct is `job`.
  std::vector<std::pair<ir::ValueId, std::string>> returned;  // Each result in registers, and its field.
  std::string scratch_words;
  bool can_fail = false;

 private:
  void pass(std::string_view type, const std::string& name, const std::string& expression);
  std::string tensor_argument(ir::ValueId tensor, std::string_view prefix, bool has_contents);

  Values& values_;
  Text fields_{1};
  Text locals_{2};
  std::map<std::string, std::string> names_;
};

// Writes a kernel's code into the job. Its results must have their storage, and those with a base its contents.
void describe_kernel(Job& job, Values& values, const ir::Op& op, const fuse::Kernel& kernel);

}  // namespace msc::cuda
