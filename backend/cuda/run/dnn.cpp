// A convolution, or one of its gradients, by cuDNN.
#include <cudnn.h>

#include <algorithm>

#include "backend/cuda/run/vendor.h"

namespace msc::cuda {
namespace {

struct Dnn final : VendorLibrary<cudnnStatus_t> {
  Dnn() : VendorLibrary({"cuDNN", {{"libcudnn.so.9", "nvidia-cudnn-cu13"}, {"libcudnn.so.9", "nvidia-cudnn-cu12"}}}) {}
  const char* explain(cudnnStatus_t status) const override { return MSC_FUNCTION(*this, cudnnGetErrorString)(status); }

  cudnnHandle_t handle = start(MSC_FUNCTION(*this, cudnnCreate));
};
#define MSC_DNN(name) MSC_FUNCTION(opened<Dnn>(), name)

// cuDNN wants two spatial axes at least, so a single one gets another of extent 1 before it.
std::vector<int> as_ints(const std::vector<std::int64_t>& numbers, std::size_t first_spatial) {
  std::vector<int> ints(numbers.begin(), numbers.end());
  if (ints.size() == first_spatial + 1) ints.insert(ints.end() - 1, 1);
  return ints;
}

// One convolution's descriptors and data.
class Call {
 public:
  Call(const Convolution& work, ir::DType dtype, bool tf32, Address fixed)
      : work_(work), is_double_(dtype == ir::DType::F64), tf32_(tf32), fixed_(fixed) {}

  // The algorithms named round as sums of products do, or nearly: not so the FFT, nor Winograd's large tiles.
  void enqueue(CUstream stream) const {
    library_.check(MSC_DNN(cudnnSetStream)(library_.handle, stream));
    const auto x = tensor(Convolution::X), y = tensor(Convolution::Y);
    const auto w = filter();
    switch (work_.made) {
      case Convolution::Y:
        return compute(x, w, y, MSC_DNN(cudnnGetConvolutionForwardAlgorithm_v7),
                       MSC_DNN(cudnnGetConvolutionForwardWorkspaceSize), MSC_DNN(cudnnConvolutionForward),
                       {CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM, CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM,
                        CUDNN_CONVOLUTION_FWD_ALGO_GEMM, CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD});
      case Convolution::X:
        return compute(w, y, x, MSC_DNN(cudnnGetConvolutionBackwardDataAlgorithm_v7),
                       MSC_DNN(cudnnGetConvolutionBackwardDataWorkspaceSize), MSC_DNN(cudnnConvolutionBackwardData),
                       {CUDNN_CONVOLUTION_BWD_DATA_ALGO_0, CUDNN_CONVOLUTION_BWD_DATA_ALGO_1,
                        CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD});
      case Convolution::W:
        return compute(x, y, w, MSC_DNN(cudnnGetConvolutionBackwardFilterAlgorithm_v7),
                       MSC_DNN(cudnnGetConvolutionBackwardFilterWorkspaceSize), MSC_DNN(cudnnConvolutionBackwardFilter),
                       {CUDNN_CONVOLUTION_BWD_FILTER_ALGO_0, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1,
                        CUDNN_CONVOLUTION_BWD_FILTER_ALGO_3});
    }
  }

 private:
  template <class Descriptor>
  struct Operand {
    std::shared_ptr<Descriptor> descriptor;
    void* data;
  };

  cudnnDataType_t type() const { return is_double_ ? CUDNN_DATA_DOUBLE : CUDNN_DATA_FLOAT; }

  Operand<cudnnTensorStruct> tensor(Convolution::Part part) const {
    const std::vector<int> extents = as_ints(work_.shapes[part], 2);
    const int rank = static_cast<int>(extents.size());
    std::vector<int> strides(rank, 1);
    for (int axis = rank - 1; axis > 0; --axis) strides[axis - 1] = strides[axis] * extents[axis];
    const auto made =
        library_.make_descriptor(MSC_DNN(cudnnDestroyTensorDescriptor), MSC_DNN(cudnnCreateTensorDescriptor));
    library_.check(MSC_DNN(cudnnSetTensorNdDescriptor)(made.get(), type(), rank, extents.data(), strides.data()));
    return {made, as_pointer(fixed_ + work_.offsets[part])};
  }

  Operand<cudnnFilterStruct> filter() const {
    const std::vector<int> extents = as_ints(work_.shapes[Convolution::W], 2);
    const auto made =
        library_.make_descriptor(MSC_DNN(cudnnDestroyFilterDescriptor), MSC_DNN(cudnnCreateFilterDescriptor));
    library_.check(MSC_DNN(cudnnSetFilterNdDescriptor)(made.get(), type(), CUDNN_TENSOR_NCHW,
                                                       static_cast<int>(extents.size()), extents.data()));
    return {made, as_pointer(fixed_ + work_.offsets[Convolution::W])};
  }

  std::shared_ptr<cudnnConvolutionStruct> windows() const {
    const std::vector<int> strides = as_ints(work_.strides, 0), dilations = as_ints(work_.dilations, 0);
    const std::vector<int> padding(strides.size());
    auto made =
        library_.make_descriptor(MSC_DNN(cudnnDestroyConvolutionDescriptor), MSC_DNN(cudnnCreateConvolutionDescriptor));
    library_.check(MSC_DNN(cudnnSetConvolutionNdDescriptor)(made.get(), static_cast<int>(strides.size()),
                                                            padding.data(), strides.data(), dilations.data(),
                                                            CUDNN_CROSS_CORRELATION, type()));
    library_.check(MSC_DNN(cudnnSetConvolutionGroupCount)(made.get(), static_cast<int>(work_.groups)));
    // The default rounds float32 to TF32.
    library_.check(
        MSC_DNN(cudnnSetConvolutionMathType)(made.get(), is_double_ || tf32_ ? CUDNN_DEFAULT_MATH : CUDNN_FMA_MATH));
    return made;
  }

  // The three directions have functions of one form: to rank the algorithms, to size a workspace, and to run.
  template <class A, class B, class C, class Choice>
  void compute(const Operand<A>& a, const Operand<B>& b, const Operand<C>& result,
               cudnnStatus_t (*rank)(cudnnHandle_t, A*, B*, cudnnConvolutionDescriptor_t, C*, int, int*, Choice*),
               auto measure, auto run, std::initializer_list<decltype(Choice::algo)> allowed) const {
    const auto how = windows();
    Choice choices[16] = {};
    int count = 0;
    library_.check(rank(library_.handle, a.descriptor.get(), b.descriptor.get(), how.get(), result.descriptor.get(),
                        std::size(choices), &count, choices));

    const Gpu::Workspace& workspace = Gpu::open().workspace();
    cudnnStatus_t status = CUDNN_STATUS_SUCCESS;
    // The best is first. One that cuDNN proposes may still be refused.
    for (const Choice& choice : std::span(choices).first(count)) {
      if (choice.status != CUDNN_STATUS_SUCCESS || std::ranges::count(allowed, choice.algo) == 0) continue;
      std::size_t bytes = 0;
      status = measure(library_.handle, a.descriptor.get(), b.descriptor.get(), how.get(), result.descriptor.get(),
                       choice.algo, &bytes);
      if (status != CUDNN_STATUS_SUCCESS || bytes > workspace.bytes) continue;
      status = run(library_.handle, scale_factor(true, is_double_), a.descriptor.get(), a.data, b.descriptor.get(),
                   b.data, how.get(), choice.algo, as_pointer(workspace.address), workspace.bytes,
                   scale_factor(false, is_double_), result.descriptor.get(), result.data);
      if (status == CUDNN_STATUS_SUCCESS) return;
    }
    library_.check(status);
    throw ir::OpError{"RuntimeError", "cuDNN has no algorithm for this convolution that fits its workspace"};
  }

  const Dnn& library_ = opened<Dnn>();
  const Convolution& work_;
  bool is_double_;
  bool tf32_;
  Address fixed_;
};

}  // namespace

const Library& open_dnn() {
  try {
    open_blas();  // cuDNN opens it by name, and ends the process if it cannot.
  } catch (const ir::OpError& error) {
    throw unavailable("cuDNN needs cuBLASLt: " + error.message);
  }
  return opened<Dnn>();
}

void convolve(const Convolution& work, ir::DType dtype, bool tf32, Address fixed, CUstream stream) {
  open_dnn();  // Saved IR may hold a convolution that nothing here has accepted.
  Call(work, dtype, tf32, fixed).enqueue(stream);
}

}  // namespace msc::cuda
