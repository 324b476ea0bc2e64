// The kernel form: what a Kernel operation computes, as loops over scalar code. It names no vector width, tile or
// thread, so every back end starts from it.
//
//   for each point of the parallel axes, in any order:        (a row)
//     for each stage, in order:
//       for each point of the reduced axes, in any order:
//         evaluate the stage's nodes; fold its Reduce nodes; write its outputs
//
// So the region of a Kernel that computes `e = exp(x); e / e.sum(1, keepdims=True)` for a 2 x 3 matrix becomes:
//
//   for i0 < 2, reduced i1 < 3
//     n0 = %0[3 i0 + i1]       a Load
//     n1 = exp n0
//     n2 = reduce add n1       folded in stage 0, and read in stage 1
//     n3 = div n1, n2
//     %1[3 i0 + i1] = n3       an Output
//
// Every tensor outside a kernel is dense and row-major. Views exist only as the index maps of a kernel's accesses.
// A kernel whose shape checks hold cannot fail.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "middle/ops/traps.h"

namespace msc::fuse {

// Extents, strides and offsets are expressions, which a back end evaluates just before it launches the kernel.
using ir::kOne, ir::kZero, ir::ShapeCheck, ir::Size, ir::SizeId, ir::SizeIds, ir::Sizes;

// The element `offset + sum(strides[a] * index[a])` over the kernel's axes. A stride may be zero or negative.
struct IndexMap {
  SizeId offset = kZero;
  SizeIds strides;

  auto operator<=>(const IndexMap&) const = default;
};

struct Access {
  ir::ValueId tensor{};  // Defined outside the kernel. It may be a constant or an undef.
  IndexMap map;

  auto operator<=>(const Access&) const = default;
};

using NodeId = std::uint32_t;
using AxisSet = std::uint32_t;  // Bit a stands for axis a.

// One scalar of the kernel's code. Operands come before their users.
struct Node {
  enum class Kind : std::uint8_t {
    Load,    // access
    Index,   // The int64 value of access.map itself.
    Apply,   // An elementwise `code` of the operands. A Cast is to `dtype`. Integer divisors are never zero.
    Reduce,  // operands[0] folded over the reduced axes by `code`: Add, Mul, Max or Min.
  };

  Kind kind;
  ir::DType dtype;  // Never complex. No reduction or product is in a 16-bit float.
  ir::Opcode code{};
  std::vector<NodeId> operands;
  Access access;
  AxisSet varies = 0;  // The axes that its value depends on.
  int stage = 0;       // The first that can read it. A Reduce is folded in the stage before.
};

// A tensor that the kernel makes: one for each result of the operation.
struct Result {
  ir::DType dtype;
  SizeIds shape;
  // Its contents before the outputs write to it: those of `base`, whose storage it may take over if the kernel does
  // not read that too; else the identity of its output's `combine`; else nothing, and every element is written.
  std::optional<ir::ValueId> base;
};

// result[map] = node, or combine(result[map], node), once for each point of `axes`, in the node's stage.
struct Output {
  std::size_t result;
  NodeId node;
  IndexMap map;
  AxisSet axes;                       // All of them, or the parallel ones alone.
  std::optional<ir::Opcode> combine;  // Add, Mul, Max or Min. Only then may several points share an element,
  AxisSet shared = 0;                 // and such points differ along these axes alone.
};

// result[c] = addend + sum over k of a * b, in float32 or float64. The axes are (batch..., m, n, k), in that order.
struct Product {
  Access a;
  Access b;
  std::optional<Access> addend;
  IndexMap c;
};

struct Kernel {
  SizeIds axes;              // Outermost first. Adjacent ones are merged where every map allows. Any may be 0.
  std::size_t parallel = 0;  // How many of them are parallel: all, unless there is a Reduce node.
  std::vector<Node> nodes;
  std::vector<Output> outputs;
  std::optional<Product> product;  // If set, there is one result, and there are no nodes or outputs.
  std::vector<Result> results;
  std::vector<ShapeCheck> shape_checks;  // To be checked in order, before anything is allocated.

  AxisSet all_axes() const { return (AxisSet{1} << axes.size()) - 1; }
  AxisSet parallel_axes() const { return (AxisSet{1} << parallel) - 1; }
  int stage_count() const;
  std::vector<ir::ValueId> inputs() const;  // The tensors that it reads, each once. Bases are not among them.
};

// The form of a Kernel operation that `fuse` made.
Kernel derive_kernel(const ir::Function& function, const ir::Op& op, Sizes& sizes);

}  // namespace msc::fuse
