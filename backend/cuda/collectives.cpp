// Collective operations between GPUs, by NCCL. They are queued on the stream, so the host does not wait for them.
#include <bit>

#include "backend/cuda/cuda.h"
#include "backend/cuda/memory.h"
#include "backend/cuda/vendor.h"

namespace msc::cuda {
namespace {

using Id = ir::DeviceCollectives::Id;

int type_of(ir::DType dtype) {
  switch (dtype) {
    case ir::DType::I32: return api::kNcclI32;
    case ir::DType::I64: return api::kNcclI64;
    case ir::DType::U64: return api::kNcclU64;
    case ir::DType::F32: return api::kNcclF32;
    case ir::DType::F64: return api::kNcclF64;
    default: throw ir::OpError{"TypeError", "ranks cannot reduce " + std::string(name_of(dtype))};
  }
}

int fold_named(std::string_view name) {
  return name == "sum"    ? api::kNcclSum
         : name == "prod" ? api::kNcclProd
         : name == "max"  ? api::kNcclMax
                          : api::kNcclMin;
}

class NcclGroup final : public ir::DeviceGroup {
 public:
  explicit NcclGroup(api::Handle group) : group_(group) {}

  ir::Tensor reduce(const ir::Tensor& input, std::string_view fold, bool scatters, ir::Shape shape) override {
    return exchange(input, shape, scatters ? nccl()->ncclReduceScatter : nccl()->ncclAllReduce, ir::count_of(shape),
                    type_of(input.dtype()), fold_named(fold));
  }

  ir::Tensor gather(const ir::Tensor& input, ir::Shape shape) override {
    return exchange(input, shape, nccl()->ncclAllGather, input.bytes(), api::kNcclU8);
  }

  ir::Tensor broadcast(const ir::Tensor& input, int root) override {
    return exchange(input, input.shape(), nccl()->ncclBroadcast, input.bytes(), api::kNcclU8, root);
  }

 private:
  ir::Tensor exchange(const ir::Tensor& input, ir::Shape shape, auto operation, auto... arguments) const {
    Memory& memory = Memory::instance();
    Block output = memory.allocate(ir::count_of(shape) * size_of(input.dtype()));
    nccl()->check(operation(as_pointer(contents_of(*memory.block_of(input))), as_pointer(contents_of(*output)),
                            arguments..., group_, Gpu::open().stream()));
    return Memory::tensor_of(input.dtype(), shape, std::move(output));
  }

  api::Handle group_;
};

std::optional<Id> make_id(bool is_root) {
  api::UniqueId id{};
  if (!nccl() || (is_root && nccl()->ncclGetUniqueId(&id) != api::kSuccess)) return std::nullopt;
  return std::bit_cast<Id>(id);
}

// NCCL refuses ranks that share a GPU.
ir::DeviceGroup* join(const Id& id, int rank, int size) {
  api::Handle group = nullptr;
  const api::Result status = nccl()->ncclCommInitRank(&group, size, std::bit_cast<api::UniqueId>(id), rank);
  if (status == api::kSuccess) return new NcclGroup(group);
  if (rank == 0) settings().note(nccl()->failure(status) + "; collectives will go through the host");
  return nullptr;
}

}  // namespace

ir::DeviceCollectives collectives() { return {is_on_device, make_id, join}; }

}  // namespace msc::cuda
