// What a Convolution operation says: y = x * w, unpadded, for tensors of (batch, channel, extent...) and static shape.
// It makes any one of the three from the other two, which are its first operands, in order.
#pragma once

#include <optional>

#include "middle/ir/ir.h"

namespace msc::ir {

struct ConvolutionForm {
  enum Part : std::uint8_t { X, W, Y };

  // The operation's `ints` are these five, in order.
  Part made;
  std::int64_t groups;
  bool from_halves;  // Both operands were cast from 16-bit floats, which TF32 holds exactly.
  std::vector<std::int64_t> strides, dilations;  // One for each spatial axis.

  std::vector<std::int64_t> shapes[3];  // By part.

  // Nothing if the `ints` do not fit the operation's types, which the verifier rules out.
  static std::optional<ConvolutionForm> of(const Function& function, const Op& op);
  std::vector<std::int64_t> ints() const;
  Values parts(const Op& op) const;  // x, w and y.
};

}  // namespace msc::ir
