// MindSpore's .ckpt, which is one protobuf message:
//
//   Checkpoint  { repeated Value value = 1 }
//   Value       { string tag = 1; TensorProto tensor = 2; MapTensorProto maptensor = 3 }
//   TensorProto { repeated int64 dims = 1; string tensor_type = 2; bytes tensor_content = 3 }
#include <sys/mman.h>

#include <cerrno>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "library/native/files/input_file.h"

namespace msc::files {
namespace {

using protozero::pbf_wire_type;
using protozero::tag_and_type;

enum Field : std::uint8_t {
  kValue = 1,
  // MindSpore would read a tensor of shape (0,) as the scalar 0, and stores none itself. It skips this field.
  kEmptyVector = 15,
  kTag = 1,
  kTensor = 2,
  kMapTensor = 3,
  kDims = 1,
  kType = 2,
  kContent = 3
};

constexpr std::uint32_t sized(Field field) {
  return tag_and_type(static_cast<std::uint32_t>(field), pbf_wire_type::length_delimited);
}

struct Entry {
  std::string_view name;
  std::string_view type;
  std::vector<Value> dims;
  const char* content = nullptr;
  std::size_t size = 0;
};

std::string_view text_field(protozero::pbf_reader& message) {
  const protozero::data_view view = message.get_view();
  return {view.data(), view.size()};
}

void read_tensor(protozero::pbf_reader tensor, Entry& entry) {
  while (tensor.next()) {
    switch (tensor.tag_and_type()) {
      case tag_and_type(static_cast<std::uint32_t>(kDims), pbf_wire_type::varint):
        entry.dims.push_back(Value::integer(tensor.get_int64()));
        break;
      case sized(kDims):
        for (const std::int64_t extent : tensor.get_packed_int64()) entry.dims.push_back(Value::integer(extent));
        break;
      case sized(kType): entry.type = text_field(tensor); break;
      case sized(kContent): {
        const std::string_view content = text_field(tensor);
        entry.content = content.data();
        entry.size = content.size();
        break;
      }
      default: tensor.skip();
    }
  }
}

Entry read_value(protozero::pbf_reader value) {
  Entry entry;
  while (value.next()) {
    switch (value.tag_and_type()) {
      case sized(kTag): entry.name = text_field(value); break;
      case sized(kTensor): read_tensor(value.get_message(), entry); break;
      case sized(kMapTensor): py::raise("ValueError", "it holds a MapParameter, which msc does not implement");
      default: value.skip();
    }
  }
  if (!entry.content) py::raise("ValueError", "it is damaged: an entry has no data");
  return entry;
}

Value entries_in(const char* start, std::size_t size) {
  std::vector<Value> entries;
  try {
    for (protozero::pbf_reader checkpoint(start, size); checkpoint.next();) {
      if (checkpoint.tag_and_type() != sized(kValue) && checkpoint.tag_and_type() != sized(kEmptyVector))
        py::raise("ValueError", "it is not a checkpoint, or is damaged");
      Entry entry = read_value(checkpoint.get_message());
      entries.push_back(py::make_tuple({builtins::make_system_text(entry.name), builtins::make_system_text(entry.type),
                                        py::make_tuple(std::move(entry.dims)), Value::integer(entry.content - start),
                                        builtins::count_value(entry.size)}));
    }
  } catch (const protozero::end_of_buffer_exception&) {
    py::raise("ValueError", "it is truncated, or is not a checkpoint");
  } catch (const protozero::exception&) {
    py::raise("ValueError", "it is not a checkpoint, or is damaged");
  }
  return py::make_list(std::move(entries));
}

// The file is mapped, so that only the pages between the tensors are read.
Value checkpoint_entries(const Args& args) {
  const InputFile& file = *file_argument(args[0]);
  const std::size_t size = size_argument(args[1]);
  file.check_range(0, size);
  if (size == 0) return py::make_list({});
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor(), 0);
  if (start == MAP_FAILED) builtins::raise_os_error(errno);
  const auto unmap = [size](void* address) { munmap(address, size); };
  const std::unique_ptr<void, decltype(unmap)> mapping(start, unmap);
  return entries_in(static_cast<const char*>(start), size);
}

// The start of a field whose last `pending` bytes follow later.
std::string open_field(Field field, const std::string& start, std::size_t pending) {
  std::string bytes;
  protozero::add_varint_to_buffer(&bytes, sized(field));
  protozero::add_varint_to_buffer(&bytes, start.size() + pending);
  return bytes + start;
}

Value checkpoint_prefix(const Args& args) {
  const std::size_t size = size_argument(args[3]);
  std::string tensor;
  const std::vector<Value> dims = py::collect(args[2]);
  for (const Value& extent : dims) protozero::pbf_writer(tensor).add_int64(kDims, py::to_int(extent));
  protozero::pbf_writer(tensor).add_string(kType, py::text_of(args[1]));
  std::string value;
  protozero::pbf_writer(value).add_string(kTag, py::text_of(args[0]));
  value += open_field(kTensor, tensor + open_field(kContent, "", size), size);
  const bool is_empty_vector = size == 0 && dims.size() == 1 && py::text_of(args[1]) != "str";
  return builtins::make_bytes(open_field(is_empty_vector ? kEmptyVector : kValue, value, size));
}

}  // namespace

void define_ckpt(py::Module& module) {
  builtins::define(module, "checkpoint_entries", 2, 2, checkpoint_entries);
  builtins::define(module, "checkpoint_prefix", 4, 4, checkpoint_prefix);
}

}  // namespace msc::files
