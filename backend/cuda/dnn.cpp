// A convolution, or one of its gradients, by cuDNN.
#include "backend/cuda/calls.h"
#include "backend/cuda/vendor.h"

namespace msc::cuda {
namespace {

using Dnn = Vendor<api::Dnn>;

// cuDNN wants two spatial axes at least, so a single one gets another of extent 1 before it.
std::vector<int> as_ints(const std::vector<std::int64_t>& numbers, std::size_t first_spatial) {
  std::vector<int> ints(numbers.begin(), numbers.end());
  if (ints.size() == first_spatial + 1) ints.insert(ints.end() - 1, 1);
  return ints;
}

Dnn::Descriptor describe(const Convolution& work, Convolution::Part part, int type) {
  const Dnn& library = *dnn();
  const std::vector<int> extents = as_ints(work.shapes[part], 2);
  const int rank = static_cast<int>(extents.size());
  if (part == Convolution::W) {
    Dnn::Descriptor filter = library.make(library.cudnnDestroyFilterDescriptor, library.cudnnCreateFilterDescriptor);
    library.check(library.cudnnSetFilterNdDescriptor(filter.get(), type, api::kChannelsFirst, rank, extents.data()));
    return filter;
  }
  std::vector<int> strides(rank, 1);
  for (int axis = rank - 1; axis > 0; --axis) strides[axis - 1] = strides[axis] * extents[axis];
  Dnn::Descriptor tensor = library.make(library.cudnnDestroyTensorDescriptor, library.cudnnCreateTensorDescriptor);
  library.check(library.cudnnSetTensorNdDescriptor(tensor.get(), type, rank, extents.data(), strides.data()));
  return tensor;
}

Dnn::Descriptor describe_windows(const Convolution& work, int type, bool tf32) {
  const Dnn& library = *dnn();
  const std::vector<int> strides = as_ints(work.strides, 0), dilations = as_ints(work.dilations, 0);
  const std::vector<int> padding(strides.size());
  Dnn::Descriptor windows =
      library.make(library.cudnnDestroyConvolutionDescriptor, library.cudnnCreateConvolutionDescriptor);
  library.check(library.cudnnSetConvolutionNdDescriptor(windows.get(), static_cast<int>(strides.size()), padding.data(),
                                                        strides.data(), dilations.data(), api::kCrossCorrelation,
                                                        type));
  library.check(library.cudnnSetConvolutionGroupCount(windows.get(), static_cast<int>(work.groups)));
  // The default rounds float32 to TF32.
  const bool forbids_tf32 = type == api::kDnnFloat && !tf32;
  library.check(library.cudnnSetConvolutionMathType(windows.get(), forbids_tf32 ? api::kFmaMath : api::kDefaultMath));
  return windows;
}

struct Pass {
  Convolution::Part first, second;
  unsigned algorithms;
  decltype(api::Dnn::cudnnGetConvolutionForwardAlgorithm_v7) rank;
  decltype(api::Dnn::cudnnGetConvolutionForwardWorkspaceSize) measure;
  decltype(api::Dnn::cudnnConvolutionForward) run;
};

Pass pass_for(Convolution::Part made) {
  using enum Convolution::Part;
  const Dnn& library = *dnn();
  if (made == X)
    return {W,
            Y,
            api::kPlainBackwardData,
            library.cudnnGetConvolutionBackwardDataAlgorithm_v7,
            library.cudnnGetConvolutionBackwardDataWorkspaceSize,
            library.cudnnConvolutionBackwardData};
  if (made == W)
    return {X,
            Y,
            api::kPlainBackwardFilter,
            library.cudnnGetConvolutionBackwardFilterAlgorithm_v7,
            library.cudnnGetConvolutionBackwardFilterWorkspaceSize,
            library.cudnnConvolutionBackwardFilter};
  return {X,
          W,
          api::kPlainForward,
          library.cudnnGetConvolutionForwardAlgorithm_v7,
          library.cudnnGetConvolutionForwardWorkspaceSize,
          library.cudnnConvolutionForward};
}

}  // namespace

void convolve(const Convolution& work, ir::DType dtype, bool tf32, Address fixed, api::Stream stream) {
  const Dnn& library = *dnn();
  const bool is_double = dtype == ir::DType::F64;
  const int type = is_double ? api::kDnnDouble : api::kDnnFloat;
  const Pass pass = pass_for(work.made);
  const Dnn::Descriptor first = describe(work, pass.first, type), second = describe(work, pass.second, type),
                        result = describe(work, work.made, type), windows = describe_windows(work, type, tf32);
  library.check(library.cudnnSetStream(library.handle, stream));

  api::DnnChoice choices[16] = {};
  int count = 0;
  library.check(pass.rank(library.handle, first.get(), second.get(), windows.get(), result.get(), std::size(choices),
                          &count, choices));

  static constexpr float kSingles[] = {0, 1};
  static constexpr double kDoubles[] = {0, 1};
  const auto scale = [&](bool one) -> const void* {
    return is_double ? static_cast<const void*>(&kDoubles[one]) : &kSingles[one];
  };
  const auto data = [&](Convolution::Part part) { return as_pointer(fixed + work.offsets[part]); };
  const Gpu::Workspace& workspace = Gpu::open().workspace();
  api::Result status = api::kSuccess;
  // The best is first. One that cuDNN proposes may still be refused.
  for (const api::DnnChoice& choice : std::span(choices).first(count)) {
    if (choice.status != api::kSuccess || (pass.algorithms >> choice.algorithm & 1) == 0) continue;
    std::size_t bytes = 0;
    status =
        pass.measure(library.handle, first.get(), second.get(), windows.get(), result.get(), choice.algorithm, &bytes);
    if (status != api::kSuccess || bytes > workspace.bytes) continue;
    status = pass.run(library.handle, scale(true), first.get(), data(pass.first), second.get(), data(pass.second),
                      windows.get(), choice.algorithm, as_pointer(workspace.address), workspace.bytes, scale(false),
                      result.get(), data(work.made));
    if (status == api::kSuccess) return;
  }
  library.check(status);
  throw ir::OpError{"RuntimeError", "cuDNN has no algorithm for this convolution that fits its workspace"};
}

}  // namespace msc::cuda
