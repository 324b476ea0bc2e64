// cuBLASLt's calls, as its documentation defines them.
#include <cstring>
#include <map>
#include <vector>

#include "testdata/cuda_sim/sim.h"

namespace msc::cuda::sim {

using namespace api;

namespace {

constexpr Result kNotInitialized = 1, kBadValue = 7;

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

Descriptor& from(Handle handle) { return *reinterpret_cast<Descriptor*>(handle); }

Result create(Handle* handle, Descriptor descriptor) {
  *handle = reinterpret_cast<Handle>(new Descriptor(std::move(descriptor)));
  return kSuccess;
}

Result destroy(Handle handle) {
  delete &from(handle);
  return kSuccess;
}

Result set(Handle handle, int attribute, const void* value, std::size_t bytes, bool is_wide) {
  if (bytes != (is_wide ? 8 : 4)) return kBadValue;
  std::memcpy(&(from(handle).attributes[attribute] = 0), value, bytes);
  return kSuccess;
}

template <class T>
struct Matrices {
  Matrices(const void* data, const Descriptor& layout, bool transposed)
      : rows(transposed ? layout.columns : layout.rows),
        columns(transposed ? layout.rows : layout.columns),
        down(transposed ? layout.pitch : 1),
        across(transposed ? 1 : layout.pitch),
        count(layout.get(kBatchCount, 1)),
        apart(layout.get(kBatchStride)),
        first(host_view(static_cast<const T*>(data),
                        (count - 1) * apart + (rows - 1) * down + (columns - 1) * across + 1)) {}

  T& operator()(std::int64_t batch, std::int64_t i, std::int64_t j) const {
    return first[batch * apart + i * down + j * across];
  }

  std::int64_t rows, columns, down, across, count, apart;
  T* first;
};

template <class T>
Result multiply(const Descriptor& product, T alpha, Matrices<T> a, Matrices<T> b, T beta, Matrices<T> c, Matrices<T> d,
                Stream stream) {
  const bool has_bias = product.get(kEpilogue) == kBiasEpilogue, rounds = product.compute == kComputeTf32;
  const T* bias = host_view(reinterpret_cast<const T*>(product.get(kBiasPointer)), d.rows);
  if (!a.first || !b.first || !c.first || !d.first || (has_bias && !bias) || a.rows != d.rows ||
      b.columns != d.columns || a.columns != b.rows || c.rows != d.rows || c.columns != d.columns ||
      a.count != d.count || b.count != d.count || c.count != d.count || d.first == a.first || d.first == b.first ||
      (c.first == d.first && (c.across != d.across || c.apart != d.apart)))
    return kBadValue;
  return enqueue(stream, [=] {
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
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {
MSC_BLAS_CALLS(MSC_DECLARE)

const char* cublasLtGetStatusString(Result status) {
  return status == kNotInitialized ? "the library was not initialized" : "an unsupported value or parameter was passed";
}

Result cublasLtCreate(Handle* library) { return is_broken(__func__) ? kNotInitialized : create(library, {}); }

Result cublasLtMatmulDescCreate(Handle* product, int compute, int scale_type) {
  return (compute == kCompute64) == (scale_type == kReal64) ? create(product, {.type = scale_type, .compute = compute})
                                                            : kBadValue;
}

Result cublasLtMatrixLayoutCreate(Handle* layout, int type, std::uint64_t rows, std::uint64_t columns,
                                  std::int64_t pitch) {
  const Descriptor made{type, static_cast<std::int64_t>(rows), static_cast<std::int64_t>(columns), pitch};
  return made.rows > 0 && made.columns > 0 && pitch >= made.rows ? create(layout, made) : kBadValue;
}

Result cublasLtMatmulPreferenceCreate(Handle* preference) { return create(preference, {}); }
Result cublasLtMatmulDescDestroy(Handle product) { return destroy(product); }
Result cublasLtMatrixLayoutDestroy(Handle layout) { return destroy(layout); }
Result cublasLtMatmulPreferenceDestroy(Handle preference) { return destroy(preference); }

Result cublasLtMatmulDescSetAttribute(Handle product, int attribute, const void* value, std::size_t bytes) {
  return set(product, attribute, value, bytes, attribute == kBiasPointer);
}

Result cublasLtMatrixLayoutSetAttribute(Handle layout, int attribute, const void* value, std::size_t bytes) {
  return set(layout, attribute, value, bytes, attribute == kBatchStride);
}

Result cublasLtMatmulPreferenceSetAttribute(Handle preference, int attribute, const void* value, std::size_t bytes) {
  return set(preference, attribute, value, bytes, attribute == kMaxWorkspace);
}

// The algorithm needs all the alignment and workspace that it is promised.
Result cublasLtMatmulAlgoGetHeuristic(Handle, Handle, Handle, Handle, Handle, Handle, Handle preference, int,
                                      BlasChoice* choices, int* count) {
  *choices = {};
  for (int i = 0; i < 4; ++i) choices->algorithm.data[i] = from(preference).get(kAlignmentOfA + i, 256);
  choices->algorithm.data[4] = from(preference).get(kMaxWorkspace);
  *count = 1;
  return kSuccess;
}

Result cublasLtMatmul(Handle, Handle product, const void* alpha, const void* a, Handle a_layout, const void* b,
                      Handle b_layout, const void* beta, const void* c, Handle c_layout, void* d, Handle d_layout,
                      const BlasAlgorithm* algorithm, void* workspace, std::size_t bytes, Stream stream) {
  const Descriptor& how = from(product);
  const void* const data[] = {a, b, c, d};
  const Handle layouts[] = {a_layout, b_layout, c_layout, d_layout};
  for (int i = 0; i < 4; ++i)
    if (reinterpret_cast<Address>(data[i]) % algorithm->data[i] != 0 || from(layouts[i]).type != how.type)
      return kBadValue;
  const auto spare = reinterpret_cast<Address>(workspace);
  if (is_broken(__func__) || bytes < algorithm->data[4] || spare % 256 != 0 || !host_view(spare, bytes))
    return kBadValue;
  const auto run = [&]<class T>(T) {
    return multiply<T>(how, *static_cast<const T*>(alpha), {a, from(a_layout), how.get(kTransposeA) == kTransposed},
                       {b, from(b_layout), how.get(kTransposeB) == kTransposed}, *static_cast<const T*>(beta),
                       {c, from(c_layout), false}, {d, from(d_layout), false}, stream);
  };
  return how.type == kReal64 ? run(double{}) : run(float{});
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

}  // namespace msc::cuda::sim
