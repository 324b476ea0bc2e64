// Derivatives of any order of the values in a Builder. It needs no rules of its own: the next derivative comes from
// applying the first-order rules to the operations that computed the last. Equal operations are shared and like terms
// are collected, so order n of a product takes O(n) new operations, as in Leibniz's rule.
#pragma once

#include <unordered_map>

#include "middle/grad/activity.h"
#include "middle/ops/term.h"
#include "support/hash.h"

namespace msc::grad {

Directions directions_in(Order order);

class Series {
 public:
  explicit Series(ir::Builder& builder) : b_(builder) {}

  ir::Term derivative(ir::ValueId value, Order order);

  // Gives the first derivative of a value that no primitive made. Any that is not given is zero.
  void link(ir::ValueId value, std::size_t direction, ir::ValueId derivative);
  // Says that the derivatives along all other directions are zero, which saves looking.
  void restrict(ir::ValueId value, Directions directions);

  // What was derived in a region must be forgotten when the region closes.
  std::size_t mark() const { return log_.size(); }
  void forget_since(std::size_t mark);

 private:
  struct Key {
    ir::ValueId value;
    Order order;

    bool operator==(const Key&) const = default;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const {
      return hash_combine(hash_combine(0, key.order), static_cast<std::size_t>(key.value));
    }
  };
  struct Scaled {
    double factor;
    ir::ValueId value;
  };
  using Sum = std::vector<Scaled>;

  ir::Term derive(Key key);
  ir::Term differentiate(ir::ValueId value, std::size_t direction);
  const Sum& apply_rule(ir::ValueId value, std::size_t direction);
  void split(Scaled term, std::size_t first_new, Sum& sum);
  ir::Term emit_sum(const Sum& sum);
  static void collect(Sum& sum, Scaled term);

  ir::Builder& b_;
  std::unordered_map<Key, ir::Term, Hash> derivatives_;
  std::unordered_map<Key, Sum, Hash> by_rule_;
  std::vector<Key> log_;
  std::unordered_map<ir::ValueId, Key> origins_;  // For a value that was made as a derivative: of what, and which.
  std::unordered_map<ir::ValueId, Sum> sums_;     // The terms of those that are sums.
  std::unordered_map<ir::ValueId, Directions> directions_;
};

}  // namespace msc::grad
