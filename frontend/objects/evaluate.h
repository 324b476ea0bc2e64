// Where the evaluator and the object model meet.
//
// Besides the first half of this file, the evaluator defines all of frame.h, for_each, current_places,
// current_module, current_locals and handled_exception. It turns `super()` into `super(__class__, self)`, and sets
// `__cause__`. The object model's raise() sets `__context__` from handled_exception().
#pragma once

#include "frontend/objects/frame.h"

namespace msc::py {

// What the evaluator supplies.

// Calls a function written in Python. `self`, unless null, goes before the arguments.
Value call_function(Function& function, const Value* self, const Args& args);

// Runs a file's statements as `module`, and sets its `__doc__`. In a library module, a top-level def, class or import
// becomes an entry of Module::postponed; Module::get must take the entry out of the map before it runs it.
void run_module(Module& module, const syntax::Tree& tree);

struct Parameter {
  Name name;
  syntax::ParameterKind kind;
  int default_index;  // Into Function::captures; -1 if it has no default.
};
std::vector<Parameter> parameters_of(const Code& code);  // In the order of the source.
Value docstring_of(const Code& code);                    // None if it has none.

// Gives types.generator, a subclass of types.iterator, its methods: send, throw, close, __next__ and the rest.
void define_generator_methods();

// Raises RecursionError if the native stack is nearly used up. For any C++ recursion that data can make deep.
void check_native_stack();

// What the object model supplies.

// A `class` statement whose body has run.
struct ClassDefinition {
  Name name;
  Name qualified_name;
  Module* module;
  Args bases;                                   // With the keywords, `metaclass` among them.
  std::vector<std::pair<Name, Value>> members;  // In order. Has __doc__ and __annotations__ if the body does.
  Cell* class_cell;                             // Unless null, gets the class before any hook runs.
};
Value define_class(const ClassDefinition& definition);

// The module of `from NAME import ...`, where NAME may start with dots.
Ref<Module> import_relative(Module& importer, std::string_view name);
// An attribute or a submodule. Raises ImportError.
Value import_name(Module& from, Name name);
// `from NAME import *`. A library module only notes it in star_imports.
void import_star(Module& importer, std::string_view name);

}  // namespace msc::py
