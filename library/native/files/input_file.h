// A regular file that is open for reading, and that notices when it is changed in place.
#pragma once

#include <sys/stat.h>

#include <memory>

#include "frontend/builtins/buffer.h"

namespace msc::files {

using py::Args;
using py::Value;

class InputFile {
 public:
  explicit InputFile(const Value& path);  // Raises OSError.
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  int descriptor() const { return descriptor_; }
  std::size_t size() const { return static_cast<std::size_t>(status_.st_size); }

  // Raises ValueError unless the file has these bytes.
  void check_range(std::size_t offset, std::size_t count) const;
  // Throws OpError, since it may run when a tensor is first used.
  void read(std::size_t offset, std::size_t count, void* out) const;

 private:
  std::string path_;
  int descriptor_;
  struct stat status_{};
};

// What a `_files.File` holds.
const std::shared_ptr<InputFile>& file_argument(const Value& value);

// Raises ValueError if it is negative.
std::size_t size_argument(const Value& value);

void define_ckpt(py::Module& module);

}  // namespace msc::files
