// Factors large matrices with cuSOLVER. They pass through the host, which widens them and makes them column-major.
#include <cusolverDn.h>

#include <algorithm>

#include "backend/cuda/environment.h"
#include "backend/cuda/run/memory.h"
#include "backend/cuda/run/vendor.h"

namespace msc::cuda {
namespace {

using ir::Matrix;

struct DenseSolver final : VendorLibrary<cusolverStatus_t> {
  DenseSolver()
      : VendorLibrary(
            {"cuSOLVER", {{"libcusolver.so.12", "nvidia-cusolver"}, {"libcusolver.so.11", "nvidia-cusolver-cu12"}}}) {}

  cusolverDnHandle_t handle = start(MSC_FUNCTION(*this, cusolverDnCreate));
};
#define MSC_SOLVER(name) MSC_FUNCTION(opened<DenseSolver>(), name)

const DenseSolver& library() { return opened<DenseSolver>(); }

template <class T>
class Array {
 public:
  explicit Array(std::size_t count) : allocation_(Memory::instance().allocate(count * sizeof(T) + kAlignment)) {}
  explicit Array(const std::vector<T>& elements) : Array(elements.size()) {
    Gpu::open().upload(address(), elements.data(), elements.size() * sizeof(T));
  }

  T* get() const { return as_pointer<T>(address()); }
  void read(std::span<T> elements) const { Gpu::open().download(elements.data(), address(), elements.size_bytes()); }

 private:
  static constexpr Address kAlignment = 256;

  Address address() const { return (contents_of(*allocation_) + kAlignment - 1) / kAlignment * kAlignment; }

  Allocation allocation_;
};

// One routine's call, on the default stream.
class Call {
 public:
  // `ask` is the routine's query of its workspace.
  explicit Call(auto ask, auto... arguments) : size(measure(ask, arguments...)), work(size) {}

  // Gives the routine's own status.
  int run(auto routine, auto... arguments) const {
    library().check(routine(library().handle, arguments..., status_.get()));
    int status = 0;
    status_.read({&status, 1});
    return status;
  }

  const int size;
  const Array<double> work;

 private:
  static int measure(auto ask, auto... arguments) {
    int size = 0;
    library().check(ask(library().handle, arguments..., &size));
    return size;
  }

  const Array<int> status_{1};
};

class Solver final : public ir::Factorizer {
 public:
  explicit Solver(const Options& options) : options_(options) {}

  // Its workspace, of a few matrices, is counted in an int.
  bool accepts(const Matrix& a) override {
    const double steps = static_cast<double>(a.elements.size()) * a.columns;
    return steps >= static_cast<double>(large_product()) && a.elements.size() < INT32_MAX / 8 && has_solver(options_);
  }

  void factor_lu(Matrix& a, std::vector<int>& pivots) override {
    const Array<double> matrix(a.elements);
    const Array<int> swaps(a.rows);
    eliminate(matrix, swaps, a.rows);
    matrix.read(a.elements);
    swaps.read(pivots);
  }

  void solve(const Matrix& a, Matrix& b) override {
    if (b.columns == 0) return;
    const int n = a.rows;
    const Array<double> matrix(a.elements), sides(b.elements);
    const Array<int> swaps(n);
    eliminate(matrix, swaps, n)
        .run(MSC_SOLVER(cusolverDnDgetrs), CUBLAS_OP_N, n, b.columns, matrix.get(), n, swaps.get(), sides.get(), n);
    sides.read(b.elements);
  }

  int cholesky(Matrix& a) override {
    const int n = a.rows;
    const Array<double> matrix(a.elements);
    const Call call(MSC_SOLVER(cusolverDnDpotrf_bufferSize), CUBLAS_FILL_MODE_LOWER, n, matrix.get(), n);
    const int status =
        call.run(MSC_SOLVER(cusolverDnDpotrf), CUBLAS_FILL_MODE_LOWER, n, matrix.get(), n, call.work.get(), call.size);
    matrix.read(a.elements);
    for (int j = 1; j < n; ++j) std::fill_n(&a(0, j), j, 0.0);  // It may use the other triangle.
    return status;
  }

  void orthogonalize(Matrix& a) override {
    const int m = a.rows, n = a.columns;
    const Array<double> matrix(a.elements), scales(n);
    const Call reflect(MSC_SOLVER(cusolverDnDgeqrf_bufferSize), m, n, matrix.get(), m);
    reflect.run(MSC_SOLVER(cusolverDnDgeqrf), m, n, matrix.get(), m, scales.get(), reflect.work.get(), reflect.size);
    const Call expand(MSC_SOLVER(cusolverDnDorgqr_bufferSize), m, n, n, matrix.get(), m, scales.get());
    expand.run(MSC_SOLVER(cusolverDnDorgqr), m, n, n, matrix.get(), m, scales.get(), expand.work.get(), expand.size);
    matrix.read(a.elements);
  }

  int diagonalize(Matrix& a, Matrix& values) override {
    const int n = a.rows;
    const Array<double> matrix(a.elements), diagonal(n);
    const Call call(MSC_SOLVER(cusolverDnDsyevd_bufferSize), CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, n,
                    matrix.get(), n, diagonal.get());
    const int status = call.run(MSC_SOLVER(cusolverDnDsyevd), CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, n,
                                matrix.get(), n, diagonal.get(), call.work.get(), call.size);
    matrix.read(a.elements);
    diagonal.read(values.elements);
    return status;
  }

  int decompose(const Matrix& a, Matrix& values, Matrix& u, Matrix& v_transposed) override {
    const int m = a.rows, n = a.columns;
    const Array<double> matrix(a.elements), diagonal(n), left(u.elements.size()), right(v_transposed.elements.size());
    const Array<double> unconverged(n);
    const Call call(MSC_SOLVER(cusolverDnDgesvd_bufferSize), m, n);
    const int status = call.run(MSC_SOLVER(cusolverDnDgesvd), 'S', 'S', m, n, matrix.get(), m, diagonal.get(),
                                left.get(), m, right.get(), n, call.work.get(), call.size, unconverged.get());
    diagonal.read(values.elements);
    left.read(u.elements);
    right.read(v_transposed.elements);
    return status;
  }

 private:
  static Call eliminate(const Array<double>& matrix, const Array<int>& swaps, int n) {
    Call call(MSC_SOLVER(cusolverDnDgetrf_bufferSize), n, n, matrix.get(), n);
    call.run(MSC_SOLVER(cusolverDnDgetrf), n, n, matrix.get(), n, call.work.get(), swaps.get());
    return call;
  }

  const Options& options_;
};

}  // namespace

const Library& open_solver() { return library(); }

std::unique_ptr<ir::Factorizer> make_solver(const Options& options) { return std::make_unique<Solver>(options); }

}  // namespace msc::cuda
