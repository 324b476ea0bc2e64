// A guard is what a specialization read of the heap, as a small program that repeats the reads for a new call. Each
// read takes an object from a *register*, checks its fields, and puts the objects among them in further registers.
// For `net(x)`, where the code computes `x * self.scale + self.bias`:
//
//   whole     r0         the packed call: (a Net -> r1, no keywords, a Tensor -> r2)
//   attribute r1.scale   the same value, 0.5
//   tensor    r2         float32[8], which is argument 0 of the program
//   attribute r1.bias    a Parameter -> r3, which is none of r0 to r2
//   tensor    r3         float32[8], argument 1
//
// Objects are matched by what was read of them and by which of them alias, so a new closure or a second model of the
// same form passes. Only one whose address was read is matched by identity. inputs.h builds a guard.
#pragma once

#include <typeinfo>

#include "middle/specialize/values/values.h"

namespace msc::specialize {

// What a guard has found for one call: the objects to which the results are written, and the program's arguments.
struct Binding {
  std::vector<Object*> registers;  // The first is the packed call.
  std::vector<ir::Tensor> arguments;
  std::vector<std::pair<Ref<py::List>, Ref<py::List>>> tails;  // A list, and what the call appends to it.

  void append_tails();
};

struct Guard {
  static constexpr int kNone = -1;

  // What one field of an object must hold.
  struct Expected {
    enum class Kind : std::uint8_t {
      Any,
      Same,    // This very value, or an equal str, bytes or int.
      Number,  // Any number of this class, which becomes an argument.
      Alias,   // The object that is in a register already.
      Object,  // An object of this class and C++ type that is in no register yet, and goes to one.
    };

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

  // Which views the program can take as if they were bases, by their elements. Of any other, the guard reads the base
  // and the numbers of the map.
  enum class Views : std::uint8_t { None, Dense, Any };
  static bool passes_for_base(const Array& array, Views views);

  struct Read {
    enum class Kind : std::uint8_t {
      Pin,        // Puts a fixed object, such as a global's Cell, in a register.
      Identity,   // It must be this very object.
      Attribute,  // One attribute of an instance.
      Whole,      // Every field.
      Tensor,     // An array of this type, which becomes an argument.
      Constant,   // An array of these very elements.
      Tail,       // Puts a new list in the register `slot`, for what is appended to this one.
    };

    Kind kind;
    int source;  // A register.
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

  // Whether the call passes. If so, `binding` is complete.
  bool bind(const Value& call, Binding& binding) const;

  std::vector<Read> reads;
  std::vector<int> written_arrays;  // Registers. None may share its elements with another array that is read.
  std::size_t register_count = 0;
  std::size_t parameter_count = 0;
  std::uint32_t class_edits = py::Class::user_edits;
};

}  // namespace msc::specialize
