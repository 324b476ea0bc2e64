// A product by cuBLASLt, whose matrices are column-major.
#include <algorithm>

#include "backend/cuda/calls.h"
#include "backend/cuda/vendor.h"

namespace msc::cuda {
namespace {

using Blas = Vendor<api::Blas>;

constexpr std::size_t kWorkspaceBytes = std::size_t{32} << 20;  // What NVIDIA advises for Hopper.

template <class Value>
void set(api::Result (*setter)(api::Handle, int, const void*, std::size_t), const Blas::Descriptor& descriptor,
         int attribute, Value value) {
  blas()->check(setter(descriptor.get(), attribute, &value, sizeof value));
}

struct Operand {
  Blas::Descriptor layout;
  void* data;
  std::int32_t operation;
  std::uint32_t alignment;
};

Operand describe(const device::Gemm& gemm, const device::Strided& x, std::int64_t rows, std::int64_t columns,
                 Address fixed) {
  const Blas& library = *blas();
  const std::int64_t as_is = x.transposed().pitch(columns, rows);
  const std::int64_t pitch = as_is != 0 ? as_is : x.pitch(rows, columns);
  if (as_is == 0) std::swap(rows, columns);
  Blas::Descriptor layout = library.make(library.cublasLtMatrixLayoutDestroy, library.cublasLtMatrixLayoutCreate,
                                         gemm.element_bytes == 8 ? api::kReal64 : api::kReal32, rows, columns, pitch);
  if (gemm.batch > 1) {
    set<std::int32_t>(library.cublasLtMatrixLayoutSetAttribute, layout, api::kBatchCount, gemm.batch);
    set<std::int64_t>(library.cublasLtMatrixLayoutSetAttribute, layout, api::kBatchStride, x.batch);
  }
  const Address bits = (fixed + x.offset) | (gemm.batch > 1 ? x.batch * gemm.element_bytes : 0) | 256;
  return {std::move(layout), as_pointer(fixed + x.offset), as_is != 0 ? api::kAsIs : api::kTransposed,
          static_cast<std::uint32_t>(bits & -bits)};
}

}  // namespace

void multiply(const device::Gemm& gemm, bool tf32, Address fixed, api::Stream stream) {
  const Blas& library = *blas();
  const device::Gemm g = gemm.by_columns();
  const bool is_double = g.element_bytes == 8, adds_matrix = g.has_addend != 0 && !g.has_bias();
  const Operand operands[] = {describe(g, g.a, g.m, g.k, fixed), describe(g, g.b, g.k, g.n, fixed),
                              describe(g, adds_matrix ? g.addend : g.c, g.m, g.n, fixed),
                              describe(g, g.c, g.m, g.n, fixed)};
  const auto& [a, b, c, d] = operands;

  const int compute = is_double ? api::kCompute64 : tf32 ? api::kComputeTf32 : api::kCompute32;
  const Blas::Descriptor product = library.make(library.cublasLtMatmulDescDestroy, library.cublasLtMatmulDescCreate,
                                                compute, is_double ? api::kReal64 : api::kReal32);
  set(library.cublasLtMatmulDescSetAttribute, product, api::kTransposeA, a.operation);
  set(library.cublasLtMatmulDescSetAttribute, product, api::kTransposeB, b.operation);
  if (g.has_bias()) {
    set<std::uint32_t>(library.cublasLtMatmulDescSetAttribute, product, api::kEpilogue, api::kBiasEpilogue);
    set(library.cublasLtMatmulDescSetAttribute, product, api::kBiasPointer, as_pointer(fixed + g.addend.offset));
  }

  const Gpu::Workspace& workspace = Gpu::open().workspace();
  const std::uint64_t bytes = std::min(workspace.bytes, kWorkspaceBytes);
  const Blas::Descriptor preference =
      library.make(library.cublasLtMatmulPreferenceDestroy, library.cublasLtMatmulPreferenceCreate);
  set(library.cublasLtMatmulPreferenceSetAttribute, preference, api::kMaxWorkspace, bytes);
  for (int i = 0; i < std::ssize(operands); ++i)
    set(library.cublasLtMatmulPreferenceSetAttribute, preference, api::kAlignmentOfA + i, operands[i].alignment);
  api::BlasChoice choice{};
  int count = 0;
  library.check(library.cublasLtMatmulAlgoGetHeuristic(library.handle, product.get(), a.layout.get(), b.layout.get(),
                                                       c.layout.get(), d.layout.get(), preference.get(), 1, &choice,
                                                       &count));

  static constexpr float kSingles[] = {0, 1};
  static constexpr double kDoubles[] = {0, 1};
  const auto scale = [&](bool one) -> const void* {
    return is_double ? static_cast<const void*>(&kDoubles[one]) : &kSingles[one];
  };
  library.check(library.cublasLtMatmul(library.handle, product.get(), scale(true), a.data, a.layout.get(), b.data,
                                       b.layout.get(), scale(adds_matrix), c.data, c.layout.get(), d.data,
                                       d.layout.get(), count > 0 ? &choice.algorithm : nullptr,
                                       as_pointer(workspace.address), bytes, stream));
}

}  // namespace msc::cuda
