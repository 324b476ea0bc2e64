#include "middle/ops/verify.h"

#include <algorithm>
#include <unordered_map>

#include "middle/ir/convolution.h"
#include "middle/ops/draw.h"
#include "middle/ops/rows.h"

namespace msc::ir {
namespace {

using enum Opcode;
using Types = std::span<const Type* const>;
using Callees = std::unordered_map<std::string_view, const Function*>;

template <class... Args>
void require(bool holds, fmt::format_string<Args...> format, Args&&... arguments) {
  if (!holds) throw_op_error("ValueError", format, fmt::make_format_args(arguments...));
}

void require_flow(Types from, Types to, std::string_view what) {
  require(from.size() == to.size(), "{}: expected {} values, but got {}", what, to.size(), from.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (!admits(to[i], from[i]))
      fail("ValueError", "{}: value {} is {}, where {} is expected", what, i, from[i]->text(), to[i]->text());
  }
}

// Derivatives have their values' types, but either side may know an extent that the other does not.
void require_alike(Types a, Types b, std::string_view what, bool same_dtype = true) {
  require(a.size() == b.size(), "{}: expected {} values, but got {}", what, b.size(), a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    Extents shape(a[i]->shape);
    if (a[i]->kind != b[i]->kind || !unify(shape, b[i]->shape) || (same_dtype && !join(a[i], b[i])))
      fail("ValueError", "{}: value {} is {}, where {} is expected", what, i, a[i]->text(), b[i]->text());
  }
}

void require_tensors(Types types, std::string_view what) {
  require(std::ranges::all_of(types, &Type::is_tensor), "{} must be tensors", what);
}

bool is_static_tensor(const Type* type) { return type->is_tensor() && type->is_static(); }

bool can_have_its_purpose(const Op& op) {
  switch (op.attributes.purpose) {
    case Purpose::None: return true;
    case Purpose::Division: return op.code == Cast;
    case Purpose::Assumption: return op.code == Check;
    case Purpose::Bprop: return op.code == HostCall;
    case Purpose::Indexing:
      return (op.code == Slice || op.code == Update || op.code == AddAt) && op.operands.size() > 2;
    case Purpose::Tangent:
    case Purpose::Shifted: return op.code == Custom;
    case Purpose::TapeVariable: return op.code == Push || op.code == Pop || op.code == Add;
  }
  return false;
}

class Verifier {
 public:
  Verifier(const Function& function, const Callees& callees)
      : function_(function), callees_(callees), scope_(function.values.size()) {}

  void run(bool is_entry, const Location* header) {
    try {
      require(callees_.at(function_.name) == &function_, "another function has that name");
      check_region(function_.body, nullptr);
      require_flow(types(function_.body.yields), function_.result_types, "the function's results");
      if (!is_entry) return;
      require_tensors(types(function_.body.arguments), "the entry's arguments");
      require_tensors(function_.result_types, "the entry's results");
    } catch (const OpError& error) {
      const std::string place = current_ ? fmt::format(", operation '{}'", name_of(current_->code)) : "";
      throw OpError{"ValueError",
                    fmt::format("invalid IR in function '{}'{}: {}", function_.name, place, error.message),
                    current_ ? current_->location : header};
    }
  }

 private:
  enum class Scope : std::uint8_t { Ahead, Inside, Past };

  std::vector<const Type*> types(std::span<const ValueId> values) const { return types_of(function_, values); }

  Scope& scope_of(ValueId value) {
    require(static_cast<std::size_t>(value) < scope_.size(), "a value does not exist");
    return scope_[static_cast<std::size_t>(value)];
  }

  void define(const Values& values, ValueInfo::Kind kind) {
    for (const ValueId value : values) {
      require(scope_of(value) == Scope::Ahead && function_[value].kind == kind, "a value is defined twice");
      scope_of(value) = Scope::Inside;
    }
  }

  void use(const Values& values, std::string_view what) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool in_scope = scope_of(values[i]) == Scope::Inside;
      const ValueInfo::Kind kind = function_[values[i]].kind;
      require(in_scope || kind == ValueInfo::Kind::Constant || kind == ValueInfo::Kind::Undef, "{} {} is not in scope",
              what, i);
    }
  }

  void check_region(const Region& region, const Op* owner) {
    define(region.arguments, ValueInfo::Kind::Argument);
    for (const OpId id : region.ops) {
      const Op& op = function_[id];
      current_ = &op;
      use(op.operands, "operand");
      for (const Region& inner : op.regions) check_region(inner, &op);
      define(op.results, ValueInfo::Kind::Result);
      for (const ValueId result : op.results) require(function_[result].op == id, "a result names another operation");
      check_op(op, owner);
    }
    current_ = owner;
    use(region.yields, "yield");
    for (const ValueId argument : region.arguments) scope_of(argument) = Scope::Past;
    for (const OpId id : region.ops)
      for (const ValueId result : function_[id].results) scope_of(result) = Scope::Past;
  }

  void check_op(const Op& op, const Op* owner) const {
    const Primitive& row = primitive(op.code);
    if (op.code != If) {
      const std::size_t regions = op.code == Custom ? 2 : static_cast<std::size_t>(row.is(kRegions));
      require(op.regions.size() == regions, "it needs {} regions, but has {}", regions, op.regions.size());
    }
    require(can_have_its_purpose(op), "it cannot have the purpose '{}'", name_of(op.attributes.purpose));
    const std::vector<const Type*> operands = types(op.operands);
    const std::vector<const Type*> results = types(op.results);
    if (row.is_tensor_primitive()) return check_primitive(op, operands, results);
    require(!owner || owner->code != Kernel, "a kernel holds only tensor primitives");
    if (row.is(kEffect)) return check_effect(op, operands, results);
    switch (op.code) {
      case Push:
        require(operands.size() == 2 && !operands[0]->is_tensor(), "it needs a stack and a value");
        require_flow(Types(operands).first(1), results, "its stack");
        return require_flow(Types(operands).last(1), {&results[0]->element, 1}, "its element");
      case Pop:
        require(operands.size() == 1 && !operands[0]->is_tensor(), "it needs a stack");
        return require_flow(std::vector{operands[0], operands[0]->element}, results, "its results");
      case Draw: return require_flow(infer_draw(function_, op.operands, op.attributes), results, "its results");
      case If: return check_if(op, operands, results);
      case Loop: return check_loop(op, operands);
      case Test:
        require(owner && owner->code == Loop, "it must be directly in a loop");
        require(!operands.empty() && operands[0] == Type::scalar(DType::Bool), "its condition must be a bool scalar");
        return require(results.empty(), "it has no results");
      case Call: return check_call(op, operands, results);
      case Grad:
      case Jvp: return check_derivative(op, operands, results);
      case Map: return check_map(op, operands, results);
      case Custom: return check_custom(op, operands, results);
      case Convolution: return check_convolution(op, operands, results);
      case FrameSlot: require(op.attributes.ints.size() == 1, "it needs an offset"); [[fallthrough]];
      case Alloc:
        return require(operands.empty() && results.size() == 1 && is_static_tensor(results[0]),
                       "it takes nothing, and gives a tensor of static shape");
      case Reuse:
      case MakeUnique: require_tensors(operands, "its operands"); [[fallthrough]];
      case Retain:
        require(operands.size() == 1, "it needs one operand");
        return require_flow(operands, results, "its result");
      case Release: return require(results.empty(), "it has no results");
      default:
        require(op.regions[0].arguments.empty(), "a kernel captures its inputs");
        require(operands.empty() || operands.size() == results.size(), "it needs a destination for each result");
        require_tensors(results, "its results");
        return require_flow(types(op.regions[0].yields), results, "its results");
    }
  }

  void check_primitive(const Op& op, Types operands, Types results) const {
    const Type* inferred = infer(function_, op.code, op.operands, op.attributes);
    require_flow({&inferred, 1}, results, "its result");
    if (!primitive(op.code).is(kElementwise)) return;
    for (const Type* operand : operands) require(operand->rank() == inferred->rank(), "its operands differ in rank");
  }

  static void check_effect(const Op& op, Types operands, Types results) {
    require_tensors(operands, "its operands");
    require_tensors(results, "its results");
    if (op.code == Poll) {
      return require(operands.empty() && results.size() == 1 && results[0] == Type::scalar(DType::Bool),
                     "it takes nothing, and gives a bool scalar");
    }
    require(op.code == HostCall || results.empty(), "it has no results");
    require(op.code != HostCall || op.attributes.ints.size() == 1, "it needs a site");
    if (op.code == Check)
      require(!operands.empty() && operands[0] == Type::scalar(DType::Bool), "its condition must be a bool scalar");
  }

  void check_convolution(const Op& op, Types operands, Types results) const {
    require((operands.size() == 2 || operands.size() == 3) && results.size() == 1,
            "it takes two tensors and perhaps a destination, and gives one");
    require(ConvolutionForm::of(function_, op).has_value(), "its shapes must be static, and its ints must fit them");
  }

  void check_if(const Op& op, Types operands, Types results) const {
    const bool on_bool = operands.size() == 1 && operands[0] == Type::scalar(DType::Bool);
    require(on_bool || (operands.size() == 1 && operands[0] == Type::scalar(DType::I64)),
            "its tag must be one bool or int64 scalar");
    require(on_bool ? op.regions.size() == 2 : !op.regions.empty(), "it cannot have {} arms", op.regions.size());
    for (const Region& arm : op.regions) {
      require(arm.arguments.empty(), "an arm takes no arguments");
      require_flow(types(arm.yields), results, "what an arm yields");
    }
  }

  void check_loop(const Op& op, Types operands) const {
    const Region& region = op.regions[0];
    const auto tests = std::ranges::count_if(region.ops, [&](OpId id) { return function_[id].code == Test; });
    require(tests == 1, "it needs one test, but has {}", tests);
    require_flow(operands, types(region.arguments), "its initial values");
    require_flow(types(region.yields), types(region.arguments), "its next values");
    const Op& test = function_[region.ops[test_position(function_, op)]];
    require_flow(types(std::span(test.operands).subspan(1)), types(op.results), "what its test passes out");
  }

  void check_call(const Op& op, Types operands, Types results) const {
    const auto found = callees_.find(op.attributes.name);
    require(found != callees_.end(), "there is no function '{}'", op.attributes.name);
    require_flow(operands, types_of(*found->second, found->second->body.arguments), "its arguments");
    require_flow(found->second->result_types, results, "its results");
  }

  void check_derivative(const Op& op, Types operands, Types results) const {
    const std::vector<const Type*> inputs = types(op.regions[0].arguments);
    const std::vector<const Type*> yields = types(op.regions[0].yields);
    require(!op.attributes.ints.empty(), "it needs the count of its outputs");
    const std::size_t outputs = op.attributes.output_count();
    const std::size_t before_aux = op.code == Grad ? 2 * outputs : outputs;
    require(outputs <= yields.size() && before_aux <= yields.size(), "its region yields too few values");
    const Types aux = Types(yields).subspan(before_aux);
    require(aux.size() <= results.size() && inputs.size() <= operands.size(), "it has too few operands or results");
    require_tensors(inputs, "its inputs");
    require_tensors(Types(yields).first(outputs), "its outputs");
    require_flow(operands.first(op.code == Grad ? operands.size() : inputs.size()), inputs, "its inputs");
    require_flow(aux, results.first(aux.size()), "its auxiliary results");
    if (op.code == Grad) {
      require_alike(Types(yields).subspan(outputs, outputs), Types(yields).first(outputs), "its seeds");
      require_alike(results.subspan(aux.size()), inputs, "its gradients", /*same_dtype=*/false);
    } else {
      require_alike(operands.subspan(inputs.size()), inputs, "its input tangents");
      require_alike(results.subspan(aux.size()), Types(yields).first(outputs), "its output tangents");
    }
  }

  void check_map(const Op& op, Types operands, Types results) const {
    require(!operands.empty() && operands[0] == Type::scalar(DType::I64), "its count of lanes must be an int64 scalar");
    const auto lanes_of = [](Types stacked) {
      std::vector<const Type*> lanes;
      for (const Type* type : stacked) {
        require(type->rank() > 0, "{} has no axis for the lanes", type->text());
        lanes.push_back(Type::tensor(type->dtype, Shape(type->shape).subspan(1)));
      }
      return lanes;
    };
    require_flow(lanes_of(operands.subspan(1)), types(op.regions[0].arguments), "its inputs");
    require_flow(types(op.regions[0].yields), lanes_of(results), "its results");
  }

  void check_custom(const Op& op, Types operands, Types results) const {
    const std::vector<std::int64_t>& covered = op.attributes.ints;
    require(covered.empty() || (covered.size() == 2 && static_cast<std::size_t>(covered[0]) <= operands.size() &&
                                static_cast<std::size_t>(covered[1]) <= results.size()),
            "its backward region covers operands or results that it lacks");
    require_flow(operands, types(op.regions[0].arguments), "its inputs");
    require_flow(types(op.regions[0].yields), results, "its results");
    std::vector<const Type*> expected(operands.begin(), operands.end());
    const bool is_forward = op.attributes.purpose == Purpose::Tangent;
    for (const Types more : {results, is_forward ? operands : results})
      expected.insert(expected.end(), more.begin(), more.end());
    require_alike(types(op.regions[1].arguments), expected, "its rule's arguments");
    require_alike(types(op.regions[1].yields), is_forward ? results : operands, "its rule's results");
  }

  const Function& function_;
  const Callees& callees_;
  std::vector<Scope> scope_;
  const Op* current_ = nullptr;
};

}  // namespace

void verify(const Module& module, std::span<const Location* const> headers) {
  require(!module.functions.empty(), "invalid IR: there is no function");
  Callees callees;
  for (const Function& function : module.functions) callees.emplace(function.name, &function);
  for (std::size_t i = 0; i < module.functions.size(); ++i)
    Verifier(module.functions[i], callees).run(/*is_entry=*/i == 0, headers.empty() ? nullptr : headers[i]);
}

}  // namespace msc::ir
