// How to read bufferized IR: where each value lives, and which uses of a value consume it. The pass, its verifier and
// the executors all ask here.
//
// Each counted value is one reference to a buffer. A use either *consumes* it, which passes the reference on or gives
// it up, or only *borrows* it. Yields consume, and so do the operands that `consumes` names. The arms of an `if` must
// all consume the same values from outside. A loop and a kernel only borrow what they capture, and a loop's `test`
// passes out every reference that the iteration still holds.
#pragma once

#include <optional>
#include <span>

#include "middle/ir/ir.h"
#include "middle/ir/target.h"

namespace msc::bufferize {

inline constexpr std::int64_t kRegisterElements = 4;

// Where native code keeps a value.
enum class Home : std::uint8_t {
  Registers,   // As separate scalars: a static, real tensor of 1 to kRegisterElements elements.
  Frame,       // At a fixed offset in one block that each call of the function holds. It is only ever borrowed.
  RefCounted,  // In a reference-counted buffer: every other tensor, and every stack.
};

bool in_registers(const ir::Type* type);
Home home_of(const ir::Function& function, ir::ValueId value);
std::optional<std::int64_t> frame_offset(const ir::Function& function, ir::ValueId value);  // In bytes.
std::int64_t slot_bytes(const ir::Type* type);
std::int64_t frame_bytes(const ir::Function& function);

// Constants and undefs are never counted, since they outlive the run. The reference executor has no registers and no
// frame, so it counts everything else.
bool is_counted(const ir::Function& function, ir::ValueId value, ir::Target target);

// What an executor takes an undef of this tensor type to be: zeros, with 0 for each symbolic extent.
ir::Tensor undef_tensor(const ir::Type* type);

bool consumes(const ir::Op& op, std::size_t operand);

// A kernel or a convolution writes its results into *destinations*: its last operands, one for each result, or none if
// all the results are in registers. An undef stands for a result in registers, and for a new buffer of symbolic shape,
// which the kernel allocates once it has checked that shape.
bool takes_destinations(const ir::Op& op);
std::optional<ir::ValueId> destination_of(const ir::Function& function, ir::ValueId result);

bool is_buffer_op(const ir::Op& op);  // One of those that only this pass makes.

// Whether the function is the entry and nothing calls it, so that a run needs only one frame for it.
bool runs_once(const ir::Module& module, const ir::Function& function);

}  // namespace msc::bufferize
