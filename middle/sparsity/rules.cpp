#include "middle/sparsity/rules.h"

#include <algorithm>
#include <numeric>

#include "middle/ops/fail.h"
#include "middle/ops/primitive.h"
#include "support/function_ref.h"

namespace msc::sparsity {
namespace {

using enum ir::Opcode;
using ir::Shape, ir::Tensor, ir::count_of;
using Places = std::vector<std::int64_t>;

Tensor numbered(Shape shape) {
  return evaluate(Iota, {Tensor::of_int(ir::DType::I64, count_of(shape))}).reshaped(shape);
}

bool is_matrix(Shape shape) { return shape.size() >= 2 && shape.back() > 1 && shape[shape.size() - 2] > 1; }

class Rule {
 public:
  Rule(Domain& domain, const ir::Op& op, std::span<Value> operands)
      : domain_(domain), sets_(domain.sets), op_(op), row_(primitive(op.code)), x_(operands) {
    for (const Value& operand : x_) result_.sources |= operand.sources;
  }

  Value apply() && {
    if (op_.code == Dim) return {Tensor::of_int(ir::DType::I64, x_[0].shape[op_.attributes.axis()]), 0};
    if (std::ranges::all_of(x_, [](const Value& x) { return static_cast<bool>(x.known); })) return evaluated();
    if (Value* const deciding = deciding_operand()) return std::move(*deciding);
    infer_form();
    if (row_.is(ir::kNoTangent) || result_.dtype == ir::DType::Bool) return std::move(result_);
    for (std::size_t i = 0; i < x_.size(); ++i)
      if (holds_data(i)) result_.is_tracked = result_.is_tracked || x_[i].is_tracked;
    ask_for_structure();
    if (has_structure()) result_.elements = elements();
    return std::move(result_);
  }

 private:
  bool holds_data(std::size_t i) const {
    if ((row_.is(ir::kIndexed) && i == 1) || (op_.code == Select && i == 0)) return false;
    return i < row_.signature.tensors || row_.signature.rest == ir::Signature::Rest::Tensors;
  }

  // Whether the operand says where elements are read or written.
  bool holds_places(std::size_t i) const {
    if (row_.is(ir::kIndexed)) return i == 1;
    return has_window() && i >= row_.signature.tensors && i < row_.signature.tensors + x_[0].shape.size();
  }

  bool has_window() const { return op_.code == Slice || op_.code == Update || op_.code == AddAt; }
  bool is_product() const { return op_.code == Mul || op_.code == Mul0; }

  // Whether a tensor is more like a matrix over the inputs than like a field of them. Only then is it worth making
  // the pattern depend on its zeros.
  bool is_quadratic(Shape shape) const {
    const auto count = static_cast<double>(count_of(shape));
    const auto inputs = static_cast<double>(domain_.inputs);
    return shape.size() >= 2 && count * count > inputs * inputs * inputs;
  }

  Value evaluated() {
    std::vector<Tensor> tensors;
    tensors.reserve(x_.size());
    for (Value& x : x_) tensors.push_back(std::move(x.known));
    return {evaluate(op_.code, tensors, op_.attributes), result_.sources};
  }

  // The operand that a known bool makes the result.
  Value* deciding_operand() {
    for (std::size_t i = 0; i < (op_.code == And || op_.code == Or ? 2 : op_.code == Select ? 1 : 0); ++i) {
      if (!x_[i].known || x_[i].dtype != ir::DType::Bool || x_[i].known.count() != 1) continue;
      const bool truth = x_[i].known.int_at(0) != 0;
      Value& chosen = x_[op_.code == Select ? (truth ? 1 : 2) : truth == (op_.code == Or) ? i : 1 - i];
      chosen.sources |= x_[i].sources;
      return &chosen;
    }
    return nullptr;
  }

  void infer_form() {
    std::vector<ir::Operand> described;
    described.reserve(x_.size());
    Sources extents = 0;
    for (std::size_t i = 0; i < x_.size(); ++i) {
      const Value& x = x_[i];
      described.push_back({x.dtype, x.shape});
      if (x.known && x.dtype == ir::DType::I64 && x.shape.size() == 0) described.back().known = x.known.int_at(0);
      if (!x.known && !holds_data(i) && !holds_places(i)) extents |= x.sources;
    }
    const ir::Form form = infer(op_.code, described, op_.attributes);
    if (count_of(form.shape) == ir::kSymbolic || std::ranges::count(form.shape, ir::kSymbolic) > 0)
      domain_.demand(extents != 0 ? extents : result_.sources);
    result_.dtype = form.dtype;
    result_.shape = form.shape;
  }

  void ask_for_structure() const {
    const bool is_large = is_quadratic(result_.shape);
    for (std::size_t i = 0; i < x_.size(); ++i) {
      const Value& x = x_[i];
      if (x.known) continue;
      if (holds_places(i) && result_.is_tracked) domain_.demand(x.sources);
      if (is_large && (x.dtype == ir::DType::Bool || (holds_places(i) && row_.is(ir::kPartialWrite))))
        domain_.wish_for_values(x.sources);
      constexpr std::int64_t kShortSum = 8;
      const bool is_long_sum = op_.code == MatMul && is_matrix(x.shape) &&
                               (x_[0].shape[x.shape.size() - 1] > kShortSum || is_quadratic(x.shape));
      if (is_long_sum || (is_large && is_product())) domain_.wish_for_zeros(x.sources);
    }
  }

  // Whether any element of the result may be other than kEmpty.
  bool has_structure() const {
    if (result_.is_tracked) return true;
    const bool shows_zeros = !row_.is(ir::kElementwise) || is_quadratic(result_.shape) || op_.code == Select;
    bool has_zeros = false;
    for (std::size_t i = 0; i < x_.size(); ++i) {
      if (holds_places(i) && !x_[i].known) return false;
      has_zeros = has_zeros || (holds_data(i) && (x_[i].elements || (x_[i].known && shows_zeros)));
    }
    return has_zeros;
  }

  Elements elements() {
    if (row_.is(ir::kElementwise)) return elementwise();
    if (has_window() || row_.is(ir::kIndexed)) return accessed();
    switch (op_.code) {
      case Broadcast:
      case Reshape:
      case Transpose:
      case Concat:
      case Unfold: return moved();
      case Sum:
      case SumTo: return summed(spread_places());
      case Fold: return summed(window_places());
      case MatMul: return matrix_product();
      case CumSum: return scanned(0);
      case Recurrence: return x_[0].is_tracked ? mixed() : scanned(1);
      case Solve:
      case SolveBanded: return x_[0].is_tracked ? mixed() : solved();
      default: return mixed();
    }
  }

  std::span<const SetId> sets_of(std::size_t i) { return domain_.elements_of(x_[i]).all(); }

  // The same for a factor. A coefficient that is 0 in this call is still an entry of the pattern.
  std::span<const SetId> sets_of_factor(std::size_t i, bool trusts_zeros) {
    if (x_[i].known && !trusts_zeros) x_[i].elements = Elements(x_[i].shape, kEmpty);
    return sets_of(i);
  }

  SetId times(SetId a, SetId b) {
    if (std::min(a, b) == kZero) return kZero;
    return domain_.order == 2 && std::min(a, b) > kEmpty ? sets_.product(a, b) : sets_.unite(a, b);
  }

  // For any function of what is in the set.
  SetId bent(SetId set) { return std::max(domain_.order == 2 ? sets_.unite(set, times(set, set)) : set, kEmpty); }

  template <class SetAt>
  Elements generated(SetAt set_at) const {
    Tensor sets = Tensor::uninitialized(ir::DType::U32, result_.shape);
    auto* const data = sets.mutable_data<SetId>();
    for (std::int64_t i = 0, count = sets.count(); i < count; ++i) data[i] = set_at(i);
    return Elements(std::move(sets));
  }

  Elements elementwise() {
    if (is_product()) {
      const std::span a = sets_of_factor(0, is_quadratic(result_.shape));
      const std::span b = sets_of_factor(1, is_quadratic(result_.shape));
      return generated([&](std::int64_t i) { return times(a[i], b[i]); });
    }
    const std::span a = sets_of(op_.code == Select ? 1 : 0);
    const std::span b = sets_of(x_.size() - 1);
    if (op_.code == Select && x_[0].known) {
      const bool* const condition = x_[0].known.data<bool>();
      return generated([&](std::int64_t i) { return condition[i] ? a[i] : b[i]; });
    }
    if (op_.code == Div) return generated([&](std::int64_t i) { return times(a[i], bent(b[i])); });
    if (row_.is(ir::kLinear) || op_.code == Add || op_.code == Sub || op_.code == Select || op_.code == Cast)
      return generated([&](std::int64_t i) { return sets_.unite(a[i], b[i]); });
    return generated([&](std::int64_t i) {
      SetId all = kEmpty;
      for (std::size_t operand = 0; operand < x_.size(); ++operand) all = sets_.unite(all, sets_of(operand)[i]);
      return bent(all);
    });
  }

  Elements moved() {
    std::vector<Tensor> tensors;
    for (std::size_t i = 0; i < x_.size(); ++i) {
      tensors.push_back(holds_data(i) ? domain_.elements_of(x_[i]).tensor() : x_[i].known);
      x_[i].elements = {};  // So that a list grows in place.
    }
    return Elements(evaluate(op_.code, tensors, op_.attributes));
  }

  // For each element of a sum's operand, the one of the result that it is added to.
  Tensor spread_places() const {
    std::vector<Tensor> operands{numbered(result_.shape)};
    for (const std::int64_t extent : x_[0].shape) operands.push_back(Tensor::of_int(ir::DType::I64, extent));
    return evaluate(Broadcast, operands);
  }

  Tensor window_places() const {
    const ir::Attributes& fold = op_.attributes;
    return evaluate(Unfold, {numbered(result_.shape)},
                    {.ints = {fold.axis(), x_[0].shape[fold.axis()], fold.window_step(), fold.dilation()}});
  }

  void add_to(Elements& sums, const std::int64_t* places, std::span<const SetId> terms) {
    std::vector<PlacedSet> placed;
    for (std::size_t i = 0; i < terms.size(); ++i)
      if (terms[i] != kZero) placed.push_back({places[i], terms[i]});
    for (const auto [place, set] : sets_.unite_by_place(std::move(placed)))
      sums.set(place, sets_.unite(sums[place], set));
  }

  Elements summed(const Tensor& places) {
    if (places.count() != count_of(x_[0].shape)) return mixed();
    Elements sums(result_.shape, kZero);
    add_to(sums, places.data<std::int64_t>(), sets_of(0));
    return sums;
  }

  // The places in operand 0 of a part of that shape, in time that does not grow with the whole.
  Places places_of_part(Shape part) const {
    const Shape whole = x_[0].shape;
    Places places{0};
    const auto descend = [&](std::size_t axis, std::int64_t count, FunctionRef<std::int64_t(std::int64_t)> index_at) {
      Places deeper;
      deeper.reserve(places.size() * count);
      for (const std::int64_t place : places) {
        for (std::int64_t i = 0; i < count; ++i) {
          const std::int64_t index = index_at(i);
          if (index < 0 || index >= whole[axis])
            ir::fail("IndexError", "index {} is out of bounds for axis {} with size {}", index, axis, whole[axis]);
          deeper.push_back(place * whole[axis] + index);
        }
      }
      places = std::move(deeper);
    };
    if (count_of(part) == 0) return {};
    for (std::size_t axis = 0; axis < whole.size(); ++axis) {
      if (has_window()) {
        const std::int64_t start = x_[row_.signature.tensors + axis].known.int_at(0);
        descend(axis, part[axis], [&](std::int64_t i) { return start + i * op_.attributes.steps()[axis]; });
      } else if (axis == 0) {
        descend(axis, x_[1].known.count(), [&](std::int64_t i) { return x_[1].known.data<std::int64_t>()[i]; });
      } else {
        descend(axis, whole[axis], std::identity());
      }
    }
    return places;
  }

  Elements accessed() {
    Elements whole = std::move(domain_.elements_of(x_[0]));
    if (!row_.is(ir::kPartialWrite)) {
      const Places places = places_of_part(result_.shape);
      return generated([&](std::int64_t i) { return whole[places[i]]; });
    }
    const std::size_t written = row_.signature.tensors - 1;
    const Places places = places_of_part(x_[written].shape);
    const std::span part = sets_of(written);
    if (op_.code == AddAt || op_.code == ScatterAdd) {
      add_to(whole, places.data(), part);
    } else {
      for (std::size_t i = 0; i < part.size(); ++i) whole.set(places[i], part[i]);
    }
    return whole;
  }

  Elements matrix_product() {
    const std::size_t rank = result_.shape.size();
    const std::int64_t m = result_.shape[rank - 2], n = result_.shape[rank - 1], k = x_[0].shape[rank - 1];
    const std::span a = sets_of_factor(0, is_matrix(x_[0].shape));
    const std::span b = sets_of_factor(1, is_matrix(x_[1].shape));
    std::vector<SetId> terms;
    const auto sum_over_k = [&](auto term_at) {
      terms.clear();
      for (std::int64_t i = 0; i < k; ++i)
        if (const SetId term = term_at(i); term != kZero) terms.push_back(term);
      return sets_.unite(terms);
    };
    const auto left = [&](std::int64_t row, std::int64_t i) { return a[row * k + i]; };
    const auto right = [&](std::int64_t column, std::int64_t i) { return b[(column / n * k + i) * n + column % n]; };
    const auto column_of = [&](std::int64_t place) { return place / (m * n) * n + place % n; };
    const bool makes_pairs = domain_.order == 2 && x_[0].is_tracked && x_[1].is_tracked;
    if (makes_pairs || k == 0 || std::ranges::count(a, kZero) + std::ranges::count(b, kZero) > 0) {
      return generated([&](std::int64_t place) {
        const std::int64_t row = place / n;
        const SetId* const column = k == 0 ? nullptr : &b[place / (m * n) * k * n + place % n];
        return sum_over_k([&](std::int64_t i) { return times(left(row, i), column[i * n]); });
      });
    }
    // Each element depends on a whole row and a whole column.
    std::vector<SetId> rows, columns;
    for (std::int64_t row = 0; row < std::ssize(a) / k; ++row)
      rows.push_back(sum_over_k([&](std::int64_t i) { return left(row, i); }));
    for (std::int64_t column = 0; column < std::ssize(b) / k; ++column)
      columns.push_back(sum_over_k([&](std::int64_t i) { return right(column, i); }));
    return generated([&](std::int64_t place) { return sets_.unite(rows[place / n], columns[column_of(place)]); });
  }

  Elements scanned(std::size_t operand) {
    const Shape along = Shape(result_.shape).subspan(op_.attributes.axis());
    const std::int64_t stride = count_of(along.subspan(1)), period = count_of(along);
    Elements sums = std::move(domain_.elements_of(x_[operand]));
    for (std::int64_t i = 0, count = count_of(result_.shape); i < count; ++i)
      if (i % period >= stride) sums.set(i, sets_.unite(sums[i - stride], sums[i]));
    return sums;
  }

  // Each column of a solution depends on that of the right-hand side.
  Elements solved() {
    const Shape matrix = Shape(result_.shape).last(2);
    const auto column_of = [&](std::int64_t place) { return place / count_of(matrix) * matrix[1] + place % matrix[1]; };
    Places places(count_of(result_.shape));
    for (std::int64_t i = 0; i < std::ssize(places); ++i) places[i] = column_of(i);
    Elements columns(result_.shape, kZero);
    add_to(columns, places.data(), sets_of(1));
    return generated([&](std::int64_t i) { return columns[places[i]]; });
  }

  // All to all, within each matrix of a batch.
  Elements mixed() {
    constexpr ir::Opcode kBatched[] = {Solve, SolveBanded, Sylvester, Det, LogDet, Cofactor, Cholesky,
                                       Lu,    Qr,          Eigh,      Svd, Eig,    Sqrtm,    Fft};
    const Shape shape = result_.shape;
    const std::int64_t batch = std::ranges::count(kBatched, op_.code) > 0 ? count_of(shape.first(shape.size() - 2)) : 1;
    std::vector<SetId> unions(batch, kEmpty);
    for (std::size_t operand = 0; operand < x_.size(); ++operand) {
      if (!x_[operand].is_tracked) continue;
      const std::span sets = sets_of(operand);
      for (std::int64_t i = 0; i < batch; ++i)
        unions[i] = sets_.unite(unions[i], sets_.unite(sets.subspan(i * (sets.size() / batch), sets.size() / batch)));
    }
    const bool is_linear = row_.is(ir::kLinear) || (op_.code == SparseSolve && !x_[0].is_tracked);
    if (!is_linear) std::ranges::transform(unions, unions.begin(), [&](SetId set) { return bent(set); });
    return generated([&, count = count_of(shape)](std::int64_t i) { return unions[i / (count / batch)]; });
  }

  Domain& domain_;
  IndexSets& sets_;
  const ir::Op& op_;
  const ir::Primitive& row_;
  std::span<Value> x_;
  Value result_;
};

}  // namespace

Value apply(Domain& domain, const ir::Op& op, std::span<Value> operands) { return Rule(domain, op, operands).apply(); }

}  // namespace msc::sparsity
