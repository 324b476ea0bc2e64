// What a specialization read of the heap, as a list of checks. Objects are matched by what was read of them and by
// which of them alias, so a new closure or a second model of the same form passes. Only one whose address was read is
// matched by identity.
#pragma once

#include <typeinfo>

#include "middle/specialize/values/values.h"

namespace msc::specialize {

// What one call gives a specialization.
struct Binding {
  std::vector<Object*> registers;  // The first is the packed call.
  std::vector<ir::Tensor> arguments;
};

struct Guard {
  static constexpr int kNone = -1;

  struct Expected {
    enum class Kind : std::uint8_t { Any, Same, Number, Alias, Object };

    Kind kind;
    Value value;                           // Of Same.
    py::Class* cls = nullptr;              // Of a Number or an Object.
    const std::type_info* type = nullptr;  // Of an Object.
    int target = kNone;                    // A register, or a Number's parameter.
    int side = kNone;                      // The register for the attributes of an Object that is no Instance.
  };

  // A symbolic extent. Its first use binds it, and later ones must be equal.
  struct Symbol {
    std::size_t axis;
    std::size_t number;
    std::int64_t least;
  };

  // The views that pass for an array of their own. Others are read whole: a base, and the numbers of a map.
  enum class Views : std::uint8_t { None, Dense, Any };
  static bool passes_for_base(const Array& array, Views views);

  struct Read {
    enum class Kind : std::uint8_t { Pin, Identity, Attribute, Whole, Tensor, Constant };

    Kind kind;
    int source;
    std::vector<Expected> fields;
    const void* layout = nullptr;
    py::Name name = nullptr;  // Of an Attribute, which `layout` has at `slot`.
    int slot = kNone;
    Ref<Object> object;  // What a Pin puts in `source` or an Identity expects there, or a Constant's Data.
    const ir::Type* type = nullptr;
    int parameter = kNone;
    std::vector<Symbol> symbols;
    Views views = Views::Any;  // Of a Tensor or a Constant.
    bool is_read_only = false;
  };

  bool bind(const Value& call, Binding& binding) const;

  std::vector<Read> reads;
  std::vector<int> written_arrays;
  std::size_t register_count = 0;
  std::size_t parameter_count = 0;
  std::uint32_t class_edits = py::Class::user_edits;
};

}  // namespace msc::specialize
