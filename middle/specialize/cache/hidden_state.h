// Finds hidden state: what one call would pass to the next through Python objects and constant arrays, as
// `self.step += 1` does. Code that runs without the evaluator has no such objects, so each of its calls would start
// from the same values.
#pragma once

#include <map>
#include <optional>

#include "frontend/objects/staging.h"
#include "middle/specialize/values/values.h"

namespace msc::specialize {

// It is told of each read of an older object, and of each write before that happens.
class HiddenState {
 public:
  void read(Object& object, py::Name attribute);
  void write(Object& object);

  // At the end of the call: the first read that the next call would find changed.
  std::optional<py::Escape> find() const;

 private:
  // Of a variable or an attribute, whose value is noted, or else of a whole object.
  struct Read {
    Ref<Object> object;
    py::Name attribute;
    Value value;
    std::vector<py::Place> places;
  };
  struct Write {
    Contents before;
    std::vector<py::Place> places;
    bool is_conditional = false;
  };

  static std::size_t control_depth();
  bool is_passed_on(const Read& read) const;

  std::vector<Read> reads_;
  std::map<std::pair<const Object*, py::Name>, Value> last_read_;
  std::map<const Object*, Write> writes_;
  std::size_t outer_depth_ = control_depth();
};

}  // namespace msc::specialize
