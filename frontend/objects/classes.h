// Classes, their instances, and modules.
#pragma once

#include <functional>
#include <unordered_map>

#include "frontend/objects/callables.h"
#include "frontend/objects/containers.h"

namespace msc::py {

// Which attribute is in which slot. Instances that got the same attributes in the same order share one.
class Layout {
 public:
  static const Layout* empty();

  int find(Name name) const;  // -1 if absent.
  const Layout* with(Name name) const;
  std::size_t size() const { return size_; }
  Name name_at(std::size_t slot) const;

 private:
  struct Table;

  Table* table_ = nullptr;  // Shared with the first layout that extends this one.
  std::size_t size_ = 0;
  mutable std::vector<std::pair<Name, const Layout*>> extensions_;
};

class Instance : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Instance || kind == Kind::Exception; }
  explicit Instance(Class* cls, Kind kind = Kind::Instance) : Object(kind, cls) {}

  // Its own attributes, with no look at the class. Unbound means absent, and setting it deletes.
  Value get(Name name) const;
  void set(Name name, Value value);
  std::vector<std::pair<Name, Value>> all() const;

  Ref<Object> blank() const override { return make<Instance>(cls()); }

  // For inline caches, which apply the barriers themselves.
  const Layout* layout = Layout::empty();
  std::vector<Value> slots;

 private:
  void save(Contents& contents) const override;
  void load(Contents& contents) override;
};

// Variables by name, in order of definition. A variable's Cell never moves.
class Namespace {
 public:
  Cell* find(Name name) const;
  const std::vector<std::pair<Name, Ref<Cell>>>& all() const { return ordered_; }

  // Marks natives that only store their arguments or hand them to the protocol, and so need no Choice split for them.
  void pass_choices(std::initializer_list<std::string_view> names) const;

 protected:
  Cell& declare(Name name, Cell::Owner owner, bool in_library);

 private:
  std::unordered_map<Name, Cell*> index_;
  std::vector<std::pair<Name, Ref<Cell>>> ordered_;
};

class Class : public Object, public Namespace {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Class; }

  // No bases means `object`. Throws TypeError when the bases have no consistent order.
  static Class* create(Name name, std::vector<Class*> bases = {}, bool in_library = true);

  // Along the method resolution order. The result is unbound if there is none, and is not bound to an instance.
  Cell* lookup_cell(Name name) const;
  Value lookup(Name name) const;
  void set(Name name, Value value);
  bool is_subclass_of(const Class* other) const;

  // Define natives. A method gets `self` as its first argument, and `__new__` is static and gets the class.
  void method(std::string_view name, NativeFunction function);
  void class_method(std::string_view name, NativeFunction function);
  void static_method(std::string_view name, NativeFunction function);
  void getter(std::string_view name, Value (*get)(const Value& self));

  bool is_mutable() const override { return false; }

  // Changes whenever a lookup could find another Cell than before; inline caches compare it.
  static inline std::uint32_t version = 1;
  // Counts the attributes that user code has added to or deleted from existing classes.
  static inline std::uint32_t user_edits = 0;

  Name name;
  Name qualified_name = name;
  std::vector<Class*> bases;
  std::vector<Class*> subclasses;
  std::vector<Class*> mro;  // Starts with this class.
  bool in_library;
  bool has_attributes = false;  // Whether instances take attributes; true of every class defined in Python.
  bool has_finalizer = false;   // It has a __del__.
  Class* native_base = this;    // The nearest class not defined in Python, which decides an instance's C++ type.

 private:
  Class(Name name, bool in_library);
};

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

struct Types {
  Class* object;
  Class* type;
  Class* none;
  Class* not_implemented;
  Class* ellipsis;
  Class* boolean;
  Class* integer;
  Class* real;
  Class* str;
  Class* bytes;
  Class* tuple;
  Class* list;
  Class* dict;
  Class* set;
  Class* slice;
  Class* range;
  Class* function;
  Class* native;
  Class* method;
  Class* property;
  Class* class_method;
  Class* static_method;
  Class* super;
  Class* module;
  Class* iterator;  // Has __iter__ and __next__, so native iterators can derive their classes from it.
  Class* generator;
};
inline Types types;
// The subclass of list that the specializer gives a list whose length comes at run time. Programs see `list`.
inline Class* run_time_list = nullptr;

inline Class* class_of(const Value& value) {
  switch (value.tag()) {
    case Value::Tag::Object: return value.object()->cls();
    case Value::Tag::Int: return types.integer;
    case Value::Tag::Float: return types.real;
    case Value::Tag::Bool: return types.boolean;
    default: return types.none;
  }
}

inline bool is_instance(const Value& value, const Class* cls) { return class_of(value)->is_subclass_of(cls); }
inline const std::string& type_name(const Value& value) { return class_of(value)->name->text(); }

// The class that `base.__new__` was asked to make.
Class* requested_class(const Class* base, const Args& args);

Value not_implemented();
Value ellipsis();

class Module : public Object, public Namespace {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Module; }
  Module(Name name, bool in_library);

  Cell& variable(Name name) { return declare(name, Cell::Owner::Module, in_library); }
  Value get(Name name);  // Runs a postponed definition. Unbound if there is none.
  void set(std::string_view name, Value value) { variable(intern(name)).set(std::move(value)); }
  void function(std::string_view name, NativeFunction function);
  std::vector<Name> names();  // Of everything defined or postponed.
  bool is_mutable() const override { return false; }

  Name name;
  bool in_library;
  bool is_package = false;
  // Definitions that run when their name is first read.
  std::unordered_map<Name, std::function<void()>> postponed;
  // Library modules named by `from x import *`, asked for names that this one lacks.
  std::vector<std::string> star_imports;

 private:
  Value from_star_imports(Name name);

  std::vector<Name> searching_;  // Star imports may form a cycle.
};

}  // namespace msc::py
