// Decides where each value of fused IR lives, and when its storage is free again. The IR stays as it is: a plan
// is a table beside it, which a back end follows as it emits each operation.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "middle/fuse/kernel.h"
#include "middle/ir/ir.h"

namespace msc::plan {

inline constexpr std::int64_t kRegisterElements = 4;
inline constexpr std::int64_t kFrameAlignment = 64;
// A frame is held for a whole call, so what is larger is allocated only if and while it is needed.
inline constexpr std::int64_t kLargestFrameValue = std::int64_t{64} << 20;

// A HostCall with a name is a routine that a back end has put in. It keeps no operand, so those may be in the frame.
inline bool is_routine(const ir::Op& op) { return op.code == ir::Opcode::HostCall && !op.attributes.name.empty(); }

// Whether tensors of a type are passed around as separate scalars: static, real, and of 1 to kRegisterElements.
bool in_registers(const ir::Type* type);

enum class Home : std::uint8_t {
  Registers,
  Frame,       // At a fixed offset in one block that each call of the function holds. It never outlives its region.
  RefCounted,  // In a reference-counted buffer: what is symbolic, escapes or is updated, and every stack.
};

// A counted value owns one reference, which its last use releases or passes on; constants and undefs own none.
// Functions and loops own their arguments. An If's arms take over what dies at the If; a Loop only borrows what
// it captures. What a region still owns at its end, it yields.
struct FunctionPlan {
  explicit FunctionPlan(const ir::Function& function) : sizes(function) {}

  Home home(ir::ValueId value) const { return homes[static_cast<std::size_t>(value)]; }
  const ir::Values& dying(ir::OpId op) const { return deaths[static_cast<std::size_t>(op)]; }

  fuse::Sizes sizes;
  std::unordered_map<ir::OpId, fuse::Kernel> kernels;

  std::vector<Home> homes;                                // By value.
  std::unordered_map<ir::ValueId, std::int64_t> offsets;  // Of Frame values, in bytes. A Reshape has its operand's.
  std::int64_t frame_bytes = 0;

  // By operation: the counted values that it uses last, and its counted results that nothing uses.
  std::vector<ir::Values> deaths;
  // The counted values that a region owns on entry and never uses.
  std::unordered_map<const ir::Region*, ir::Values> unused;
  // For a kernel's counted result: a dying input that it may overwrite, if nothing else refers to that.
  std::unordered_map<ir::ValueId, ir::ValueId> overwrites;
};

// The plan refers to the function, which must outlive it unchanged.
FunctionPlan plan_function(const ir::Function& function, std::int64_t largest_frame_value = kLargestFrameValue);

// The plans of a module as JSON, or as text, for `dump-ir --stage=plan`.
std::string to_json(const ir::Module& module);
std::string to_text(const ir::Module& module);

}  // namespace msc::plan
