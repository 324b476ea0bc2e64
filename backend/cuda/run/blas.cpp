// A product by cuBLASLt, whose matrices are column-major.
#include <cublasLt.h>

#include <algorithm>

#include "backend/cuda/run/vendor.h"

namespace msc::cuda {
namespace {

struct Blas final : VendorLibrary<cublasStatus_t> {
  Blas()
      : VendorLibrary(
            {"cuBLASLt", {{"libcublasLt.so.13", "nvidia-cublas"}, {"libcublasLt.so.12", "nvidia-cublas-cu12"}}}) {}
  const char* explain(cublasStatus_t status) const override {
    return MSC_FUNCTION(*this, cublasLtGetStatusString)(status);
  }

  cublasLtHandle_t handle = start(MSC_FUNCTION(*this, cublasLtCreate));
};
#define MSC_BLAS(name) MSC_FUNCTION(opened<Blas>(), name)

constexpr std::size_t kWorkspaceBytes = std::size_t{32} << 20;  // What NVIDIA advises for Hopper.

template <class T, class Attribute>
struct Descriptor {
  Descriptor(std::shared_ptr<T> made, cublasStatus_t (*setter)(T*, Attribute, const void*, std::size_t))
      : owned(std::move(made)), setter(setter) {}
  T* get() const { return owned.get(); }

  // The value must have exactly the type that the header documents for the attribute.
  template <class Value>
  void set(Attribute attribute, Value value) const {
    opened<Blas>().check(setter(get(), attribute, &value, sizeof value));
  }

  std::shared_ptr<T> owned;
  cublasStatus_t (*setter)(T*, Attribute, const void*, std::size_t);
};

struct Operand {
  std::shared_ptr<cublasLtMatrixLayoutOpaque_t> layout;
  void* data;
  std::int32_t operation;
  std::uint32_t alignment;
};

Operand describe(const device::Gemm& gemm, const device::Strided& x, std::int64_t rows, std::int64_t columns,
                 Address fixed) {
  const Blas& library = opened<Blas>();
  const std::int64_t as_is = x.transposed().pitch(columns, rows);
  const std::int64_t pitch = as_is != 0 ? as_is : x.pitch(rows, columns);
  if (as_is == 0) std::swap(rows, columns);
  Descriptor layout{library.make_descriptor(MSC_BLAS(cublasLtMatrixLayoutDestroy), MSC_BLAS(cublasLtMatrixLayoutCreate),
                                            gemm.element_bytes == 8 ? CUDA_R_64F : CUDA_R_32F, rows, columns, pitch),
                    MSC_BLAS(cublasLtMatrixLayoutSetAttribute)};
  if (gemm.batch > 1) {
    layout.set<std::int32_t>(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, gemm.batch);
    layout.set<std::int64_t>(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, x.batch);
  }
  const Address bits = (fixed + x.offset) | (gemm.batch > 1 ? x.batch * gemm.element_bytes : 0) | 256;
  return {layout.owned, as_pointer(fixed + x.offset), as_is != 0 ? CUBLAS_OP_N : CUBLAS_OP_T,
          static_cast<std::uint32_t>(bits & -bits)};
}

}  // namespace

const Library& open_blas() { return opened<Blas>(); }

void multiply(const device::Gemm& gemm, bool tf32, Address fixed, CUstream stream) {
  const Blas& library = opened<Blas>();
  const device::Gemm g = gemm.by_columns();
  const bool is_double = g.element_bytes == 8, adds_matrix = g.has_addend != 0 && !g.has_bias();
  const Operand a = describe(g, g.a, g.m, g.k, fixed), b = describe(g, g.b, g.k, g.n, fixed);
  const Operand c = describe(g, adds_matrix ? g.addend : g.c, g.m, g.n, fixed), d = describe(g, g.c, g.m, g.n, fixed);

  const cublasComputeType_t compute = is_double ? CUBLAS_COMPUTE_64F
                                      : tf32    ? CUBLAS_COMPUTE_32F_FAST_TF32
                                                : CUBLAS_COMPUTE_32F;
  const Descriptor product{
      library.make_descriptor(MSC_BLAS(cublasLtMatmulDescDestroy), MSC_BLAS(cublasLtMatmulDescCreate), compute,
                              is_double ? CUDA_R_64F : CUDA_R_32F),
      MSC_BLAS(cublasLtMatmulDescSetAttribute)};
  product.set(CUBLASLT_MATMUL_DESC_TRANSA, a.operation);
  product.set(CUBLASLT_MATMUL_DESC_TRANSB, b.operation);
  if (g.has_bias()) {
    product.set<std::uint32_t>(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_BIAS);
    product.set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, as_pointer(fixed + g.addend.offset));
  }

  const Gpu::Workspace& workspace = Gpu::open().workspace();
  const std::uint64_t bytes = std::min(workspace.bytes, kWorkspaceBytes);
  const Descriptor preference{
      library.make_descriptor(MSC_BLAS(cublasLtMatmulPreferenceDestroy), MSC_BLAS(cublasLtMatmulPreferenceCreate)),
      MSC_BLAS(cublasLtMatmulPreferenceSetAttribute)};
  preference.set(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, bytes);
  preference.set(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, a.alignment);
  preference.set(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, b.alignment);
  preference.set(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, c.alignment);
  preference.set(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, d.alignment);
  cublasLtMatmulHeuristicResult_t choice{};
  int count = 0;
  library.check(MSC_BLAS(cublasLtMatmulAlgoGetHeuristic)(library.handle, product.get(), a.layout.get(), b.layout.get(),
                                                         c.layout.get(), d.layout.get(), preference.get(), 1, &choice,
                                                         &count));

  library.check(MSC_BLAS(cublasLtMatmul)(
      library.handle, product.get(), scale_factor(true, is_double), a.data, a.layout.get(), b.data, b.layout.get(),
      scale_factor(adds_matrix, is_double), c.data, c.layout.get(), d.data, d.layout.get(),
      count > 0 ? &choice.algo : nullptr, as_pointer(workspace.address), bytes, stream));
}

}  // namespace msc::cuda
