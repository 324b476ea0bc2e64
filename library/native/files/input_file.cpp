// Tensors are read straight into their storage. Those of a large file wait until they are used, so that the weights
// which they replace are freed first, and the rest are never read.
#include "library/native/files/input_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "library/native/arrays/family.h"
#include "library/native/arrays/promotion.h"
#include "library/native/files/files.h"
#include "library/native/files/table_reader.h"
#include "middle/tensor/postponed.h"

namespace msc::files {
namespace {

constexpr std::size_t kLargeFile = std::size_t{128} << 20;
constexpr std::size_t kLargeTensor = std::size_t{256} << 10;

struct Stretch {
  std::size_t offset;
  std::size_t count;
};

struct Source {
  std::shared_ptr<InputFile> file;
  std::vector<Stretch> stretches;

  void read_into(void* out) const {
    for (const Stretch& stretch : stretches) {
      file->read(stretch.offset, stretch.count, out);
      out = static_cast<char*>(out) + stretch.count;
    }
  }
};

ir::Tensor tensor_from(Source source, ir::DType dtype, ir::Shape shape, std::size_t bytes, bool may_wait) {
  if (may_wait && dtype != ir::DType::Bool && source.file->size() >= kLargeFile && bytes >= kLargeTensor) {
    return ir::postponed(dtype, shape, [source = std::move(source)](std::byte* out) { source.read_into(out); });
  }
  // A bool in a file may be any byte.
  ir::Tensor tensor = ir::Tensor::uninitialized(dtype == ir::DType::Bool ? ir::DType::U8 : dtype, shape);
  source.read_into(tensor.mutable_data());
  return dtype == ir::DType::Bool ? tensor.cast(dtype) : tensor;
}

class File : public py::Object {
 public:
  static bool has_kind(py::Kind kind) { return kind == py::Kind::Other; }
  File(py::Class* cls, const Value& path) : Object(py::Kind::Other, cls), input(std::make_shared<InputFile>(path)) {}
  bool is_mutable() const override { return false; }

  const std::shared_ptr<InputFile> input;
};

Value read_bytes(File& self, const Args& args) {
  const std::size_t offset = size_argument(args[0]);
  const std::size_t count = size_argument(args[1]);
  self.input->check_range(offset, count);
  std::string data(count, '\0');
  try {
    self.input->read(offset, count, data.data());
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
  return builtins::make_bytes(std::move(data));
}

Value read_array(File& self, const Args& args) {
  py::Class* cls = arrays::class_argument(args[0]);
  const ir::DType dtype = arrays::dtype_from(args[1]);
  std::vector<std::int64_t> shape;
  for (const Value& extent : py::collect(args[2])) shape.push_back(static_cast<std::int64_t>(size_argument(extent)));
  if (shape.size() > ir::kMaxRank)
    py::raise("ValueError", "a tensor has {} axes, and msc allows {}", shape.size(), ir::kMaxRank);

  Source source{self.input};
  std::size_t bytes = 0;
  for (const Value& pair : py::collect(args[3])) {
    const Stretch stretch{size_argument(py::get_item(pair, Value::integer(0))),
                          size_argument(py::get_item(pair, Value::integer(1)))};
    self.input->check_range(stretch.offset, stretch.count);
    source.stretches.push_back(stretch);
    bytes += stretch.count;
  }
  if (bytes % size_of(dtype) != 0 || bytes / size_of(dtype) != static_cast<std::size_t>(ir::count_of(shape))) {
    py::raise("ValueError", "{} bytes do not fill {} of shape {}", bytes, ir::name_of(dtype), py::repr(args[2]));
  }
  try {
    const bool may_wait = arrays::family_of(cls) == arrays::Family::Tensor;
    return py::make<tracing::Array>(cls,
                                    tracing::data_of(tensor_from(std::move(source), dtype, shape, bytes, may_wait)));
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

}  // namespace

InputFile::InputFile(const Value& path)
    : path_(builtins::path_of(path)), descriptor_(open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) builtins::raise_os_error(errno, builtins::make_system_text(path_));
  fstat(descriptor_, &status_);
  if (S_ISREG(status_.st_mode)) return;
  close(descriptor_);
  builtins::raise_os_error(S_ISDIR(status_.st_mode) ? EISDIR : ESPIPE, builtins::make_system_text(path_));
}

InputFile::~InputFile() { close(descriptor_); }

void InputFile::check_range(std::size_t offset, std::size_t count) const {
  if (offset > size() || count > size() - offset) {
    py::raise("ValueError", "it is truncated: it has {} bytes, and its contents need {}", size(), offset + count);
  }
}

void InputFile::read(std::size_t offset, std::size_t count, void* out) const {
  std::size_t done = 0;
  while (done < count) {
    const ssize_t got =
        pread(descriptor_, static_cast<char*>(out) + done, count - done, static_cast<off_t>(offset + done));
    if (got < 0 && errno != EINTR)
      throw ir::OpError{"OSError", fmt::format("cannot read '{}': {}", path_, std::strerror(errno))};
    if (got == 0) break;
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  struct stat now{};
  fstat(descriptor_, &now);
  if (done < count || now.st_mtim.tv_sec != status_.st_mtim.tv_sec || now.st_mtim.tv_nsec != status_.st_mtim.tv_nsec) {
    throw ir::OpError{"OSError", fmt::format("'{}' was overwritten before its tensors were read", path_)};
  }
}

const std::shared_ptr<InputFile>& file_argument(const Value& value) {
  const auto* file = value.is_object() ? dynamic_cast<const File*>(value.object()) : nullptr;
  if (!file) py::raise("TypeError", "expected a File, not {}", py::type_name(value));
  return file->input;
}

std::size_t size_argument(const Value& value) {
  const std::int64_t size = py::to_int(value);
  if (size < 0) py::raise("ValueError", "a size or an offset is negative");
  return static_cast<std::size_t>(size);
}

void define_natives(py::Module& module) {
  py::Class* cls = py::Class::create(py::intern("File"));
  cls->static_method("__new__", [cls](const Args& args) -> Value {
    args.rest().expect("File", 1, 1);
    py::require_host("a file is read");
    return py::make<File>(cls, args[1]);
  });
  cls->getter("size", [](const Value& self) { return builtins::count_value(self.as<File>()->input->size()); });
  const builtins::Methods<File> methods(cls);
  methods.add("read", 2, 2, read_bytes);
  methods.add("array", 4, 4, read_array);
  module.set("File", cls);
  define_ckpt(module);
  define_table_reader(module);
}

}  // namespace msc::files
