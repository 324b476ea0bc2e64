// The operations on tensors: fused kernels, and the primitives that stayed outside them.
#include <algorithm>

#include "backend/cuda/emit/control_code.h"
#include "backend/cuda/emit/scalar_code.h"
#include "backend/runtime/site.h"
#include "middle/ops/primitive.h"

namespace msc::cuda {
namespace {

using ir::ValueId;
using enum ir::Opcode;

constexpr std::int64_t kLargestOrder = 16;  // One thread factors a larger matrix no sooner than the host would.

std::string condition_of(const ir::ShapeCheck& shape_check, const Values& values) {
  using Kind = ir::ShapeCheck::Kind;
  const std::string left = values.size(shape_check.left), right = values.size(shape_check.right);
  switch (shape_check.kind) {
    case Kind::Equal: return format("{} == {}", left, right);
    case Kind::AtMost: return format("{} <= {}", left, right);
    case Kind::Stretches: return format("{0} == {1} || {0} == 1", left, right);
    case Kind::Window: break;
  }
  return format("window_fits({}, {}, {}, {})", left, right, shape_check.step, values.size(shape_check.limit));
}

// The operands of an operation inside a kernel may never exist, so the host gets only their sizes.
void check(ControlCode& control, const ir::Op& kernel, const ir::ShapeCheck& shape_check) {
  Values& values = control.values;
  control.line(format("if (!({})) {{", condition_of(shape_check, values)));
  std::size_t position = 0;
  const auto put = [&](const std::string& word) { control.line(format("word<i64>(m, {}) = {};", position++, word)); };
  const auto is_inside = [&](ValueId value) {
    const ir::ValueInfo& info = values.function[value];
    return info.kind == ir::ValueInfo::Kind::Result && std::ranges::count(kernel.regions[0].ops, info.op) != 0;
  };
  Emitted& emitted = control.unit.emitted;
  emitted.image.sites.push_back(runtime::describe_trap(
      values.function, values.function[shape_check.op], values.sizes, [&](ir::SizeId size) { put(values.size(size)); },
      [&](ValueId scalar) { put(is_inside(scalar) ? "0" : values.name(scalar)); }));
  emitted.words = std::max(emitted.words, position);
  control.line(format("return stop(m, State::Trap, {});", emitted.image.sites.size() - 1));
  control.line("}");
}

class PrimitiveWriter {
 public:
  PrimitiveWriter(ControlCode& control, const ir::Op& op)
      : control_(control), values_(control.values), op_(op), result_(op.results[0]), job_(values_) {}

  void write() {
    write_result();
    if (bufferize::consumes(op_, 0) && !has_taken_buffer_) control_.release(op_.operands[0]);
  }

 private:
  void write_result() {
    if (op_.code == Dim) return control_.line(format("{} = {};", values_.name(result_), shape(0)[axis()]));
    if (op_.code == Reshape) return write_reshape();
    const auto is_complex = [&](ValueId value) { return ir::is_complex(values_.type(value)->dtype); };
    if (is_complex(result_) || std::ranges::any_of(op_.operands, is_complex)) return control_.perform_on_host(op_);
    // The device's `pow` takes integers too.
    if (op_.code == Pow || ir::can_expand(op_.code, values_.type(result_)->dtype)) return write_elementwise();
    switch (op_.code) {
      case Slice: return write_prefix();
      case Concat: return write_concat();
      case Gather: return write_gather();
      case Scatter:
      case ScatterAdd: return write_scatter();
      case ArgMax:
      case ArgMin: return write_extremes();
      case CumSum:
      case CumProd:
      case CumMax:
      case CumMin:
      case Recurrence: return write_scan();
      case ArgSort: return write_sort();
      case SearchSorted: return write_search();
      case Solve:
      case Det:
      case LogDet:
      case Cholesky: return write_factor();
      case RandomBits: return write_random_bits();
      default: return control_.perform_on_host(op_);
    }
  }

  Strings shape(std::size_t operand) const { return values_.extents(op_.operands[operand]); }
  std::size_t axis() const { return op_.attributes.axis(); }
  ir::DType dtype(std::size_t operand) const { return values_.type(op_.operands[operand])->dtype; }
  std::string input(std::size_t operand) { return job_.input(op_.operands[operand]); }

  static std::string count(const Strings& extents, std::size_t first = 0, std::size_t end = ir::kMaxRank) {
    return product(std::span(extents).subspan(first, std::min(end, extents.size()) - first));
  }

  void require_equal(const Strings& left, const Strings& right) {
    for (std::size_t i = 0; i < left.size(); ++i)
      if (left[i] != right[i]) control_.require(format("{} == {}", left[i], right[i]), op_);
  }

  // The operands from `first` on, as extents, which must not be negative.
  Strings requested_extents(std::size_t first) {
    Strings extents;
    for (const ValueId operand : std::span(op_.operands).subspan(first)) {
      extents.push_back(values_.size(values_.sizes.scalar(operand)));
      if (as_number(extents.back()).value_or(-1) < 0) control_.require(extents.back() + " >= 0", op_);
    }
    return extents;
  }

  void allocate(const Strings& extents) {
    control_.allocate(result_, extents, op_);
    job_.points = count(extents);
  }

  void run(std::string_view statement) {
    job_.body.line(statement);
    control_.run(job_, op_);
  }

  // The result is the first elements of operand 0, in that operand's buffer if it has one.
  void share_storage(const Strings& extents) {
    if (values_.home(result_) == bufferize::Home::Frame) return;
    control_.assign(values_.name(result_), values_.type(result_), op_.operands[0], op_, &extents);
    has_taken_buffer_ = values_.has_buffer(result_);
  }

  void write_reshape() {
    if (values_.type(result_)->is_static() && values_.type(op_.operands[0])->is_static())
      return share_storage(values_.extents(result_));
    const Strings extents = requested_extents(1);
    require_equal({count(shape(0))}, {count(extents)});
    share_storage(extents);
  }

  void write_prefix() {
    const Strings extents = requested_extents(1 + shape(0).size());
    control_.require(format("{} <= {}", extents[0], shape(0)[0]), op_);
    share_storage(extents);
  }

  void write_elementwise() {
    const ir::DType from = dtype(op_.operands.size() - 1), to = values_.type(result_)->dtype;
    const ir::Scalar element = ir::expand(op_.code, from, to);
    const std::optional<ir::Scalar> precondition = ir::precondition(op_.code, from);
    Strings x;
    if (std::ranges::all_of(op_.operands, [&](ValueId value) { return values_.type(value)->count() == 1; })) {
      for (const ValueId operand : op_.operands) x.push_back(values_.name(operand));
      if (precondition) control_.require(expression(*precondition, x), op_);
      return control_.line(format("{} = {};", values_.name(result_), expression(element, x)));
    }
    for (std::size_t i = 0; i < op_.operands.size(); ++i) {
      require_equal(shape(0), shape(i));
      x.push_back(input(i) + "[i]");
    }
    allocate(shape(0));
    job_.body.line(format("for (i64 i = team.member; i < {}; i += team.members) {{", job_.size(job_.points)));
    if (precondition) {
      job_.allow_failure();
      job_.body.line(format("if (!({})) atomicExch(&failed, 1);", expression(*precondition, x)));
    }
    job_.body.line(format("{}{}[i] = {};", precondition ? "else " : "", job_.output(result_), expression(element, x)));
    run("}");
  }

  void write_concat() {
    Strings extents = shape(0);
    Strings lengths;
    for (std::size_t i = 0; i < op_.operands.size(); ++i) {
      lengths.push_back(extents[axis()] = shape(i)[axis()]);
      require_equal(extents, shape(i));
    }
    const std::int64_t known = values_.type(result_)->shape[axis()];
    extents[axis()] = known != ir::kSymbolic ? format("{}", known) : format("({})", join(lengths, " + "));
    allocate(extents);
    job_.body.line("i64 start = 0;");
    for (std::size_t i = 0; i < op_.operands.size(); ++i) {
      const std::string length = job_.size(count(shape(i), axis()));
      job_.body.line(format("place(team, {} + start, {}, {}, {}, {});", job_.output(result_), input(i),
                            job_.size(count(extents, 0, axis())), length, job_.size(count(extents, axis()))));
      job_.body.line(format("start += {};", length));
    }
    control_.run(job_, op_);
  }

  // The shape of x[index].
  Strings picked_shape() const {
    Strings extents = shape(1);
    const Strings whole = shape(0);
    extents.insert(extents.end(), whole.begin() + 1, whole.end());
    return extents;
  }

  // Gives the arguments that follow the tensors of a gather or a scatter.
  std::string check_positions() {
    const std::string positions = job_.size(count(shape(1)));
    job_.allow_failure();
    job_.body.line(format("check_positions(team, {}, {}, {}, failed);", input(1), positions, job_.size(shape(0)[0])));
    job_.body.line("if (failed) return;");
    return format("{}, {}, {}", input(1), positions, job_.size(count(shape(0), 1)));
  }

  void write_gather() {
    allocate(picked_shape());
    const std::string rest = check_positions();
    run(format("gather(team, {}, {}, {});", job_.output(result_), input(0), rest));
  }

  void write_scatter() {
    require_equal(picked_shape(), shape(2));
    share_storage(shape(0));
    job_.points = count(shape(2));
    const std::string rest = check_positions();
    const std::string arguments = format("team, {}, {}, {}", job_.output(result_, true), input(2), rest);
    if (op_.code == ScatterAdd) return run(format("scatter_add({});", arguments));
    run(format("scatter({}, {});", arguments, job_.scratch(shape(0)[0])));
  }

  std::string lines() {
    const Strings extents = shape(0);
    job_.points = count(extents);
    return format("{{{}, {}, {}}}", job_.size(count(extents, 0, axis())), job_.size(extents[axis()]),
                  job_.size(count(extents, axis() + 1)));
  }

  void write_extremes() {
    Strings extents = shape(0);
    if (!as_number(extents[axis()])) control_.require(extents[axis()] + " > 0", op_);
    extents[axis()] = std::to_string(1);
    allocate(extents);
    run(format("find_extremes<{}>(team, {}, {}, {}, {});", element_type(widened(dtype(0))), job_.output(result_),
               input(0), lines(), fold_object(op_.code == ArgMax ? Max : Min, dtype(0))));
  }

  void write_scan() {
    const std::size_t last = op_.operands.size() - 1;
    require_equal(shape(0), shape(last));
    allocate(shape(0));
    const std::string_view wide =
        element_type(op_.code == CumSum && is_float(dtype(0)) ? ir::DType::F64 : widened(dtype(0)));
    const std::string step = op_.code == CumSum    ? "op::add(before, x)"
                             : op_.code == CumProd ? "op::mul(before, x)"
                             : op_.code == Recurrence
                                 ? format("op::add(op::mul(convert<{}>({}[i]), before), x)", wide, input(0))
                                 : fold_object(op_.code == CumMax ? Max : Min, dtype(0)) + "(before, x)";
    run(format("scan<{0}>(team, {1}, {2}, {3}, [&]({0} before, {0} x, i64 i) {{ return {4}; }});", wide,
               job_.output(result_), input(last), lines(), step));
  }

  void write_sort() {
    allocate(shape(0));
    const std::string sorted = lines();
    run(format("sort_positions<{}>(team, {}, {}, {}, {});", element_type(widened(dtype(0))), job_.output(result_),
               input(0), sorted, job_.scratch(job_.points)));
  }

  void write_search() {
    const Strings table = shape(0);
    const Strings keys = shape(1);
    require_equal(Strings(table.begin(), table.end() - 1), keys);
    allocate(keys);
    run(format("search_sorted<{}>(team, {}, {}, {}, {}, {}, {}, {});", element_type(widened(dtype(0))),
               job_.output(result_), input(0), input(1), job_.size(count(keys)), job_.size(keys.back()),
               job_.size(table.back()), op_.attributes.as<bool>()));
  }

  void write_factor() {
    const Strings matrices = shape(0);
    const std::size_t row = matrices.size() - 2;
    const std::int64_t order = as_number(matrices[row]).value_or(0);
    if (order < 1 || order > kLargestOrder || matrices.back() != matrices[row]) return control_.perform_on_host(op_);
    Strings extents = shape(op_.operands.size() - 1);
    require_equal(Strings(matrices.begin(), matrices.end() - 1), extents);
    if (op_.code == Det || op_.code == LogDet) {
      extents[row] = std::to_string(op_.code == Det ? 1 : 2);
      extents.back() = std::to_string(1);
    }
    allocate(extents);
    const std::string start = format("<{}>(team, {}, {}", order, job_.output(result_), input(0));
    const std::string batch = job_.size(count(matrices, 0, row));
    if (op_.code == Cholesky) return run(format("cholesky{}, {});", start, batch));
    if (op_.code != Solve) return run(format("determinants{}, {}, {});", start, batch, op_.code == LogDet));
    run(format("solve{}, {}, {}, {}, {});", start, input(1), batch, job_.size(extents.back()),
               op_.attributes.as<int>()));
  }

  void write_random_bits() {
    Strings extents = shape(0);
    const Strings per_key = requested_extents(1);
    extents.insert(extents.end(), per_key.begin(), per_key.end());
    allocate(extents);
    run(format("random_bits(team, {}, {}, {}, {});", job_.output(result_), job_.size(job_.points), input(0),
               job_.size(count(per_key))));
  }

  ControlCode& control_;
  Values& values_;
  const ir::Op& op_;
  ValueId result_;
  Job job_;
  bool has_taken_buffer_ = false;
};

}  // namespace

void emit_kernel(ControlCode& control, const ir::Op& op) {
  Values& values = control.values;
  const fuse::Kernel kernel = fuse::derive_kernel(values.function, op, values.sizes);
  for (const ir::ShapeCheck& shape_check : kernel.shape_checks) check(control, op, shape_check);

  for (std::size_t i = 0; i < op.results.size(); ++i) {
    const ValueId result = op.results[i];
    const std::optional<ValueId> base = kernel.results[i].base;
    if (base && values.in_registers(result)) control.assign(values.name(result), values.type(result), *base, op);
    control.bind_destination(result, values.shape(kernel.results[i].shape), op);
  }
  if (kernel.product) return emit_product(control, op, kernel);
  Job job(values);
  describe_kernel(job, values, op, kernel);
  control.run(job, op);
}

void emit_primitive(ControlCode& control, const ir::Op& op) { PrimitiveWriter(control, op).write(); }

}  // namespace msc::cuda
