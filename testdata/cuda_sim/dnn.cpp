// cuDNN's calls, as its documentation defines them, for dense tensors and no padding.
#include <algorithm>
#include <numeric>
#include <vector>

#include "testdata/cuda_sim/sim.h"

namespace msc::cuda::sim {

using namespace api;

namespace {

constexpr Result kNotInitialized = 1001, kBadParameter = 2000, kNotSupported = 3000;

enum class Kind : std::uint8_t { Tensor, Filter, Convolution };
enum Part : std::uint8_t { X, W, Y };

// Any of its descriptors. All have three spatial axes here.
struct Descriptor {
  Kind kind;
  int type = 0;
  int axes = 0;
  std::array<std::int64_t, 5> extents{1, 1, 1, 1, 1};
  std::array<std::int64_t, 3> strides{1, 1, 1}, dilations{1, 1, 1};
  int groups = 1;
  int math = kDefaultMath;

  std::int64_t count(int first = 0) const {
    return std::accumulate(extents.begin() + first, extents.end(), std::int64_t{1}, std::multiplies());
  }
};

Stream current_stream = nullptr;

Descriptor& from(Handle handle) { return *reinterpret_cast<Descriptor*>(handle); }

Result create(Handle* handle, Kind kind) {
  *handle = reinterpret_cast<Handle>(new Descriptor{kind});
  return kSuccess;
}

Result destroy(Handle handle, Kind kind) {
  if (from(handle).kind != kind) return kBadParameter;
  delete &from(handle);
  return kSuccess;
}

Result set_extents(Descriptor& descriptor, Kind kind, int type, int rank, const int* extents) {
  if (descriptor.kind != kind || rank < 4 || rank > 5 || *std::min_element(extents, extents + rank) < 1)
    return kBadParameter;
  descriptor.type = type;
  descriptor.axes = rank - 2;
  std::copy_n(extents, rank, descriptor.extents.begin());
  return kSuccess;
}

struct Problem {
  Descriptor x, w, y, how;

  bool is_consistent() const {
    for (const Descriptor* part : {&x, &w, &y})
      if (part->type != how.type || part->axes != how.axes || part->kind != (part == &w ? Kind::Filter : Kind::Tensor))
        return false;
    for (int axis = 0; axis < 3; ++axis) {
      const std::int64_t room = x.extents[2 + axis] - (w.extents[2 + axis] - 1) * how.dilations[axis] - 1;
      if (room < 0 || y.extents[2 + axis] != room / how.strides[axis] + 1) return false;
    }
    return x.extents[0] == y.extents[0] && x.extents[1] == w.extents[1] * how.groups && y.extents[1] == w.extents[0] &&
           w.extents[0] % how.groups == 0;
  }

  // The offset within one channel of x of each spatial position of `part`, whose steps are so far apart.
  std::vector<std::int64_t> offsets(const Descriptor& part, const std::array<std::int64_t, 3>& steps) const {
    std::vector<std::int64_t> result(part.count(2));
    for (std::int64_t i = 0; i < part.count(2); ++i)
      for (int axis = 0; axis < 3; ++axis)
        result[i] += i / part.count(3 + axis) % part.extents[2 + axis] * steps[axis] * x.count(3 + axis);
    return result;
  }

  // Visits the three elements of each term.
  void for_each_term(auto visit) const {
    const std::vector<std::int64_t> taps = offsets(w, how.dilations), places = offsets(y, how.strides);
    const std::int64_t filters = w.extents[0], channels = w.extents[1];
    for (std::int64_t image = 0; image < y.extents[0] * filters; ++image) {
      const std::int64_t filter = image % filters, group = filter / (filters / how.groups);
      for (std::int64_t channel = 0; channel < channels; ++channel) {
        const std::int64_t plane = (image / filters * x.extents[1] + group * channels + channel) * x.count(2);
        for (std::size_t tap = 0; tap < taps.size(); ++tap)
          for (std::size_t place = 0; place < places.size(); ++place)
            visit(std::array{plane + taps[tap] + places[place],
                             static_cast<std::int64_t>((filter * channels + channel) * taps.size() + tap),
                             static_cast<std::int64_t>(image * places.size() + place)});
      }
    }
  }
};

template <class T>
Result convolve(const Problem& problem, Part made, const std::array<const void*, 3>& data, T alpha, T beta) {
  const std::int64_t counts[] = {problem.x.count(), problem.w.count(), problem.y.count()};
  std::array<T*, 3> parts{};
  for (const Part part : {X, W, Y}) {
    parts[part] = host_view(static_cast<const T*>(data[part]), counts[part]);
    if (!parts[part] || reinterpret_cast<Address>(data[part]) % 16 != 0) return kBadParameter;
  }
  const bool rounds = sizeof(T) == 4 && problem.how.math != kFmaMath;
  const int first = (made + 1) % 3, second = (made + 2) % 3;
  return enqueue(current_stream, [=, count = counts[made]] {
    log(rounds ? "cudnn-tf32" : "cudnn", made);
    std::vector<double> sums(count);
    problem.for_each_term([&](const std::array<std::int64_t, 3>& at) {
      const T a = parts[first][at[first]], b = parts[second][at[second]];
      sums[at[made]] += rounds ? as_tf32(a) * as_tf32(b) : a * b;
    });
    for (std::int64_t i = 0; i < count; ++i) parts[made][i] = alpha * sums[i] + (beta == 0 ? 0 : beta * parts[made][i]);
  });
}

// It proposes every algorithm, the last first, and then takes only the first two.
Result propose(int wanted, int* count, DnnChoice* choices) {
  *count = std::min(wanted, 6);
  for (int i = 0; i < *count; ++i) choices[i] = {.algorithm = *count - 1 - i};
  return kSuccess;
}

Result measure(int algorithm, std::size_t* bytes) {
  *bytes = std::size_t{1} << 20;
  return algorithm <= 1 ? kSuccess : kNotSupported;
}

Result run(const Problem& problem, Part made, const std::array<const void*, 3>& data, const void* alpha,
           const void* beta, int algorithm, void* workspace, std::size_t bytes) {
  std::size_t needed = 0;
  if (measure(algorithm, &needed) != kSuccess) return kNotSupported;
  if (!problem.is_consistent() || bytes < needed || !host_view(static_cast<char*>(workspace), bytes))
    return kBadParameter;
  if (problem.how.type == kDnnDouble)
    return convolve(problem, made, data, *static_cast<const double*>(alpha), *static_cast<const double*>(beta));
  return convolve(problem, made, data, *static_cast<const float*>(alpha), *static_cast<const float*>(beta));
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {
MSC_DNN_CALLS(MSC_DECLARE)

const char* cudnnGetErrorString(Result status) {
  return status == kNotInitialized ? "CUDNN_STATUS_NOT_INITIALIZED"
         : status == kNotSupported ? "CUDNN_STATUS_NOT_SUPPORTED"
                                   : "CUDNN_STATUS_BAD_PARAM";
}

Result cudnnCreate(Handle* library) {
  *library = reinterpret_cast<Handle>(&current_stream);
  return is_broken(__func__) ? kNotInitialized : kSuccess;
}

Result cudnnSetStream(Handle, Stream stream) {
  current_stream = stream;
  return kSuccess;
}

Result cudnnCreateTensorDescriptor(Handle* tensor) { return create(tensor, Kind::Tensor); }
Result cudnnCreateFilterDescriptor(Handle* filter) { return create(filter, Kind::Filter); }
Result cudnnCreateConvolutionDescriptor(Handle* convolution) { return create(convolution, Kind::Convolution); }
Result cudnnDestroyTensorDescriptor(Handle tensor) { return destroy(tensor, Kind::Tensor); }
Result cudnnDestroyFilterDescriptor(Handle filter) { return destroy(filter, Kind::Filter); }
Result cudnnDestroyConvolutionDescriptor(Handle convolution) { return destroy(convolution, Kind::Convolution); }

Result cudnnSetTensorNdDescriptor(Handle tensor, int type, int rank, const int* extents, const int* strides) {
  const Result result = set_extents(from(tensor), Kind::Tensor, type, rank, extents);
  for (int axis = 0; result == kSuccess && axis < rank; ++axis)
    if (strides[axis] != from(tensor).count(axis + 1)) return kNotSupported;
  return result;
}

Result cudnnSetFilterNdDescriptor(Handle filter, int type, int format, int rank, const int* extents) {
  return format == kChannelsFirst ? set_extents(from(filter), Kind::Filter, type, rank, extents) : kNotSupported;
}

Result cudnnSetConvolutionNdDescriptor(Handle convolution, int axes, const int* padding, const int* strides,
                                       const int* dilations, int mode, int type) {
  if (axes < 2 || axes > 3 || std::count(padding, padding + axes, 0) != axes || mode != kCrossCorrelation)
    return kNotSupported;
  Descriptor& how = from(convolution);
  how.axes = axes;
  how.type = type;
  std::copy_n(strides, axes, how.strides.begin());
  std::copy_n(dilations, axes, how.dilations.begin());
  return kSuccess;
}

Result cudnnSetConvolutionGroupCount(Handle convolution, int groups) {
  from(convolution).groups = groups;
  return groups > 0 ? kSuccess : kBadParameter;
}

Result cudnnSetConvolutionMathType(Handle convolution, int math) {
  from(convolution).math = math;
  return kSuccess;
}

#define MSC_PASS(pass, made, first, second, result)                                                               \
  Result cudnnGetConvolution##pass##Algorithm_v7(Handle, Handle, Handle, Handle, Handle, int wanted, int* count,  \
                                                 DnnChoice* choices) {                                            \
    return propose(wanted, count, choices);                                                                       \
  }                                                                                                               \
  Result cudnnGetConvolution##pass##WorkspaceSize(Handle, Handle, Handle, Handle, Handle, int algorithm,          \
                                                  std::size_t* bytes) {                                           \
    return measure(algorithm, bytes);                                                                             \
  }                                                                                                               \
  Result cudnnConvolution##pass(Handle, const void* alpha, Handle first, const void* first##_data, Handle second, \
                                const void* second##_data, Handle how, int algorithm, void* workspace,            \
                                std::size_t bytes, const void* beta, Handle result, void* result##_data) {        \
    return run({from(x), from(w), from(y), from(how)}, made, {x_data, w_data, y_data}, alpha, beta, algorithm,    \
               workspace, bytes);                                                                                 \
  }
MSC_PASS(Forward, Y, x, w, y)
MSC_PASS(BackwardData, X, w, y, x)
MSC_PASS(BackwardFilter, W, x, y, w)
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

}  // namespace msc::cuda::sim
