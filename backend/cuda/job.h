// Work that threads share, as a struct: its fields are the arguments, and `run(team)` is the code.
#pragma once

#include <map>

#include "backend/cuda/text.h"
#include "backend/cuda/values.h"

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

  // The body may then set `failed`.
  void allow_failure();

  std::string members() const;  // The inside of the struct.
  std::size_t words() const;    // At least its size.

  Text body{2};
  std::string points = "1";  // How much work it is, in the control thread's terms.
  Strings before;            // The control thread's statements, in which the struct is `job`.
  Strings after;
  bool can_fail = false;

 private:
  std::string tensor_argument(ir::ValueId tensor, std::string_view prefix, bool has_contents);

  Values& values_;
  Text fields_{1};
  Text locals_{2};
  std::map<std::string, std::string> names_;
};

// The results have their storage, and those with a base have its contents.
void describe_kernel(Job& job, Values& values, const ir::Op& op, const fuse::Kernel& kernel);

}  // namespace msc::cuda
