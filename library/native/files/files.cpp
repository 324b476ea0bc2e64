#include "library/native/files/files.h"

#include "frontend/builtins/builtins.h"
#include "library/native/arrays/family.h"
#include "library/native/files/natives.h"

namespace msc::files {
namespace {

Value replace(const Args& args) {
  py::require_host("a file is written");
  std::vector<Buffer> buffers;
  std::vector<std::string_view> pieces;
  for (const Value& piece : py::collect(args[1])) pieces.push_back(buffers.emplace_back(piece).view());
  if (const int code = builtins::replace_file(builtins::path_of(args[0]), pieces))
    builtins::raise_os_error(code, args[0]);
  return Value::none();
}

}  // namespace

Buffer::Buffer(const Value& value) : owner_(value) {
  auto* array = value.as<tracing::Array>();
  if (!array) {
    if (!value.is(py::Kind::Bytes)) owner_ = py::call_special(value, py::intern("__bytes__"));
    view_ = builtins::data_of(owner_.is_bound() ? owner_ : value);
    return;
  }
  tensor_ = array->read()->peek();
  try {
    view_ = {tensor_.data<char>(), tensor_.bytes()};
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

std::size_t size_argument(const Value& value) {
  const std::int64_t size = py::to_int(value);
  if (size < 0) py::raise("ValueError", "a size or an offset is negative");
  return static_cast<std::size_t>(size);
}

void define_natives(py::Module& module) {
  builtins::define(module, "replace", 2, 2, replace);
  builtins::define(module, "settle", 1, 1, [](const Args& args) {
    const Buffer fetched(args[0]);
    return args[0];
  });
  define_tensor_file(module);
  define_checkpoint(module);
  define_zlib(module);
  define_zip(module);
}

}  // namespace msc::files
