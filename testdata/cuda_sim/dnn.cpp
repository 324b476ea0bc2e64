// cuDNN's calls, as its documentation defines them, for dense tensors and no padding.
#include <cudnn.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "testdata/cuda_sim/sim.h"

namespace msc::cuda::sim {

namespace {

enum Part : std::uint8_t { X, W, Y };

// Any of its descriptors. All have three spatial axes here.
struct Descriptor {
  int type = 0;
  int axes = 0;
  std::array<std::int64_t, 5> extents{1, 1, 1, 1, 1};
  std::array<std::int64_t, 3> strides{1, 1, 1}, dilations{1, 1, 1};
  int groups = 1;
  int math = CUDNN_DEFAULT_MATH;

  std::int64_t count(int first = 0) const {
    return std::accumulate(extents.begin() + first, extents.end(), std::int64_t{1}, std::multiplies());
  }
};

CUstream current_stream = nullptr;

Descriptor& from(void* handle) { return *static_cast<Descriptor*>(handle); }

template <class T>
cudnnStatus_t create(T** handle) {
  *handle = reinterpret_cast<T*>(new Descriptor);
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t destroy(void* handle) {
  delete &from(handle);
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t set_extents(Descriptor& descriptor, int type, int rank, const int* extents) {
  if (rank < 4 || rank > 5 || *std::min_element(extents, extents + rank) < 1) return CUDNN_STATUS_BAD_PARAM;
  descriptor.type = type;
  descriptor.axes = rank - 2;
  std::copy_n(extents, rank, descriptor.extents.begin());
  return CUDNN_STATUS_SUCCESS;
}

struct Problem {
  Descriptor x, w, y, how;

  bool is_consistent() const {
    for (const Descriptor* part : {&x, &w, &y})
      if (part->type != how.type || part->axes != how.axes) return false;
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
cudnnStatus_t convolve(const Problem& problem, Part made, const std::array<const void*, 3>& data, T alpha, T beta) {
  const std::int64_t counts[] = {problem.x.count(), problem.w.count(), problem.y.count()};
  std::array<T*, 3> parts{};
  for (const Part part : {X, W, Y}) {
    parts[part] = host_view(static_cast<const T*>(data[part]), counts[part]);
    if (!parts[part] || reinterpret_cast<CUdeviceptr>(data[part]) % 16 != 0) return CUDNN_STATUS_BAD_PARAM;
  }
  const bool rounds = sizeof(T) == 4 && problem.how.math != CUDNN_FMA_MATH;
  const int first = (made + 1) % 3, second = (made + 2) % 3;
  const CUresult queued = enqueue(current_stream, [=, count = counts[made]] {
    log(rounds ? "cudnn-tf32" : "cudnn", made);
    std::vector<double> sums(count);
    problem.for_each_term([&](const std::array<std::int64_t, 3>& at) {
      const T a = parts[first][at[first]], b = parts[second][at[second]];
      sums[at[made]] += rounds ? as_tf32(a) * as_tf32(b) : a * b;
    });
    for (std::int64_t i = 0; i < count; ++i) parts[made][i] = alpha * sums[i] + (beta == 0 ? 0 : beta * parts[made][i]);
  });
  return queued == CUDA_SUCCESS ? CUDNN_STATUS_SUCCESS : CUDNN_STATUS_EXECUTION_FAILED;
}

// It proposes every algorithm, the last first, and then takes only the first two.
template <class Choice>
cudnnStatus_t propose(int wanted, int* count, Choice* choices) {
  *count = std::min(wanted, 6);
  for (int i = 0; i < *count; ++i) choices[i] = {.algo = static_cast<decltype(Choice::algo)>(*count - 1 - i)};
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t measure(int algorithm, std::size_t* bytes) {
  *bytes = std::size_t{1} << 20;
  return algorithm <= 1 ? CUDNN_STATUS_SUCCESS : CUDNN_STATUS_NOT_SUPPORTED;
}

cudnnStatus_t run(const Problem& problem, Part made, const std::array<const void*, 3>& data, const void* alpha,
                  const void* beta, int algorithm, void* workspace, std::size_t bytes) {
  std::size_t needed = 0;
  if (measure(algorithm, &needed) != CUDNN_STATUS_SUCCESS) return CUDNN_STATUS_NOT_SUPPORTED;
  if (!problem.is_consistent() || bytes < needed || !host_view(static_cast<char*>(workspace), bytes))
    return CUDNN_STATUS_BAD_PARAM;
  if (problem.how.type == CUDNN_DATA_DOUBLE)
    return convolve(problem, made, data, *static_cast<const double*>(alpha), *static_cast<const double*>(beta));
  return convolve(problem, made, data, *static_cast<const float*>(alpha), *static_cast<const float*>(beta));
}

}  // namespace

}  // namespace msc::cuda::sim

using namespace msc::cuda::sim;

extern "C" {

const char* cudnnGetErrorString(cudnnStatus_t status) {
  return status == CUDNN_STATUS_NOT_INITIALIZED ? "CUDNN_STATUS_NOT_INITIALIZED"
         : status == CUDNN_STATUS_NOT_SUPPORTED ? "CUDNN_STATUS_NOT_SUPPORTED"
                                                : "CUDNN_STATUS_BAD_PARAM";
}

cudnnStatus_t cudnnCreate(cudnnHandle_t* library) {
  *library = reinterpret_cast<cudnnHandle_t>(&current_stream);
  return is_broken(__func__) ? CUDNN_STATUS_NOT_INITIALIZED : CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetStream(cudnnHandle_t, CUstream stream) {
  current_stream = stream;
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnCreateTensorDescriptor(cudnnTensorDescriptor_t* tensor) { return create(tensor); }
cudnnStatus_t cudnnCreateFilterDescriptor(cudnnFilterDescriptor_t* filter) { return create(filter); }
cudnnStatus_t cudnnCreateConvolutionDescriptor(cudnnConvolutionDescriptor_t* convolution) {
  return create(convolution);
}
cudnnStatus_t cudnnDestroyTensorDescriptor(cudnnTensorDescriptor_t tensor) { return destroy(tensor); }
cudnnStatus_t cudnnDestroyFilterDescriptor(cudnnFilterDescriptor_t filter) { return destroy(filter); }
cudnnStatus_t cudnnDestroyConvolutionDescriptor(cudnnConvolutionDescriptor_t convolution) {
  return destroy(convolution);
}

cudnnStatus_t cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t tensor, cudnnDataType_t type, int rank,
                                         const int* extents, const int* strides) {
  const cudnnStatus_t result = set_extents(from(tensor), type, rank, extents);
  for (int axis = 0; result == CUDNN_STATUS_SUCCESS && axis < rank; ++axis)
    if (strides[axis] != from(tensor).count(axis + 1)) return CUDNN_STATUS_NOT_SUPPORTED;
  return result;
}

cudnnStatus_t cudnnSetFilterNdDescriptor(cudnnFilterDescriptor_t filter, cudnnDataType_t type,
                                         cudnnTensorFormat_t format, int rank, const int* extents) {
  return format == CUDNN_TENSOR_NCHW ? set_extents(from(filter), type, rank, extents) : CUDNN_STATUS_NOT_SUPPORTED;
}

cudnnStatus_t cudnnSetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t convolution, int axes, const int* padding,
                                              const int* strides, const int* dilations, cudnnConvolutionMode_t mode,
                                              cudnnDataType_t type) {
  if (axes < 2 || axes > 3 || std::count(padding, padding + axes, 0) != axes || mode != CUDNN_CROSS_CORRELATION)
    return CUDNN_STATUS_NOT_SUPPORTED;
  Descriptor& how = from(convolution);
  how.axes = axes;
  how.type = type;
  std::copy_n(strides, axes, how.strides.begin());
  std::copy_n(dilations, axes, how.dilations.begin());
  return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetConvolutionGroupCount(cudnnConvolutionDescriptor_t convolution, int groups) {
  from(convolution).groups = groups;
  return groups > 0 ? CUDNN_STATUS_SUCCESS : CUDNN_STATUS_BAD_PARAM;
}

cudnnStatus_t cudnnSetConvolutionMathType(cudnnConvolutionDescriptor_t convolution, cudnnMathType_t math) {
  from(convolution).math = math;
  return CUDNN_STATUS_SUCCESS;
}

// `first`, `second` and `result` are x, w and y in the order of the direction's parameters.
#define MSC_DIRECTION(name, Algorithm, made, First, first, Second, second, Made, result)                              \
  cudnnStatus_t cudnnGetConvolution##name##Algorithm_v7(cudnnHandle_t, First, Second, cudnnConvolutionDescriptor_t,   \
                                                        Made, int wanted, int* count,                                 \
                                                        cudnnConvolution##Algorithm##Perf_t* choices) {               \
    return propose(wanted, count, choices);                                                                           \
  }                                                                                                                   \
  cudnnStatus_t cudnnGetConvolution##name##WorkspaceSize(cudnnHandle_t, First, Second, cudnnConvolutionDescriptor_t,  \
                                                         Made, cudnnConvolution##Algorithm##_t algorithm,             \
                                                         std::size_t* bytes) {                                        \
    return measure(algorithm, bytes);                                                                                 \
  }                                                                                                                   \
  cudnnStatus_t cudnnConvolution##name(cudnnHandle_t, const void* alpha, First first, const void* first##_data,       \
                                       Second second, const void* second##_data, cudnnConvolutionDescriptor_t how,    \
                                       cudnnConvolution##Algorithm##_t algorithm, void* workspace, std::size_t bytes, \
                                       const void* beta, Made result, void* result##_data) {                          \
    return run({from(x), from(w), from(y), from(how)}, made, {x_data, w_data, y_data}, alpha, beta, algorithm,        \
               workspace, bytes);                                                                                     \
  }
MSC_DIRECTION(Forward, FwdAlgo, Y, cudnnTensorDescriptor_t, x, cudnnFilterDescriptor_t, w, cudnnTensorDescriptor_t, y)
MSC_DIRECTION(BackwardData, BwdDataAlgo, X, cudnnFilterDescriptor_t, w, cudnnTensorDescriptor_t, y,
              cudnnTensorDescriptor_t, x)
MSC_DIRECTION(BackwardFilter, BwdFilterAlgo, W, cudnnTensorDescriptor_t, x, cudnnTensorDescriptor_t, y,
              cudnnFilterDescriptor_t, w)
}
