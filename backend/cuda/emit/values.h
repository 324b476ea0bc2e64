// The values of one function, as expressions in the control thread's code.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "backend/cuda/device/abi.h"
#include "backend/cuda/emit/live_ranges.h"
#include "backend/runtime/program.h"
#include "middle/bufferize/conventions.h"
#include "middle/fuse/kernel.h"

namespace msc::cuda {

using Strings = std::vector<std::string>;

// `f32`, `Small<f32, 3>` or `Ref<1>`.
std::string value_type(const ir::Type* type);

// The number that an expression is, if it is only that.
std::optional<std::int64_t> as_number(std::string_view expression);

// An expression for the product of these extents, with the known ones folded.
std::string product(std::span<const std::string> factors);

class Values {
 public:
  // A function that runs once in each call has its frame slots in the fixed memory, and not on the heap.
  Values(const ir::Function& function, runtime::Image& image, bool runs_once);

  const ir::Type* type(ir::ValueId value) const { return function.type_of(value); }
  bufferize::Home home(ir::ValueId value) const { return bufferize::home_of(function, value); }
  bool has_buffer(ir::ValueId value) const { return home(value) == bufferize::Home::RefCounted; }
  bool in_registers(ir::ValueId value) const { return home(value) == bufferize::Home::Registers; }
  bool is_fixed(ir::ValueId value) const { return runs_once && home(value) == bufferize::Home::Frame; }
  std::int64_t offset(ir::ValueId value) const { return bufferize::frame_offset(function, value).value(); }

  bool is_whole_packs(ir::SizeId size) const { return sizes.known(size).value_or(1) % device::kPack == 0; }
  // Whether the map reaches the tensor by aligned runs of kPack elements, each of which one instruction can move.
  bool is_packed(ir::ValueId tensor, const fuse::IndexMap& map) const;

  // Its variable, which this call uses; or, for a literal in registers, the literal.
  std::string name(ir::ValueId value) const;
  std::string buffer(ir::ValueId value);    // The `Buffer*` of a reference-counted value.
  std::string elements(ir::ValueId value);  // A pointer, for a tensor that is not in registers.
  std::string undef_buffer(const ir::Type* type);
  Strings extents(ir::ValueId value) const;
  std::string size(ir::SizeId id) const;
  Strings shape(std::span<const ir::SizeId> ids) const;

  const ir::Function& function;
  const bool runs_once;
  ir::Sizes sizes;
  mutable LiveRanges ranges;

 private:
  runtime::Image& image_;
  std::unordered_map<ir::ValueId, std::size_t> constants_;
  std::unordered_map<const ir::Type*, std::size_t> undefs_;
};

}  // namespace msc::cuda
