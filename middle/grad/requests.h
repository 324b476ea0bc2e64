// Transformations in outlined form: the region has become a function that the operation names, and what the region
// captured has become operands. Each pass here can then take one closed function and make another.
#pragma once

#include <optional>

#include "middle/ops/builder.h"

namespace msc::grad {

// How many times to differentiate along each direction, a byte for each. The sum of two is their composition.
using Order = std::uint64_t;
inline constexpr std::size_t kMaxDirections = sizeof(Order);
inline constexpr std::size_t kMaxOrder = 255;
constexpr Order once_along(std::size_t direction) { return Order{1} << (8 * direction); }
constexpr std::size_t times_along(Order order, std::size_t direction) { return (order >> (8 * direction)) & kMaxOrder; }
constexpr std::size_t total_of(Order order) { return order == 0 ? 0 : times_along(order, 0) + total_of(order >> 8); }

// An outlined Jvp: mixed directional derivatives, of any order, of what its function yields.
struct Derivatives {
  using Direction = std::vector<std::optional<ir::ValueId>>;  // A seed for each input that moves.
  struct Result {
    std::size_t output;
    Order order;

    bool operator==(const Result&) const = default;
  };

  ir::Values inputs;
  std::vector<Direction> directions;
  std::vector<Result> results;

  static Derivatives of(const ir::Op& op);
  ir::Values operands() const;
  ir::Attributes attributes(const ir::Function& callee) const;
  ir::Values append(ir::Builder& builder, const ir::Function& callee) const;
};

// An outlined Grad. Its function yields outputs, their seeds and aux; its results are aux, then the gradients.
struct Gradient {
  std::size_t outputs;
  std::vector<std::size_t> inputs;  // The operands to differentiate by.

  static Gradient of(const ir::Op& op);
  ir::Attributes attributes(const ir::Function& callee) const;
};

// An outlined Map has the operands (lanes, mapped..., shared...), and ints={count of mapped}.

inline constexpr auto is_transformation = [](const ir::Op& op) {
  return op.code == ir::Opcode::Grad || op.code == ir::Opcode::Jvp || op.code == ir::Opcode::Map;
};

// Outlines those of the function's transformations that still have a region.
void outline_transformations(ir::Module& module, ir::Function& function);

// Drops the results that nothing uses from the function's outlined transformations, and gives each a function of its
// own that computes no more than is still asked for. One that is asked for no derivative becomes a call.
void prune_transformations(ir::Module& module, ir::Function& function);

}  // namespace msc::grad
