// Moves tensors to and from the words that carry them into and out of compiled code, as abi.h lays them out. What the
// word for a buffer holds is up to the back end.
#pragma once

#include <cstring>

#include "backend/runtime/abi.h"
#include "middle/bufferize/conventions.h"

namespace msc::runtime {

// `buffer()` gives that word, and may move the tensor away.
void write_words(const ir::Tensor& tensor, const ir::Type* type, Word*& words, auto buffer) {
  if (bufferize::in_registers(type)) {
    std::memcpy(words, tensor.data(), tensor.bytes());
    words += word_count(type);
    return;
  }
  Word& first = *words++;
  for (std::size_t axis = 0; axis < type->rank(); ++axis)
    if (type->shape[axis] == ir::kSymbolic) *words++ = tensor.shape()[axis];
  first = static_cast<Word>(buffer());
}

// `tensor(word, shape)` gives a tensor that is in a buffer.
ir::Tensor read_words(const ir::Type* type, const Word*& words, auto tensor) {
  if (bufferize::in_registers(type)) {
    const std::size_t bytes = type->count() * ir::size_of(type->dtype);
    ir::Storage* storage = ir::allocate_storage(bytes);
    std::memcpy(storage->data, words, bytes);
    words += word_count(type);
    return ir::Tensor::adopt(type->dtype, type->shape, storage);
  }
  const Word buffer = *words++;
  ir::Extents shape;
  for (const std::int64_t extent : type->shape) shape.push_back(extent == ir::kSymbolic ? *words++ : extent);
  return tensor(buffer, shape);
}

}  // namespace msc::runtime
