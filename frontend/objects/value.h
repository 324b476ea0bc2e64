// Python values: unboxed numbers, and counted references to heap objects.
//
// The heap is journaled while a function is specialized, so every object type keeps two rules:
// call will_write() before changing it, and did_read() before looking at what can change.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "frontend/objects/state.h"

namespace msc::py {

class Class;
class Instance;
class Object;
class Str;
struct Contents;

// An interned string: equal names are the same pointer, and live until exit.
using Name = Str*;

enum class Kind : std::uint8_t {
  Other,  // Any further native type; tell them apart by class or with dynamic_cast.
  Str,
  Bytes,
  BigInt,
  Tuple,
  List,
  Dict,
  Set,
  Slice,
  Range,
  Cell,
  Frame,
  Function,
  Native,
  Method,
  Property,
  ClassMethod,
  StaticMethod,
  Super,
  Class,
  Module,
  Instance,
  Exception,
  Iterator,
  Generator,
  // These two are for the layers above to define: a sequence whose operators work item by item, and its contents.
  Array,
  Data,
  // What is known only at run time; see staging.h.
  Unknown,
  Choice,
  Deferred,
};

template <class T>
class Ref {
 public:
  Ref() = default;
  Ref(T* object) : object_(object) {  // NOLINT(google-explicit-constructor)
    if (object_) object_->retain();
  }
  Ref(const Ref& other) : Ref(other.object_) {}
  template <class U>
  Ref(const Ref<U>& other) : Ref(other.get()) {}  // NOLINT(google-explicit-constructor)
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_) object_->release();
  }

  T* get() const { return object_; }
  T* operator->() const { return object_; }
  T& operator*() const { return *object_; }
  explicit operator bool() const { return object_ != nullptr; }
  bool operator==(const Ref&) const = default;

 private:
  T* object_ = nullptr;
};

template <class T, class... Args>
Ref<T> make(Args&&... args) {
  return Ref<T>(new T(std::forward<Args>(args)...));
}

class Object {
 public:
  Object(Kind kind, Class* cls);
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object();

  static void* operator new(std::size_t size);
  static void operator delete(void* block, std::size_t size);

  void retain() { ++references_; }
  void release() {
    if (--references_ == 0) destroy();
  }
  bool is_shared() const { return references_ > 1; }
  std::uint32_t references() const { return references_; }

  Kind kind() const { return kind_; }
  Class* cls() const { return cls_; }  // Classes live until exit.
  void set_class(Class* cls) { cls_ = cls; }

  // Where attributes set on this object are kept: itself if it is an Instance. Null if it has none yet.
  Instance* attributes();
  Instance& writable_attributes();

  void will_write() {
    if (saved < interpreter.clock.epoch) [[unlikely]]
      journal();
  }
  // `attribute` narrows the read to one attribute of an Instance.
  void did_read(Name attribute = nullptr) const {
    if (born < interpreter.clock.start) [[unlikely]]
      guard(attribute);
  }

  // The specializer saves, restores, copies and joins objects through these, with no barrier.
  Contents contents() const;
  void restore(Contents contents);
  // An object like this one, for restore() to fill. Null for one that is only ever itself, such as a file.
  virtual Ref<Object> blank() const { return {}; }
  virtual bool is_mutable() const { return true; }

  std::uint32_t born = interpreter.clock.epoch;
  std::uint32_t saved = interpreter.clock.epoch;
  std::uint32_t mark = 0;  // Scratch for one walk over the heap.

 protected:
  virtual void save(Contents& /*contents*/) const {}
  virtual void load(Contents& /*contents*/) {}

 private:
  void destroy() noexcept;
  void journal();
  void guard(Name attribute) const;

  std::uint32_t references_ = 0;
  Kind kind_;
  Class* cls_;
  Instance* attributes_ = nullptr;
};

class Value {
 public:
  // Unbound is the content of an empty slot, and "no value" in this interface. Programs never see it.
  enum class Tag : std::uint8_t { Unbound, None, Bool, Int, Float, Object };

  Value() = default;
  Value(Object* object) : tag_(object ? Tag::Object : Tag::Unbound) {  // NOLINT(google-explicit-constructor)
    payload_.object = object;
    if (object) object->retain();
  }
  template <class T>
  Value(const Ref<T>& object) : Value(object.get()) {}  // NOLINT(google-explicit-constructor)
  Value(const Value& other) : tag_(other.tag_), payload_(other.payload_) {
    if (is_object()) payload_.object->retain();
  }
  Value(Value&& other) noexcept : tag_(std::exchange(other.tag_, Tag::Unbound)), payload_(other.payload_) {}
  Value& operator=(Value other) noexcept {
    std::swap(tag_, other.tag_);
    std::swap(payload_, other.payload_);
    return *this;
  }
  ~Value() {
    if (is_object()) payload_.object->release();
  }

  static Value none() { return {Tag::None, {.integer = 0}}; }
  static Value boolean(bool value) { return {Tag::Bool, {.integer = value ? 1 : 0}}; }
  static Value integer(std::int64_t value) { return {Tag::Int, {.integer = value}}; }
  static Value real(double value) { return {Tag::Float, {.real = value}}; }

  Tag tag() const { return tag_; }
  bool is_bound() const { return tag_ != Tag::Unbound; }
  bool is_none() const { return tag_ == Tag::None; }
  bool is_bool() const { return tag_ == Tag::Bool; }
  bool is_int() const { return tag_ == Tag::Int; }  // Not a bool, nor a BigInt.
  bool is_float() const { return tag_ == Tag::Float; }
  bool is_number() const { return tag_ >= Tag::Bool && tag_ <= Tag::Float; }
  bool is_object() const { return tag_ == Tag::Object; }
  bool is(Kind kind) const { return is_object() && payload_.object->kind() == kind; }
  bool is_symbolic() const { return is_object() && payload_.object->kind() >= Kind::Unknown; }

  bool as_bool() const { return payload_.integer != 0; }
  std::int64_t as_int() const { return payload_.integer; }  // Of a bool too.
  double as_float() const { return payload_.real; }
  Object* object() const { return payload_.object; }

  // The object, if it is of T's kind (a subclass's instance too); else null.
  template <class T>
  T* as() const {
    return is_object() && T::has_kind(payload_.object->kind()) ? static_cast<T*>(payload_.object) : nullptr;
  }

  // Python's `is`.
  bool identical(const Value& other) const {
    return tag_ == other.tag_ && (tag_ == Tag::Unbound || payload_.integer == other.payload_.integer);
  }

 private:
  union Payload {
    std::int64_t integer;
    double real;
    Object* object;
  };
  Value(Tag tag, Payload payload) : tag_(tag), payload_(payload) {}

  Tag tag_ = Tag::Unbound;
  Payload payload_{};
};

// Everything about an object that can change. Two objects can be joined field by field when their
// C++ type, class, layout and count of fields agree.
struct Contents {
  Class* cls = nullptr;
  const void* layout = nullptr;
  std::vector<Value> fields;
  Value attributes;
};

// The base of a native type whose whole state is N values, which gives it save, load and blank.
// Self must be default-constructible.
template <class Self, class Base, std::size_t N>
class WithFields : public Base {
 public:
  using Base::Base;

  Ref<Object> blank() const override { return make<Self>(); }

  const Value& field(std::size_t index) const {
    this->did_read();
    return fields_[index];
  }
  void set_field(std::size_t index, Value value) {
    this->will_write();
    fields_[index] = std::move(value);
  }

 protected:
  void save(Contents& contents) const override { contents.fields.assign(fields_, fields_ + N); }
  void load(Contents& contents) override {
    for (std::size_t i = 0; i < N; ++i) fields_[i] = std::move(contents.fields[i]);
  }

  Value fields_[N];
};

}  // namespace msc::py
