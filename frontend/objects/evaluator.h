// The calls that go up from the object model to frontend/evaluator, which defines them. Calling an object or importing
// a module may run Python code, so these are the only way in which this layer depends on that one, with the methods of
// Frame and for_each() of iterators.h.
#pragma once

#include "frontend/objects/frame.h"

namespace msc::py {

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

// The bound local variables of the innermost running frame, for locals().
std::vector<std::pair<Name, Value>> current_locals();

}  // namespace msc::py
