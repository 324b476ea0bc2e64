// cuBLASLt's calls, as its documentation defines them.
#include <cublasLt.h>

#include <cstring>
#include <map>
#include <vector>

#include "testdata/cuda_sim/sim.h"

namespace msc::cuda::sim {

namespace {

// Any of its descriptors.
struct Descriptor {
  int type = 0;
  std::int64_t rows = 0, columns = 0, pitch = 0;
  int compute = 0;
  std::map<int, std::int64_t> attributes;

  std::int64_t get(int attribute, std::int64_t otherwise = 0) const {
    return attributes.contains(attribute) ? attributes.at(attribute) : otherwise;
  }
};

Descriptor& from(void* handle) { return *static_cast<Descriptor*>(handle); }

template <class T>
cublasStatus_t create(T** handle, Descriptor descriptor) {
  *handle = reinterpret_cast<T*>(new Descriptor(std::move(descriptor)));
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t destroy(void* handle) {
  delete &from(handle);
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t set(void* handle, int attribute, const void* value, std::size_t bytes, bool is_wide) {
  if (bytes != (is_wide ? 8 : 4)) return CUBLAS_STATUS_INVALID_VALUE;
  std::memcpy(&(from(handle).attributes[attribute] = 0), value, bytes);
  return CUBLAS_STATUS_SUCCESS;
}

template <class T>
struct Matrices {
  Matrices(const void* data, const Descriptor& layout, bool transposed)
      : rows(transposed ? layout.columns : layout.rows),
        columns(transposed ? layout.rows : layout.columns),
        down(transposed ? layout.pitch : 1),
        across(transposed ? 1 : layout.pitch),
        count(layout.get(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 1)),
        apart(layout.get(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET)),
        first(host_view(static_cast<const T*>(data),
                        (count - 1) * apart + (rows - 1) * down + (columns - 1) * across + 1)) {}

  T& operator()(std::int64_t batch, std::int64_t i, std::int64_t j) const {
    return first[batch * apart + i * down + j * across];
  }

  std::int64_t rows, columns, down, across, count, apart;
  T* first;
};

template <class T>
cublasStatus_t multiply(const Descriptor& product, T alpha, Matrices<T> a, Matrices<T> b, T beta, Matrices<T> c,
                        Matrices<T> d, CUstream stream) {
  const bool has_bias = product.get(CUBLASLT_MATMUL_DESC_EPILOGUE) == CUBLASLT_EPILOGUE_BIAS,
             rounds = product.compute == CUBLAS_COMPUTE_32F_FAST_TF32;
  const T* bias = host_view(reinterpret_cast<const T*>(product.get(CUBLASLT_MATMUL_DESC_BIAS_POINTER)), d.rows);
  if (!a.first || !b.first || !c.first || !d.first || (has_bias && !bias) || a.rows != d.rows ||
      b.columns != d.columns || a.columns != b.rows || c.rows != d.rows || c.columns != d.columns ||
      a.count != d.count || b.count != d.count || c.count != d.count || d.first == a.first || d.first == b.first ||
      (c.first == d.first && (c.across != d.across || c.apart != d.apart)))
    return CUBLAS_STATUS_INVALID_VALUE;
  const CUresult queued = enqueue(stream, [=] {
    log(rounds ? "cublas-tf32" : "cublas", d.count * d.rows * d.columns * a.columns);
    std::vector<T> sums;
    for (std::int64_t batch = 0; batch < d.count; ++batch) {
      for (std::int64_t j = 0; j < d.columns; ++j) {
        sums.assign(d.rows, 0);
        for (std::int64_t k = 0; k < a.columns; ++k)
          for (std::int64_t i = 0; i < d.rows; ++i)
            sums[i] += rounds ? as_tf32(a(batch, i, k)) * as_tf32(b(batch, k, j)) : a(batch, i, k) * b(batch, k, j);
        for (std::int64_t i = 0; i < d.rows; ++i)
          d(batch, i, j) = alpha * sums[i] + (beta == 0 ? 0 : beta * c(batch, i, j)) + (has_bias ? bias[i] : 0);
      }
    }
  });
  return queued == CUDA_SUCCESS ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

}  // namespace

}  // namespace msc::cuda::sim

using namespace msc::cuda::sim;

extern "C" {

const char* cublasLtGetStatusString(cublasStatus_t status) {
  return status == CUBLAS_STATUS_NOT_INITIALIZED ? "the library was not initialized"
                                                 : "an unsupported value or parameter was passed";
}

cublasStatus_t cublasLtCreate(cublasLtHandle_t* library) {
  return is_broken(__func__) ? CUBLAS_STATUS_NOT_INITIALIZED : create(library, {});
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* product, cublasComputeType_t compute,
                                        cudaDataType_t scale_type) {
  return (compute == CUBLAS_COMPUTE_64F) == (scale_type == CUDA_R_64F)
             ? create(product, {.type = scale_type, .compute = compute})
             : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* layout, cudaDataType_t type, std::uint64_t rows,
                                          std::uint64_t columns, std::int64_t pitch) {
  const Descriptor made{type, static_cast<std::int64_t>(rows), static_cast<std::int64_t>(columns), pitch};
  return made.rows > 0 && made.columns > 0 && pitch >= made.rows ? create(layout, made) : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* preference) { return create(preference, {}); }
cublasStatus_t cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t product) { return destroy(product); }
cublasStatus_t cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t layout) { return destroy(layout); }
cublasStatus_t cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t preference) { return destroy(preference); }

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t product, cublasLtMatmulDescAttributes_t attribute,
                                              const void* value, std::size_t bytes) {
  return set(product, attribute, value, bytes, attribute == CUBLASLT_MATMUL_DESC_BIAS_POINTER);
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t layout,
                                                cublasLtMatrixLayoutAttribute_t attribute, const void* value,
                                                std::size_t bytes) {
  return set(layout, attribute, value, bytes, attribute == CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET);
}

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t preference,
                                                    cublasLtMatmulPreferenceAttributes_t attribute, const void* value,
                                                    std::size_t bytes) {
  return set(preference, attribute, value, bytes, attribute == CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES);
}

// The algorithm needs all the alignment and workspace that it is promised.
cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t, cublasLtMatmulDesc_t, cublasLtMatrixLayout_t,
                                              cublasLtMatrixLayout_t, cublasLtMatrixLayout_t, cublasLtMatrixLayout_t,
                                              cublasLtMatmulPreference_t preference, int,
                                              cublasLtMatmulHeuristicResult_t* choices, int* count) {
  *choices = {};
  for (int i = 0; i < 4; ++i)
    choices->algo.data[i] = from(preference).get(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES + i, 256);
  choices->algo.data[4] = from(preference).get(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES);
  *count = 1;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t, cublasLtMatmulDesc_t product, const void* alpha, const void* a,
                              cublasLtMatrixLayout_t a_layout, const void* b, cublasLtMatrixLayout_t b_layout,
                              const void* beta, const void* c, cublasLtMatrixLayout_t c_layout, void* d,
                              cublasLtMatrixLayout_t d_layout, const cublasLtMatmulAlgo_t* algorithm, void* workspace,
                              std::size_t bytes, CUstream stream) {
  const Descriptor& how = from(product);
  const void* const data[] = {a, b, c, d};
  const cublasLtMatrixLayout_t layouts[] = {a_layout, b_layout, c_layout, d_layout};
  for (int i = 0; i < 4; ++i)
    if (reinterpret_cast<CUdeviceptr>(data[i]) % algorithm->data[i] != 0 || from(layouts[i]).type != how.type)
      return CUBLAS_STATUS_INVALID_VALUE;
  const auto spare = reinterpret_cast<CUdeviceptr>(workspace);
  if (is_broken(__func__) || bytes < algorithm->data[4] || spare % 256 != 0 || !host_view(spare, bytes))
    return CUBLAS_STATUS_INVALID_VALUE;
  const auto run = [&]<class T>(T) {
    return multiply<T>(how, *static_cast<const T*>(alpha),
                       {a, from(a_layout), how.get(CUBLASLT_MATMUL_DESC_TRANSA) == CUBLAS_OP_T},
                       {b, from(b_layout), how.get(CUBLASLT_MATMUL_DESC_TRANSB) == CUBLAS_OP_T},
                       *static_cast<const T*>(beta), {c, from(c_layout), false}, {d, from(d_layout), false}, stream);
  };
  return how.type == CUDA_R_64F ? run(double{}) : run(float{});
}
}
