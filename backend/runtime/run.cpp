#include "backend/runtime/run.h"

#include <algorithm>
#include <bit>

#include "backend/runtime/profile.h"
#include "backend/runtime/words.h"
#include "support/interrupt.h"

namespace msc::runtime {
namespace {

constexpr std::int64_t kImmortal = std::int64_t{1} << 62;

}  // namespace

std::size_t word_count(const ir::Type* type) {
  if (bufferize::in_registers(type))
    return (type->count() * ir::size_of(type->dtype) + sizeof(Word) - 1) / sizeof(Word);
  return 1 + (type->kind == ir::Type::Kind::Stack ? 1 : std::ranges::count(type->shape, ir::kSymbolic));
}

Run::Run(const Image& image) : Context{}, image(image) {
  constant_buffers_.push_back({.references = kImmortal});
  for (const ir::Tensor& constant : image.constants)
    constant_buffers_.push_back(
        {.references = kImmortal, .data = constant.storage()->on_host(), .storage = constant.storage()});
  for (Buffer& buffer : constant_buffers_) constant_table_.push_back(&buffer);
  constants = constant_table_.data();
  interrupt = reinterpret_cast<const std::int32_t*>(&interrupt_flag);
  profile_position = runtime::profile_position();

  std::size_t in = 0, out = 0;
  for (const ir::Type* type : image.parameters) in += word_count(type);
  for (const ir::Type* type : image.results) out += word_count(type);
  entry_words.resize(std::max(in, out));
}

Buffer* Run::wrap(ir::Storage* storage) {
  void* const data = storage->on_host();
  Buffer* buffer = free_ ? std::exchange(free_, free_->next) : &buffers_.emplace_back();
  *buffer = {.references = 1, .data = data, .storage = storage};
  ++live_;
  return buffer;
}

void Run::recycle(Buffer* buffer) noexcept {
  if (--buffer->storage->references == 0) buffer->storage->release(buffer->storage);
  buffer->references = 0;
  buffer->next = std::exchange(free_, buffer);
  --live_;
}

// Without recursion: tapes may nest deeply.
void Run::destroy(Buffer* buffer) noexcept {
  buffer->next = nullptr;
  for (Buffer* doomed = buffer; doomed;) {
    Buffer* tape = std::exchange(doomed, doomed->next);
    for (std::int64_t record = 0; tape->record_buffers > 0 && record < tape->records; ++record) {
      Buffer** held = static_cast<Buffer**>(tape->data) + record * tape->record_words;
      for (Buffer* element : std::span(held, tape->record_buffers))
        if (--element->references == 0) element->next = std::exchange(doomed, element);
    }
    recycle(tape);
  }
}

void Run::release_all() noexcept {
  if (live_ == 0) return;
  for (Buffer& buffer : buffers_)
    if (buffer.references > 0) recycle(&buffer);
}

void Run::write(ir::Tensor& tensor, const ir::Type* type, Word*& words) {
  write_words(tensor, type, words, [&] {
    const ir::Tensor taken = std::move(tensor);
    Buffer* buffer = wrap(taken.storage());
    ++taken.storage()->references;
    return std::bit_cast<Word>(buffer);
  });
}

ir::Tensor Run::read(const ir::Type* type, const Word*& words) {
  return read_words(type, words, [&](Word word, ir::Shape shape) {
    auto* buffer = std::bit_cast<Buffer*>(word);
    ir::Storage* storage = buffer->storage;
    ++storage->references;
    release(buffer);
    return ir::Tensor::adopt(type->dtype, shape, storage);
  });
}

void Run::keep_exception(std::int64_t site) noexcept {
  try {
    throw;
  } catch (ir::OpError& error) {
    if (!error.location) error.location = image.sites[site].location;
    failure = std::current_exception();
  } catch (...) {
    failure = std::current_exception();
  }
}

}  // namespace msc::runtime
