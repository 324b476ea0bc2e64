#include "backend/export/model.h"

#include <cstring>
#include <unordered_map>

namespace msc::exported {
namespace {

constexpr std::size_t kAlignment = 64;

std::size_t aligned(std::size_t offset) { return (offset + kAlignment - 1) / kAlignment * kAlignment; }

// One description of the layout, which an Encoder reads from and a Decoder writes to.
template <class Coder>
struct Fields {
  template <class... Parts>
  void all(Parts&... parts) {
    (one(parts), ...);
  }

  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  void one(T& number) {
    self().raw(&number, sizeof number);
  }

  template <class Sequence>
    requires requires(Sequence sequence) { sequence.resize(0); }
  void one(Sequence& sequence) {
    std::size_t size = sequence.size();
    one(size);
    sequence.resize(size);
    for (auto& element : sequence) one(element);
  }

  void one(const ir::Type*& type) {
    ir::Type parts = type ? *type : ir::Type{};
    all(parts.kind, parts.dtype, parts.shape);
    if (!parts.is_tensor()) one(parts.element);
    type = parts.is_tensor() ? ir::Type::tensor(parts.dtype, parts.shape) : ir::Type::stack(parts.element);
  }

  void one(const ir::Location*& location) {
    bool is_known = location != nullptr;
    one(is_known);
    if (!is_known) return;
    ir::Location parts = location ? *location : ir::Location{};
    all(parts.file, parts.line, parts.column);
    location = ir::Location::intern(parts);
  }

  void one(ir::Tensor& tensor) {
    const ir::Type* type = tensor ? tensor.type() : nullptr;
    one(type);
    self().elements(tensor, *type);
  }

  void one(runtime::Site& site) {
    ir::Attributes& attributes = site.attributes;
    all(site.code, attributes.ints, attributes.dtype, attributes.name, attributes.text, site.location, site.operands,
        site.results);
  }
  void one(runtime::Image& image) {
    all(image.parameters, image.results, image.constants, image.sites, image.recursive);
  }
  void one(Model& model) { all(model.isa, model.images, model.written, model.state); }

  Coder& self() { return static_cast<Coder&>(*this); }
};

struct Encoder : Fields<Encoder> {
  void raw(const void* source, std::size_t size) { bytes.append(static_cast<const char*>(source), size); }

  // Writes the offset of the tensor's elements and that of what follows, and then the elements, unless equal ones were
  // written before.
  void elements(const ir::Tensor& tensor, const ir::Type&) {
    const std::size_t here = bytes.size() + 2 * sizeof(std::size_t);
    const auto [entry, is_new] = offsets.emplace(std::string_view(tensor.data<char>(), tensor.bytes()), aligned(here));
    std::size_t next = is_new ? aligned(entry->second + tensor.bytes()) : here;
    all(entry->second, next);
    if (!is_new) return;
    bytes.resize(entry->second);
    raw(tensor.data(), tensor.bytes());
    bytes.resize(next);
  }

  std::string bytes;
  std::unordered_map<std::string_view, std::size_t> offsets;
};

struct Decoder : Fields<Decoder> {
  void raw(void* target, std::size_t size) {
    std::memcpy(target, bytes + position, size);
    position += size;
  }

  // A second reference that is never dropped keeps the storage from being written or freed.
  void elements(ir::Tensor& tensor, const ir::Type& type) {
    std::size_t offset = 0, next = 0;
    all(offset, next);
    position = next;
    const auto size = static_cast<std::int64_t>(type.count() * size_of(type.dtype));
    tensor = ir::Tensor::adopt(type.dtype, type.shape,
                               new ir::Storage{2, size, const_cast<std::byte*>(bytes + offset), nullptr});
  }

  const std::byte* bytes;
  std::size_t position = 0;
};

}  // namespace

std::string encode(Model model) {
  Encoder encoder;
  encoder.one(model);
  return std::move(encoder.bytes);
}

Model decode(const std::byte* bytes) {
  Model model{};
  Decoder{.bytes = bytes}.one(model);
  return model;
}

}  // namespace msc::exported
