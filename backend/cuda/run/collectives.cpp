// Collective operations between GPUs, by NCCL. They are queued on the stream, so the host does not wait for them.
#include <nccl.h>

#include <bit>

#include "backend/cuda/run/memory.h"
#include "backend/cuda/run/vendor.h"

namespace msc::cuda {
namespace {

using Id = ir::DeviceCollectives::Id;

struct Nccl final : VendorLibrary<ncclResult_t> {
  Nccl() : VendorLibrary({"NCCL", {{"libnccl.so.2", "nvidia-nccl-cu13"}, {"libnccl.so.2", "nvidia-nccl-cu12"}}}) {}
  const char* explain(ncclResult_t status) const override { return MSC_FUNCTION(*this, ncclGetErrorString)(status); }
};
#define MSC_NCCL(name) MSC_FUNCTION(opened<Nccl>(), name)

const Nccl& nccl() { return opened<Nccl>(); }

ncclDataType_t type_of(ir::DType dtype) {
  switch (dtype) {
    case ir::DType::I32: return ncclInt32;
    case ir::DType::I64: return ncclInt64;
    case ir::DType::U64: return ncclUint64;
    case ir::DType::F32: return ncclFloat32;
    case ir::DType::F64: return ncclFloat64;
    default: throw ir::OpError{"TypeError", "ranks cannot reduce " + std::string(name_of(dtype))};
  }
}

ncclRedOp_t fold_named(std::string_view name) {
  return name == "sum" ? ncclSum : name == "prod" ? ncclProd : name == "max" ? ncclMax : ncclMin;
}

class NcclGroup final : public ir::DeviceGroup {
 public:
  explicit NcclGroup(ncclComm_t group) : group_(group) {}

  ir::Tensor reduce(const ir::Tensor& input, std::string_view fold, bool scatters, ir::Shape shape) override {
    return exchange(input, shape, scatters ? MSC_NCCL(ncclReduceScatter) : MSC_NCCL(ncclAllReduce), ir::count_of(shape),
                    type_of(input.dtype()), fold_named(fold));
  }

  ir::Tensor gather(const ir::Tensor& input, ir::Shape shape) override {
    return exchange(input, shape, MSC_NCCL(ncclAllGather), input.bytes(), ncclUint8);
  }

  ir::Tensor broadcast(const ir::Tensor& input, int root) override {
    return exchange(input, input.shape(), MSC_NCCL(ncclBroadcast), input.bytes(), ncclUint8, root);
  }

 private:
  ir::Tensor exchange(const ir::Tensor& input, ir::Shape shape, auto operation, auto... arguments) const {
    Memory& memory = Memory::instance();
    Allocation output = memory.allocate(ir::count_of(shape) * size_of(input.dtype()));
    nccl().check(operation(as_pointer(contents_of(*memory.allocation_of(input))), as_pointer(contents_of(*output)),
                           arguments..., group_, Gpu::open().stream()));
    return Memory::tensor_of(input.dtype(), shape, std::move(output));
  }

  ncclComm_t group_;
};

std::optional<Id> make_id(const Options& options, bool is_root) {
  ncclUniqueId id{};
  if (!has_nccl(options) || (is_root && MSC_NCCL(ncclGetUniqueId)(&id) != ncclSuccess)) return std::nullopt;
  return std::bit_cast<Id>(id);
}

// NCCL refuses ranks that share a GPU.
ir::DeviceGroup* join(const Options& options, const Id& id, int rank, int size) {
  ncclComm_t group = nullptr;
  const ncclResult_t status = MSC_NCCL(ncclCommInitRank)(&group, size, std::bit_cast<ncclUniqueId>(id), rank);
  if (status == ncclSuccess) return new NcclGroup(group);
  if (rank == 0) options.note(nccl().failure(status) + "; collectives will go through the host");
  return nullptr;
}

}  // namespace

const Library& open_nccl() { return nccl(); }

ir::DeviceCollectives collectives(const Options& options) {
  return {is_on_device, std::bind_front(make_id, options), std::bind_front(join, options)};
}

}  // namespace msc::cuda
