#include "library/native/mpi/mpi.h"

#include <array>
#include <climits>
#include <optional>

#include "frontend/builtins/natives.h"
#include "library/native/arrays/family.h"
#include "library/native/mpi/open_mpi.h"
#include "middle/specialize/trace/environment.h"
#include "middle/tensor/collectives.h"

namespace msc::mpi {
namespace {

using ir::DType;
using ir::Tensor;
using py::Args;
using py::Value;
using Handle = OpenMpi::Handle;

constexpr int kThreadFunneled = 1;
constexpr int kSharedMemory = 0;  // MPI_COMM_TYPE_SHARED

enum class Step : std::uint8_t { Finish, Barrier, AllReduce, ReduceScatter, AllGather, Broadcast, SumToRoot };

struct Group {
  Handle communicator;
  int rank = 0;
  int size = 0;
  int local_rank = 0;  // Among the members on this machine.
  int local_size = 0;
  mutable std::optional<ir::DeviceGroup*> on_device;  // Null if the ranks tried to form one, and could not.
};

std::optional<OpenMpi> library;
std::vector<Group> groups;  // The first is the world.

Value add_group(Handle communicator) {
  Group& group = groups.emplace_back(Group{communicator});
  library->call("MPI_Comm_rank", communicator, &group.rank);
  library->call("MPI_Comm_size", communicator, &group.size);
  Handle neighbours = nullptr;
  library->call("MPI_Comm_split_type", communicator, kSharedMemory, group.rank, library->handle("info_null"),
                &neighbours);
  library->call("MPI_Comm_rank", neighbours, &group.local_rank);
  library->call("MPI_Comm_size", neighbours, &group.local_size);
  library->call("MPI_Comm_free", &neighbours);
  return builtins::count_value(groups.size() - 1);
}

const Group& group_argument(const Value& value) {
  py::require_host("processes communicate");
  const auto index = static_cast<std::size_t>(py::to_int(value));
  if (index >= groups.size()) py::raise("RuntimeError", "communication has not been initialized: call init() first");
  return groups[index];
}

bool is_true_everywhere(const Group& group, bool condition) {
  const std::uint64_t own = condition;
  std::uint64_t common = 0;
  library->call("MPI_Allreduce", &own, &common, 1, library->handle("uint64_t"), library->handle("op_band"),
                group.communicator);
  return common != 0;
}

ir::DeviceGroup* form_device_group(const Group& group) {
  std::optional<ir::DeviceCollectives::Id> id = tracing::environment->collectives->make_id(group.rank == 0);
  if (!is_true_everywhere(group, id.has_value())) return nullptr;
  library->call("MPI_Bcast", id->data(), static_cast<int>(id->size()), library->handle("byte"), 0, group.communicator);
  ir::DeviceGroup* joined = tracing::environment->collectives->join(*id, group.rank, group.size);
  return is_true_everywhere(group, joined != nullptr) ? joined : nullptr;
}

// Ranks that disagree would hang, or mix unrelated data. So they first compare what each is about to do.
// Gives the device's group if the operation is to run there.
ir::DeviceGroup* agree(const Group& group, Step step, std::int64_t detail = 0, const Tensor& tensor = {}) {
  std::uint64_t form = static_cast<std::uint64_t>(detail) * 31 + static_cast<std::uint64_t>(tensor.dtype());
  for (const std::int64_t extent : tensor.shape()) form = form * 1'000'003 + static_cast<std::uint64_t>(extent) + 1;
  const auto code = static_cast<std::uint64_t>(step);
  const std::array<std::uint64_t, 5> own = {code, ~code, form, ~form,
                                            tensor && tracing::environment->collectives->holds(tensor)};
  std::array<std::uint64_t, 5> common{};
  library->call("MPI_Allreduce", own.data(), common.data(), 5, library->handle("uint64_t"), library->handle("op_band"),
                group.communicator);
  if (common[0] != ~common[1]) {
    py::raise("RuntimeError", "rank {} {}, while another rank {}", group.rank,
              step == Step::Finish ? "has finished" : "is in this collective operation",
              step == Step::Finish ? "waits in a collective operation" : "has finished or is in a different one");
  }
  if (common[2] != ~common[3])
    py::raise("RuntimeError", "the ranks give this collective operation different shapes, dtypes or settings");
  if (common[4] == 0) return nullptr;
  if (!group.on_device) group.on_device = form_device_group(group);
  return *group.on_device;
}

Handle type_of(DType dtype) {
  switch (dtype) {
    case DType::I32: return library->handle("int32_t");
    case DType::I64: return library->handle("int64_t");
    case DType::U64: return library->handle("uint64_t");
    case DType::F32: return library->handle("float");
    case DType::F64: return library->handle("double");
    case DType::C64: return library->handle("c_float_complex");
    case DType::C128: return library->handle("c_double_complex");
    default: py::raise("TypeError", "ranks cannot reduce {}", ir::name_of(dtype));
  }
}

// For operations that only move elements. MPI counts in an int, which a count of bytes would overflow sooner.
Handle type_as_wide_as(DType dtype) {
  if (dtype == DType::C128) return type_of(dtype);
  return library->handle(fmt::format("uint{}_t", 8 * size_of(dtype)).c_str());
}

int checked_count(std::size_t count) {
  if (count > INT_MAX) py::raise("ValueError", "a tensor is too large for one collective operation");
  return static_cast<int>(count);
}

Tensor reduce(const Group& group, const Tensor& input, const Value& operation, bool scatters) {
  ir::DeviceGroup* on_device = agree(group, scatters ? Step::ReduceScatter : Step::AllReduce,
                                     static_cast<std::int64_t>(py::hash(operation)), input);
  if (ir::is_complex(input.dtype()) && (py::text_of(operation) == "max" || py::text_of(operation) == "min"))
    py::raise("TypeError", "complex numbers have no {}", py::text_of(operation));
  if (scatters && (input.rank() == 0 || input.shape()[0] % group.size != 0)) {
    py::raise("ValueError", "ReduceScatter needs a first axis that {} ranks can share equally", group.size);
  }
  ir::Extents shape = input.shape();
  if (scatters) shape[0] /= group.size;
  if (on_device) return on_device->reduce(input, py::text_of(operation), scatters, shape);
  Tensor output = Tensor::uninitialized(input.dtype(), shape);
  library->call(scatters ? "MPI_Reduce_scatter_block" : "MPI_Allreduce", input.data(), output.mutable_data(),
                checked_count(output.count()), type_of(input.dtype()),
                library->handle(("op_" + py::text_of(operation)).c_str()), group.communicator);
  return output;
}

Tensor all_reduce(const Group& group, const Tensor& input, const Args& args) {
  return reduce(group, input, args[2], false);
}

Tensor reduce_scatter(const Group& group, const Tensor& input, const Args& args) {
  return reduce(group, input, args[2], true);
}

Tensor all_gather(const Group& group, const Tensor& input, const Args& /*args*/) {
  ir::DeviceGroup* on_device = agree(group, Step::AllGather, 0, input);
  if (input.rank() == 0) py::raise("ValueError", "AllGather needs a tensor with at least one axis");
  ir::Extents shape = input.shape();
  shape[0] *= group.size;
  if (on_device) return on_device->gather(input, shape);
  Tensor output = Tensor::uninitialized(input.dtype(), shape);
  const int count = checked_count(input.count());
  Handle type = type_as_wide_as(input.dtype());
  library->call("MPI_Allgather", input.data(), count, type, output.mutable_data(), count, type, group.communicator);
  return output;
}

int checked_root(const Group& group, std::int64_t root) {
  if (root < 0 || root >= group.size)
    py::raise("ValueError", "the root is {}, but the group has {} ranks", root, group.size);
  return static_cast<int>(root);
}

Tensor broadcast(const Group& group, const Tensor& input, const Args& args) {
  ir::DeviceGroup* on_device = agree(group, Step::Broadcast, py::to_int(args[2]), input);
  const int root = checked_root(group, py::to_int(args[2]));
  if (on_device) return on_device->broadcast(input, root);
  Tensor output = input;
  library->call("MPI_Bcast", output.mutable_data(), checked_count(input.count()), type_as_wide_as(input.dtype()), root,
                group.communicator);
  return output;
}

Tensor sum_to_root(const Group& group, const Tensor& input, const Args& args) {
  agree(group, Step::SumToRoot, py::to_int(args[2]), input);
  const int root = checked_root(group, py::to_int(args[2]));
  Tensor output = Tensor::zeros(input.dtype(), input.shape());
  library->call("MPI_Reduce", input.data(), output.mutable_data(), checked_count(output.count()),
                type_of(input.dtype()), library->handle("op_sum"), root, group.communicator);
  return output;
}

// `(group, x, ...)`
template <Tensor (*kCollective)(const Group&, const Tensor&, const Args&)>
Value on_tensor(const Args& args) {
  const Group& group = group_argument(args[0]);
  const Tensor input = arrays::array_argument(args[1], "a collective operation").read()->tensor();
  try {
    return arrays::make_array(arrays::Family::Tensor, tracing::data_of(kCollective(group, input, args)));
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

Value start(const Args& /*args*/) {
  py::require_host("communication is initialized");
  if (library) return Value::integer(0);
  int provided = 0;
  library.emplace().call("MPI_Init_thread", nullptr, nullptr, kThreadFunneled, &provided);
  return add_group(library->handle("comm_world"));
}

// Only the members call it.
Value create_group(const Args& args) {
  Handle world = group_argument(Value::integer(0)).communicator;
  std::vector<int> ranks;
  for (const Value& rank : py::collect(args[0])) ranks.push_back(static_cast<int>(py::to_int(rank)));
  Handle everyone = nullptr;
  Handle members = nullptr;
  Handle communicator = nullptr;
  library->call("MPI_Comm_group", world, &everyone);
  library->call("MPI_Group_incl", everyone, checked_count(ranks.size()), ranks.data(), &members);
  library->call("MPI_Comm_create_group", world, members, 0, &communicator);
  return add_group(communicator);
}

}  // namespace

void define_natives(py::Module& module) {
  using builtins::define;
  define(module, "start", 0, 0, start);
  define(module, "create_group", 1, 1, create_group);
  define(module, "place", 1, 1, [](const Args& args) {
    const Group& group = group_argument(args[0]);
    return py::make_tuple({Value::integer(group.rank), Value::integer(group.size), Value::integer(group.local_rank),
                           Value::integer(group.local_size)});
  });
  define(module, "barrier", 1, 1, [](const Args& args) {
    agree(group_argument(args[0]), Step::Barrier);
    return Value::none();
  });
  define(module, "all_reduce", 3, 3, on_tensor<all_reduce>);
  define(module, "reduce_scatter", 3, 3, on_tensor<reduce_scatter>);
  define(module, "all_gather", 2, 2, on_tensor<all_gather>);
  define(module, "broadcast", 3, 3, on_tensor<broadcast>);
  define(module, "sum_to_root", 3, 3, on_tensor<sum_to_root>);
}

void finish() {
  if (!library) return;
  agree(groups[0], Step::Finish);
  library->call("MPI_Finalize");
}

}  // namespace msc::mpi
