// The plans of one sparse derivative. A plan is kept with what its analysis was told of the arguments, and serves any
// call that agrees in that: other index arrays get another plan, and other coefficients do not.
#pragma once

#include <list>
#include <optional>

#include "middle/sparsity/colouring.h"

namespace msc::sparsity {

struct Request {
  int order;  // As for find_pattern().
  Passes passes;
  Sources differentiated;  // Of the parameters after the seed, and kConstants if a constant may be such a value.
};

class Planner {
 public:
  // The module is a derivative along its first parameter, at any stage.
  Planner(ir::Module module, Request request);

  // As a tensor, so that compiled code can hold a planner for as long as it lives, and no longer.
  ir::Tensor saved() const;
  // It remembers the last few that it was asked for.
  static Planner& restored(const ir::Tensor& saved);

  // The plan that serves all arguments, if there is one.
  std::optional<Plan> plan_for_any(std::int64_t rows);
  // The first argument only gives the seed's shape.
  const Plan& plan_for(std::span<const ir::Tensor> arguments, std::int64_t rows);

 private:
  struct Entry {
    std::vector<Value> arguments;  // With `known` wherever `knowledge` has the values or the zeros.
    Knowledge knowledge;
    Plan plan;
  };

  Plan analyse(std::vector<Value> arguments, std::int64_t rows) const;

  ir::Module module_;
  Request request_;
  Knowledge knowledge_;
  std::list<Entry> entries_;  // The latest first.
};

}  // namespace msc::sparsity
