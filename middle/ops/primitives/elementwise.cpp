#include "middle/ops/primitives/elementwise.h"

#include <algorithm>
#include <array>

#include "middle/tensor/element.h"

namespace msc::ir {
namespace {

constexpr std::size_t kMostOperands = 3;
constexpr std::size_t kChunk = 512;

struct alignas(64) Chunk {
  std::byte bytes[kChunk * size_of(DType::C128)];
};

// Converts and repeats operands a chunk at a time, so that no temporary leaves the cache.
void run_in_chunks(ElementLoop loop, Tensors operands, Tensor& result, bool widen) {
  const auto seen_as = [&](const Tensor& tensor) { return widen ? compute_dtype(tensor.dtype()) : tensor.dtype(); };
  const std::size_t count = result.count();
  std::array<Chunk, kMostOperands + 1> chunks;
  std::array<const void*, kMostOperands> inputs{};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    inputs[i] = &chunks[i];
    if (operands[i].rank() > 0) continue;
    const Tensor element = operands[i].cast(seen_as(operands[i]));
    fill_elements(element.dtype(), &chunks[i], element.data(), std::min(count, kChunk));
  }
  for (std::size_t done = 0; done < count; done += kChunk) {
    const std::size_t length = std::min(kChunk, count - done);
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const Tensor& operand = operands[i];
      if (operand.rank() == 0) continue;
      const std::byte* source = operand.data() + done * size_of(operand.dtype());
      if (seen_as(operand) == operand.dtype()) {
        inputs[i] = source;
      } else {
        convert_elements(seen_as(operand), &chunks[i], operand.dtype(), source, length);
      }
    }
    std::byte* target = result.mutable_data() + done * size_of(result.dtype());
    if (seen_as(result) == result.dtype()) {
      loop(target, inputs.data(), length);
    } else {
      loop(&chunks.back(), inputs.data(), length);
      convert_elements(result.dtype(), target, seen_as(result), &chunks.back(), length);
    }
  }
}

}  // namespace

Extents common_shape(Opcode code, Operands operands) {
  const Operand* first = nullptr;
  Extents shape;
  for (const Operand& operand : operands) {
    if (operand.shape.empty()) continue;
    if (!first) {
      first = &operand;
      shape = operand.shape;
    } else if (!unify(shape, operand.shape)) {
      fail("ValueError", "'{}' needs operands of one shape, but got {} and {}", name_of(code), shape_text(first->shape),
           shape_text(operand.shape));
    }
  }
  return shape;
}

Form elementwise_type(Opcode code, Operands operands, const Attributes& /*attributes*/) {
  require_same_dtype(code, operands.front(), operands.back());
  require_domain(code, operands[0].dtype, primitive(code).domain);
  return {operands[0].dtype, common_shape(code, operands)};
}

Tensor run_elementwise(ElementLoop loop, Tensors operands, const Form& result, bool widen) {
  Tensor output = Tensor::uninitialized(result.dtype, result.shape);
  std::array<const void*, kMostOperands> inputs{};
  bool direct = true;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    inputs[i] = operands[i].data();
    direct &= operands[i].rank() == output.rank();
    direct &= !widen || compute_dtype(operands[i].dtype()) == operands[i].dtype();
  }
  if (direct) {
    loop(output.mutable_data(), inputs.data(), output.count());
  } else {
    run_in_chunks(loop, operands, output, widen);
  }
  return output;
}

}  // namespace msc::ir
