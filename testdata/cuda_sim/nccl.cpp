// NCCL's calls. Ranks pass their parts through temporary files, whose names begin with the id of their group.
#include <nccl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <vector>

#include "testdata/cuda_sim/sim.h"

namespace msc::cuda::sim {

namespace {

struct Group {
  std::string prefix;
  int rank;
  int size;
  int step = 0;

  // What every rank gave.
  std::vector<std::string> exchange(std::string_view own) {
    const auto path = [&](int from, int to) {
      return prefix + "-" + std::to_string(step) + "-" + std::to_string(from) + "-" + std::to_string(to);
    };
    for (int to = 0; to < size; ++to) {
      std::ofstream(path(rank, to) + "-new") << own;
      std::filesystem::rename(path(rank, to) + "-new", path(rank, to));
    }
    std::vector<std::string> parts;
    for (int from = 0; from < size; ++from) {
      while (!std::filesystem::exists(path(from, rank))) usleep(1000);
      parts.push_back((std::ostringstream() << std::ifstream(path(from, rank)).rdbuf()).str());
      std::filesystem::remove(path(from, rank));
    }
    ++step;
    return parts;
  }
};

Group& from(ncclComm_t group) { return *reinterpret_cast<Group*>(group); }

// `finish` makes the output from every rank's input.
template <class T>
ncclResult_t operate(const void* in, std::size_t in_count, void* out, std::size_t out_count, ncclComm_t group,
                     CUstream stream, auto finish) {
  const T* input = host_view(static_cast<const T*>(in), in_count);
  T* output = host_view(static_cast<const T*>(out), out_count);
  if (!input || !output) return ncclInvalidArgument;
  const CUresult queued = enqueue(stream, [=] {
    log("nccl", in_count * sizeof(T));
    finish(from(group).exchange({reinterpret_cast<const char*>(input), in_count * sizeof(T)}), output);
  });
  return queued == CUDA_SUCCESS ? ncclSuccess : ncclUnhandledCudaError;
}

ncclResult_t reduce(const void* in, void* out, std::size_t count, ncclDataType_t type, ncclRedOp_t fold,
                    ncclComm_t group, CUstream stream, bool scatters) {
  const std::size_t first = scatters ? from(group).rank * count : 0;
  const auto run = [&]<class T>(T) {
    const auto finish = [=](const std::vector<std::string>& parts, T* output) {
      for (const std::string& part : parts) {
        for (std::size_t i = 0; i < count; ++i) {
          T x{};
          std::memcpy(&x, part.data() + (first + i) * sizeof x, sizeof x);
          output[i] = &part == parts.data() ? x
                      : fold == ncclSum     ? output[i] + x
                      : fold == ncclProd    ? output[i] * x
                      : fold == ncclMax     ? std::max(output[i], x)
                                            : std::min(output[i], x);
        }
      }
    };
    return operate<T>(in, scatters ? count * from(group).size : count, out, count, group, stream, finish);
  };
  switch (type) {
    case ncclInt32: return run(std::int32_t{});
    case ncclInt64: return run(std::int64_t{});
    case ncclUint64: return run(std::uint64_t{});
    case ncclFloat32: return run(float{});
    case ncclFloat64: return run(double{});
    default: return ncclInvalidArgument;
  }
}

}  // namespace

}  // namespace msc::cuda::sim

using namespace msc::cuda::sim;

extern "C" {

const char* ncclGetErrorString(ncclResult_t status) {
  return status == ncclInvalidUsage ? "invalid usage" : "invalid argument";
}

ncclResult_t ncclGetUniqueId(ncclUniqueId* id) {
  *id = {"/tmp/cuda-sim-XXXXXX"};
  return mkdtemp(id->internal) && rmdir(id->internal) == 0 ? ncclSuccess : ncclSystemError;
}

ncclResult_t ncclCommInitRank(ncclComm_t* group, int size, ncclUniqueId id, int rank) {
  Group joined{id.internal, rank, size};
  const std::vector<std::string> devices = joined.exchange(std::to_string(current_device()));
  if (std::set(devices.begin(), devices.end()).size() != devices.size()) return ncclInvalidUsage;
  *group = reinterpret_cast<ncclComm_t>(new Group(joined));
  return ncclSuccess;
}

ncclResult_t ncclAllReduce(const void* in, void* out, std::size_t count, ncclDataType_t type, ncclRedOp_t fold,
                           ncclComm_t group, CUstream stream) {
  return reduce(in, out, count, type, fold, group, stream, false);
}

ncclResult_t ncclReduceScatter(const void* in, void* out, std::size_t count, ncclDataType_t type, ncclRedOp_t fold,
                               ncclComm_t group, CUstream stream) {
  return reduce(in, out, count, type, fold, group, stream, true);
}

ncclResult_t ncclAllGather(const void* in, void* out, std::size_t count, ncclDataType_t type, ncclComm_t group,
                           CUstream stream) {
  if (type != ncclUint8) return ncclInvalidArgument;
  return operate<char>(in, count, out, count * from(group).size, group, stream, [](const auto& parts, char* output) {
    for (const std::string& part : parts) output = std::ranges::copy(part, output).out;
  });
}

ncclResult_t ncclBroadcast(const void* in, void* out, std::size_t count, ncclDataType_t type, int root,
                           ncclComm_t group, CUstream stream) {
  if (type != ncclUint8) return ncclInvalidArgument;
  return operate<char>(in, count, out, count, group, stream,
                       [=](const auto& parts, char* output) { std::ranges::copy(parts[root], output); });
}
}
