#include "backend/cuda/emit/bounce_buffers.h"

#include <algorithm>

#include "backend/cuda/emit/scalar_code.h"

namespace msc::cuda {
namespace {

constexpr std::int64_t kAlignment = 256;  // The most that a library can make use of.

// Joins neighbouring axes that one stride steps through, so that the copy needs fewer divisions.
void merge_axes(ir::Sizes& sizes, ir::SizeIds& axes, ir::SizeIds& strides) {
  for (auto inner = std::ssize(axes) - 1; inner > 0; --inner) {
    if (axes[inner - 1] != ir::kOne && strides[inner - 1] != sizes.mul(strides[inner], axes[inner])) continue;
    axes[inner] = sizes.mul(axes[inner], axes[inner - 1]);
    axes.erase(axes.begin() + inner - 1);
    strides.erase(strides.begin() + inner - 1);
  }
}

}  // namespace

std::int64_t BounceBuffers::copy(Job& job, ir::ValueId tensor, ir::SizeIds axes, fuse::IndexMap map) {
  Values& values = control_.values;
  ir::Sizes& sizes = values.sizes;
  const ir::DType dtype = values.type(tensor)->dtype;
  const std::int64_t count = sizes.known(sizes.product(axes)).value();
  const std::int64_t offset = (end_ + kAlignment - 1) / kAlignment * kAlignment;
  end_ = offset + count * static_cast<std::int64_t>(size_of(dtype));

  merge_axes(sizes, axes, map.strides);
  const bool is_packed = values.is_packed(tensor, map) && values.is_whole_packs(axes.back());
  const std::string_view type = element_type(dtype);
  std::string bounced = job.argument(format("{}*", type), format("fixed<{}>(m, {})", type, offset)) + "[i]";
  std::string own =
      format("{}[{}]", &job == &in_ ? job.input(tensor) : job.output(tensor), job.position(map, axes.size()));
  if (is_packed) {
    bounced = format("*packs(&{})", bounced);
    own = format("*packs(&{})", own);
  }
  job.body.line(format("for (i64 i = team.member * {0}; i < {1}; i += team.members * {0}) {{",
                       is_packed ? device::kPack : 1, count));
  job.write_indices("i", values.shape(axes));
  job.body.line(&job == &in_ ? format("{} = {};", bounced, own) : format("{} = {};", own, bounced));
  job.body.line("}");
  job.count_at_least(format("{}", count));
  return offset;
}

std::int64_t BounceBuffers::read(ir::ValueId tensor, const ir::SizeIds& axes, const fuse::IndexMap& map) {
  return copy(in_, tensor, axes, map);
}

std::int64_t BounceBuffers::write(ir::ValueId tensor, const ir::SizeIds& axes, const fuse::IndexMap& map) {
  return copy(out_, tensor, axes, map);
}

std::int64_t BounceBuffers::whole(ir::ValueId tensor, bool is_result) {
  Values& values = control_.values;
  if (values.is_fixed(tensor)) return values.offset(tensor);
  return copy(is_result ? out_ : in_, tensor, {values.sizes.constant(values.type(tensor)->count())},
              {ir::kZero, {ir::kOne}});
}

void BounceBuffers::call(LibraryCall call) {
  control_.unit.emitted.fixed_bytes = std::max(control_.unit.emitted.fixed_bytes, end_);
  if (!in_.body.str().empty()) control_.run(in_, op_);
  control_.call_library(std::move(call), op_);
  if (!out_.body.str().empty()) control_.run(out_, op_);
}

}  // namespace msc::cuda
