// Starting the interpreter, importing modules and running files. There is one interpreter in a process.
//
// This layer defines, as natives: object.__new__/__init__/__setattr__/__delattr__/__getattribute__/__init_subclass__;
// `type`, `super`, `property`, `staticmethod` and `classmethod` whole; the attributes of functions, methods and
// modules; generators; the exception classes; and iteration over tuple, list and range. It puts those classes,
// NotImplemented and Ellipsis in the `builtins` module. frontend/builtins supplies everything else, and this
// layer reaches it by name: `set`, `int` (for a literal past 64 bits), `complex`, `format`, `str`, `repr`, `ascii`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "frontend/objects/errors.h"

namespace msc::py {

// Creates the classes in `types` and the `builtins` module. Call it once, before anything else.
void initialize();

Module& builtins_module();

// Makes a native module importable; `fill` runs at its first import. Several may fill one name, in order,
// and a library module of that name then runs on top of them.
void register_module(std::string_view name, std::function<void(Module&)> fill);

// No file on the search path replaces a reserved module, so an installed package of that name does no harm. The native
// modules are reserved, and so are those whose names start with `_`.
void reserve_module(std::string_view name);
bool is_reserved_module(std::string_view name);

// sys.path: the folders searched for the user's modules, which the embedded library comes after
// unless the module is built in.
List& search_path();

// sys.modules.
Dict& loaded_modules();

// Imports a dotted name, parents first, and gives the last module.
Ref<Module> import_module(std::string_view name);
// `from module import name`, for a native that calls Python code.
Value import_from(std::string_view module, std::string_view name);

// The module of `from NAME import ...`, where NAME may start with dots.
Ref<Module> import_relative(Module& importer, std::string_view name);
// An attribute or a submodule. Raises ImportError.
Value import_name(Module& from, Name name);
// `from NAME import *`. A library module only notes it in star_imports.
void import_star(Module& importer, std::string_view name);

// Parses a file and runs it as the module `name`, such as "__main__". A syntax error is raised as SyntaxError,
// whose call chain starts at the fault, and an unreadable file as OSError.
Ref<Module> run_file(const std::string& path, std::string_view name);
Ref<Module> run_source(std::string path, std::string text, std::string_view name);

}  // namespace msc::py
