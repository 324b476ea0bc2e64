// NCCL's calls. Ranks pass their parts through temporary files, whose names begin with the id of their group.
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

using namespace api;

namespace {

constexpr Result kSystemError = 2, kBadArgument = 4, kInvalidUsage = 5;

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

Group& from(Handle group) { return *reinterpret_cast<Group*>(group); }

// `finish` makes the output from every rank's input.
template <class T>
Result operate(const void* in, std::size_t in_count, void* out, std::size_t out_count, Handle group, Stream stream,
               auto finish) {
  const T* input = host_view(static_cast<const T*>(in), in_count);
  T* output = host_view(static_cast<const T*>(out), out_count);
  if (!input || !output) return kBadArgument;
  return enqueue(stream, [=] {
    log("nccl", in_count * sizeof(T));
    finish(from(group).exchange({reinterpret_cast<const char*>(input), in_count * sizeof(T)}), output);
  });
}

Result reduce(const void* in, void* out, std::size_t count, int type, int fold, Handle group, Stream stream,
              bool scatters) {
  const std::size_t first = scatters ? from(group).rank * count : 0;
  const auto run = [&]<class T>(T) {
    const auto finish = [=](const std::vector<std::string>& parts, T* output) {
      for (const std::string& part : parts) {
        for (std::size_t i = 0; i < count; ++i) {
          T x{};
          std::memcpy(&x, part.data() + (first + i) * sizeof x, sizeof x);
          output[i] = &part == parts.data() ? x
                      : fold == kNcclSum    ? output[i] + x
                      : fold == kNcclProd   ? output[i] * x
                      : fold == kNcclMax    ? std::max(output[i], x)
                                            : std::min(output[i], x);
        }
      }
    };
    return operate<T>(in, scatters ? count * from(group).size : count, out, count, group, stream, finish);
  };
  switch (type) {
    case kNcclI32: return run(std::int32_t{});
    case kNcclI64: return run(std::int64_t{});
    case kNcclU64: return run(std::uint64_t{});
    case kNcclF32: return run(float{});
    case kNcclF64: return run(double{});
    default: return kBadArgument;
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {
MSC_NCCL_CALLS(MSC_DECLARE)

const char* ncclGetErrorString(Result status) { return status == kInvalidUsage ? "invalid usage" : "invalid argument"; }

Result ncclGetUniqueId(UniqueId* id) {
  *id = {"/tmp/cuda-sim-XXXXXX"};
  return mkdtemp(id->bytes) && rmdir(id->bytes) == 0 ? kSuccess : kSystemError;
}

Result ncclCommInitRank(Handle* group, int size, UniqueId id, int rank) {
  Group joined{id.bytes, rank, size};
  const std::vector<std::string> devices = joined.exchange(std::to_string(current_device()));
  if (std::set(devices.begin(), devices.end()).size() != devices.size()) return kInvalidUsage;
  *group = reinterpret_cast<Handle>(new Group(joined));
  return kSuccess;
}

Result ncclAllReduce(const void* in, void* out, std::size_t count, int type, int fold, Handle group, Stream stream) {
  return reduce(in, out, count, type, fold, group, stream, false);
}

Result ncclReduceScatter(const void* in, void* out, std::size_t count, int type, int fold, Handle group,
                         Stream stream) {
  return reduce(in, out, count, type, fold, group, stream, true);
}

Result ncclAllGather(const void* in, void* out, std::size_t count, int type, Handle group, Stream stream) {
  if (type != kNcclU8) return kBadArgument;
  return operate<char>(in, count, out, count * from(group).size, group, stream, [](const auto& parts, char* output) {
    for (const std::string& part : parts) output = std::ranges::copy(part, output).out;
  });
}

Result ncclBroadcast(const void* in, void* out, std::size_t count, int type, int root, Handle group, Stream stream) {
  if (type != kNcclU8) return kBadArgument;
  return operate<char>(in, count, out, count, group, stream,
                       [=](const auto& parts, char* output) { std::ranges::copy(parts[root], output); });
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

}  // namespace msc::cuda::sim
