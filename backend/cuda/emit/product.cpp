// A matrix product: a job if it is small, and a call of cuBLASLt if it is large.
#include <algorithm>

#include "backend/cuda/emit/bounce_buffers.h"
#include "backend/cuda/emit/scalar_code.h"
#include "middle/ir/walk.h"

namespace msc::cuda {
namespace {

using device::Gemm;
using device::Strided;
using fuse::Access;

// About this many multiply-adds cost a thread as much as one point of an elementwise kernel.
constexpr int kStepsPerPoint = 8;
// A product of run-time size costs a return to the host, so it must be this much larger.
constexpr std::int64_t kRunTimeFactor = 16;

// Whether each element is a 16-bit float that was widened.
bool holds_halves(const ir::Function& function, ir::ValueId value) {
  using enum ir::Opcode;
  while (const ir::Op* op = producer(function, value)) {
    if (op->code == Cast)
      return widened(function.type_of(op->operands[0])->dtype) != function.type_of(op->operands[0])->dtype;
    if (op->code == Kernel)
      value = op->regions[0].yields[std::ranges::find(op->results, value) - op->results.begin()];
    else if (op->code == Reshape || op->code == Transpose)
      value = op->operands[0];
    else
      break;
  }
  return false;
}

class ProductWriter {
 public:
  ProductWriter(ControlCode& control, const ir::Op& op, const fuse::Kernel& kernel)
      : control_(control),
        values_(control.values),
        sizes_(values_.sizes),
        policy_(control.unit.policy),
        op_(op),
        kernel_(kernel),
        parts_(*kernel.product),
        c_{op.results[0], parts_.c},
        dtype_(kernel.results[0].dtype),
        axes_(values_.shape(kernel.axes)),
        m_(axes_.size() - 3),
        n_(m_ + 1),
        k_(m_ + 2) {}

  void write() {
    if (!std::ranges::all_of(kernel_.axes, [&](ir::SizeId axis) { return sizes_.known(axis).has_value(); }))
      return may_be_large() && policy_.has_blas() ? write_run_time_call() : write_job();
    const Gemm gemm{static_cast<device::i64>(size_of(dtype_)), *as_number(batch()), extent(m_), extent(n_), extent(k_)};
    gemm.is_large(policy_.large) && policy_.has_blas() ? write_fixed_call(gemm) : write_job();
  }

 private:
  std::string batch() const { return product(std::span(axes_).first(m_)); }
  std::int64_t extent(std::size_t axis) const { return *as_number(axes_[axis]); }

  LibraryCall library_call(decltype(LibraryCall::work) work) const {
    return {std::move(work), dtype_,
            holds_halves(values_.function, parts_.a.tensor) && holds_halves(values_.function, parts_.b.tensor)};
  }

  void write_job() {
    Job job(values_);
    const auto matrix = [&](const std::string& pointer, const fuse::IndexMap& map, std::size_t row,
                            std::size_t column) {
      return format("{{{} + {}, {}, {}}}", pointer, job.position(map, m_), job.size(values_.size(map.strides[row])),
                    job.size(values_.size(map.strides[column])));
    };
    job.body.line(format("multiply<{}>(team, {}, {}, {}, {}, [&](i64 batch) {{", element_type(dtype_),
                         job.size(batch()), job.size(axes_[m_]), job.size(axes_[n_]), job.size(axes_[k_])));
    job.write_indices("batch", std::span(axes_).first(m_));
    const Strings matrices{matrix(job.input(parts_.a.tensor), parts_.a.map, m_, k_),
                           matrix(job.input(parts_.b.tensor), parts_.b.map, k_, n_),
                           parts_.addend ? matrix(job.input(parts_.addend->tensor), parts_.addend->map, m_, n_) : "{}",
                           matrix(job.output(c_.tensor), c_.map, m_, n_)};
    job.body.line(format("return Product<{}>{{{}}};", element_type(dtype_), join(matrices)));
    job.body.line("});");

    Strings factors = axes_;
    const std::optional<std::int64_t> depth = as_number(axes_[k_]);
    factors[k_] =
        depth ? format("{}", *depth / kStepsPerPoint + 1) : format("({} / {} + 1)", axes_[k_], kStepsPerPoint);
    job.points = product(factors);
    control_.run(job, op_);
  }

  // The one stride that steps through all the batch axes, if there is one.
  std::optional<ir::SizeId> batch_stride(const fuse::IndexMap& map) const {
    std::optional<ir::SizeId> stride;
    ir::SizeId inner = ir::kOne;
    for (std::size_t axis = m_; axis-- > 0;) {
      if (kernel_.axes[axis] == ir::kOne) continue;
      if (!stride) stride = map.strides[axis];
      if (map.strides[axis] != sizes_.mul(*stride, inner)) return std::nullopt;
      inner = sizes_.mul(inner, kernel_.axes[axis]);
    }
    return stride.value_or(ir::kZero);
  }

  // A product of static size, whose call a graph can hold.

  std::optional<Strided> in_place(const Access& x, std::size_t row, std::size_t column) const {
    const std::optional<ir::SizeId> between = batch_stride(x.map);
    if (!between || !values_.is_fixed(x.tensor)) return std::nullopt;
    const auto offset = sizes_.known(x.map.offset), apart = sizes_.known(*between);
    const auto down = sizes_.known(x.map.strides[row]), across = sizes_.known(x.map.strides[column]);
    if (!offset || !apart || !down || !across) return std::nullopt;
    return Strided{values_.offset(x.tensor) + *offset * static_cast<std::int64_t>(size_of(dtype_)), *apart, *down,
                   *across};
  }

  // A copy in which the rows are dense. With `once`, it is of the first matrix alone.
  Strided dense_copy(BounceBuffers& bounce, const Access& x, std::size_t row, std::size_t column, bool once) const {
    ir::SizeIds axes;
    fuse::IndexMap map{x.map.offset};
    const auto add = [&](std::size_t axis) {
      axes.push_back(kernel_.axes[axis]);
      map.strides.push_back(x.map.strides[axis]);
    };
    for (std::size_t axis = 0; axis < m_ && !once; ++axis) add(axis);
    add(row);
    add(column);
    return {&x == &c_ ? bounce.write(x.tensor, axes, map) : bounce.read(x.tensor, axes, map),
            once ? 0 : extent(row) * extent(column), extent(column), 1};
  }

  Strided place(BounceBuffers& bounce, const Access& x, std::size_t row, std::size_t column) const {
    const std::optional<Strided> own = in_place(x, row, column);
    if (own && own->is_matrix(extent(row), extent(column))) return *own;
    const bool once = batch_stride(x.map) == ir::kZero;
    return x.map.strides[row] == ir::kOne ? dense_copy(bounce, x, column, row, once).transposed()
                                          : dense_copy(bounce, x, row, column, once);
  }

  void place_addend(BounceBuffers& bounce, Gemm& gemm, const Access& x) const {
    gemm.has_addend = 1;
    const std::optional<Strided> own = in_place(x, m_, n_);
    if (own && (gemm.addend = *own, gemm.takes_addend())) return;
    const bool by_rows = gemm.c.pitch(gemm.m, gemm.n) != 0;
    const std::size_t dense = by_rows ? n_ : m_, other = by_rows ? m_ : n_;
    gemm.addend = {0, 0, by_rows ? 0 : 1, by_rows ? 1 : 0};
    if (x.map.strides[other] == ir::kZero && gemm.by_columns().has_bias()) {
      gemm.addend.offset = bounce.read(x.tensor, {kernel_.axes[dense]}, {x.map.offset, {x.map.strides[dense]}});
    } else {
      gemm.addend = dense_copy(bounce, x, other, dense, false);
      if (!by_rows) gemm.addend = gemm.addend.transposed();
    }
  }

  void write_fixed_call(Gemm gemm) {
    BounceBuffers bounce(control_, op_);
    gemm.a = place(bounce, parts_.a, m_, k_);
    gemm.b = place(bounce, parts_.b, k_, n_);
    gemm.c = place(bounce, c_, m_, n_);
    if (parts_.addend) place_addend(bounce, gemm, *parts_.addend);
    bounce.call(library_call(gemm));
  }

  // A product of a size that only the run knows. It has no bounce buffers: a job takes what the library cannot.

  bool may_be_large() const {
    const auto is_usable = [&](const Access& x) { return !values_.in_registers(x.tensor) && batch_stride(x.map); };
    return is_usable(parts_.a) && is_usable(parts_.b) && is_usable(c_) && (!parts_.addend || is_usable(*parts_.addend));
  }

  std::string strided(const Access& x, std::size_t row, std::size_t column) {
    return format("{{offset_of(m, {} + {}), {}, {}, {}}}", values_.elements(x.tensor), values_.size(x.map.offset),
                  values_.size(*batch_stride(x.map)), values_.size(x.map.strides[row]),
                  values_.size(x.map.strides[column]));
  }

  void write_run_time_call() {
    Emitted& emitted = control_.unit.emitted;
    emitted.words = std::max(emitted.words, sizeof(Gemm) / sizeof(runtime::Word));
    control_.line(format("word<Gemm>(m, 0) = {{{}, {}, {}, {}, {}, {}, {}, {}{}}};", size_of(dtype_), batch(),
                         axes_[m_], axes_[n_], axes_[k_], strided(parts_.a, m_, k_), strided(parts_.b, k_, n_),
                         strided(c_, m_, n_), parts_.addend ? ", 1, " + strided(*parts_.addend, m_, n_) : ""));
    control_.line(format("if (word<Gemm>(m, 0).is_large({}) && word<Gemm>(m, 0).suits_library()) {{",
                         policy_.large * kRunTimeFactor));
    control_.call_library(library_call(RunTimeProduct{}), op_);
    control_.line("} else {");
    write_job();
    control_.line("}");
  }

  ControlCode& control_;
  Values& values_;
  ir::Sizes& sizes_;
  const LibraryPolicy& policy_;
  const ir::Op& op_;
  const fuse::Kernel& kernel_;
  const fuse::Product& parts_;
  const Access c_;
  const ir::DType dtype_;
  const Strings axes_;
  const std::size_t m_, n_, k_;  // The positions of those axes.
};

}  // namespace

void emit_product(ControlCode& control, const ir::Op& op, const fuse::Kernel& kernel) {
  ProductWriter(control, op, kernel).write();
}

}  // namespace msc::cuda
