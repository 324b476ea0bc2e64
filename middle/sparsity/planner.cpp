#include "middle/sparsity/planner.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "middle/pipeline/pipeline.h"
#include "middle/serialize/json.h"

namespace msc::sparsity {
namespace {

using ir::Tensor;

constexpr std::size_t kMostPlans = 4;
constexpr std::size_t kMostPlanners = 16;

// The item that matches, or else a new one, moved to the front.
template <class Item, class Matches, class Make>
Item& recall(std::list<Item>& items, std::size_t most, Matches matches, Make make) {
  if (const auto found = std::ranges::find_if(items, matches); found != items.end()) {
    items.splice(items.begin(), items, found);
  } else {
    items.push_front(make());
    if (items.size() > most) items.pop_back();
  }
  return items.front();
}

Sources source_of_argument(std::size_t position) { return position == 0 ? kUnknowable : source_of(position - 1); }

}  // namespace

Planner::Planner(ir::Module module, Request request) : module_(std::move(module)), request_(request) {
  pipeline::run(module_, {.target = ir::Target::Reference});
}

Tensor Planner::saved() const {
  const std::string text = fmt::format("{} {} {} {}", request_.order, static_cast<int>(request_.passes),
                                       request_.differentiated, to_json(module_, pipeline::kStageNames.back()));
  Tensor bytes = Tensor::uninitialized(ir::DType::U8, ir::Extents{std::ssize(text)});
  std::ranges::copy(text, bytes.mutable_data<char>());
  return bytes;
}

Planner& Planner::restored(const Tensor& saved) {
  using Known = std::pair<Tensor, Planner>;
  static auto& planners = *new std::list<Known>;
  const auto read = [&] {
    std::istringstream text({saved.data<char>(), saved.bytes()});
    Request request{};
    int passes = 0;
    text >> request.order >> passes >> request.differentiated;
    request.passes = static_cast<Passes>(passes);
    return Known(saved, Planner(ir::from_json(text.view().substr(text.tellg())).module, request));
  };
  Known& known = recall(planners, kMostPlanners, [&](const Known& each) { return each.first.same_bits(saved); }, read);
  known.first = saved;
  return known.second;
}

Plan Planner::analyse(std::vector<Value> arguments, std::int64_t rows) const {
  Parameters kinds{.differentiated = request_.differentiated};
  for (Value& argument : std::span(arguments).subspan(1)) {
    if (argument.shape.size() >= 2) kinds.matrices |= argument.sources;
    if (argument.shape.size() == 0) kinds.scalars |= argument.sources;
    if (!is_float(argument.dtype) && !is_complex(argument.dtype)) kinds.integers |= argument.sources;
    if (argument.known && (argument.sources & knowledge_.values) == 0)
      argument.elements = zeros_of(std::exchange(argument.known, {}));
  }
  const std::int64_t inputs = ir::count_of(arguments[0].shape);
  if (std::max(inputs, rows) > INT32_MAX)
    throw ir::OpError{"MemoryError", "a sparse derivative has over 2**31 rows or columns"};
  Domain domain{IndexSets(inputs), inputs, request_.order, kinds, knowledge_};
  return plan_passes(find_pattern(module_, std::move(domain), std::move(arguments), rows), request_.passes);
}

std::optional<Plan> Planner::plan_for_any(std::int64_t rows) {
  std::vector<Value> arguments;
  for (const ir::ValueId parameter : module_.entry().body.arguments) {
    const ir::Type* const type = module_.entry().type_of(parameter);
    if (!type->is_static()) return std::nullopt;
    arguments.emplace_back(type->dtype, type->shape, source_of_argument(arguments.size()));
  }
  try {
    return analyse(std::move(arguments), rows);
  } catch (const Knowledge&) {
    return std::nullopt;
  } catch (const ir::OpError& error) {
    if (error.type == "KeyboardInterrupt") throw;
    return std::nullopt;  // It is an error only if the program gets there.
  }
}

const Plan& Planner::plan_for(std::span<const Tensor> arguments, std::int64_t rows) {
  const auto serves = [&](Entry& entry) {
    return std::ranges::equal(entry.arguments, arguments, [&](Value& seen, const Tensor& argument) {
      if (!std::ranges::equal(seen.shape, argument.shape())) return false;
      if (!seen.known) return true;
      const bool agrees =
          seen.known.same_bits(argument) || ((seen.sources & entry.knowledge.values) == 0 &&
                                             zeros_of(seen.known).tensor().same_bits(zeros_of(argument).tensor()));
      if (agrees) seen.known = argument;  // The next comparison is likely to be of the same storage.
      return agrees;
    });
  };
  const auto make = [&] {
    while (true) {
      std::vector<Value> told;
      for (const Tensor& argument : arguments) {
        Value& value = told.emplace_back(argument, source_of_argument(told.size()));
        if ((value.sources & (knowledge_.values | knowledge_.zeros)) == 0) value.known = {};
      }
      try {
        return Entry{told, knowledge_, analyse(told, rows)};
      } catch (const Knowledge& more) {
        knowledge_ = more;
      }
    }
  };
  return recall(entries_, kMostPlans, serves, make).plan;
}

}  // namespace msc::sparsity
