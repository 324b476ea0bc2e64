// Strings and the built-in containers. Their Python methods are in frontend/builtins.
// An instance of a subclass is the same C++ type, with set_class() applied.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "frontend/objects/value.h"

namespace msc::py {

class Str : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Str; }
  explicit Str(std::string text);

  const std::string& text() const { return text_; }  // UTF-8
  std::size_t length() const;                        // In characters.
  bool is_ascii() const { return length() == text_.size(); }
  std::size_t hash() const;
  bool is_mutable() const override { return false; }

 private:
  std::string text_;
  mutable std::size_t hash_ = 0;
  mutable std::size_t length_ = std::string::npos;
};

inline Value make_str(std::string text) { return make<Str>(std::move(text)); }

Name intern(std::string_view text);

template <std::size_t N>
struct Literal {
  constexpr Literal(const char (&source)[N]) { std::copy_n(source, N, text); }  // NOLINT(google-explicit-constructor)
  char text[N]{};
};

// "append"_name, interned once.
template <Literal kLiteral>
Name operator""_name() {
  static const Name name = intern(kLiteral.text);
  return name;
}

class Bytes : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Bytes; }
  explicit Bytes(std::string data);

  const std::string& data() const { return data_; }
  bool is_mutable() const override { return false; }

 private:
  std::string data_;
};

class Tuple : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Tuple; }
  explicit Tuple(std::vector<Value> items = {});

  const std::vector<Value>& items() const {
    did_read();
    return items_;
  }
  const std::vector<Value>& peek() const { return items_; }  // With no barrier.
  Ref<Object> blank() const override { return make<Tuple>(); }
  bool is_mutable() const override { return false; }

 private:
  void save(Contents& contents) const override { contents.fields = items_; }
  void load(Contents& contents) override { items_ = std::move(contents.fields); }

  std::vector<Value> items_;
};

inline Value make_tuple(std::vector<Value> items) { return make<Tuple>(std::move(items)); }

// While specializing, a list whose length is known only at run time changes its class to one with its own
// methods, and these accessors escape. So reach a list's length and items through the protocol where you can.
class List : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::List; }
  explicit List(std::vector<Value> items = {});

  const std::vector<Value>& items() const {
    if (interpreter.clock.start != 0) [[unlikely]]
      staged_read();
    return items_;
  }
  std::vector<Value>& writable_items() {
    items();
    will_write();
    return items_;
  }
  const std::vector<Value>& peek() const { return items_; }  // With no barrier.
  Ref<Object> blank() const override { return make<List>(); }

 private:
  void staged_read() const;
  void save(Contents& contents) const override { contents.fields = items_; }
  void load(Contents& contents) override { items_ = std::move(contents.fields); }

  std::vector<Value> items_;
};

inline Value make_list(std::vector<Value> items) { return make<List>(std::move(items)); }

// Keeps insertion order. Its fields are key, value, key, value.
class Dict : public Object {
 public:
  struct Entry {
    Value key;  // Unbound in an entry that was erased.
    Value value;
    std::size_t hash;
  };

  static bool has_kind(Kind kind) { return kind == Kind::Dict; }
  Dict();

  std::size_t size() const {
    did_read();
    return size_;
  }
  const std::vector<Entry>& entries() const {
    did_read();
    return entries_;
  }
  const Value* find(const Value& key) const;  // Valid until the next change.
  void set(Value key, Value value);
  Value erase(const Value& key);  // The old value, or unbound.
  void clear();
  // Makes this the `__dict__` of `owner`: from now on, a change to an item changes that attribute too.
  void mirror(Object& owner) { mirrored_ = &owner; }
  bool mirrors(const Object& owner) const { return mirrored_.get() == &owner; }
  Ref<Object> blank() const override { return make<Dict>(); }

 private:
  std::int32_t probe(const Value& key, std::size_t hash) const;
  void link(std::size_t entry) const;
  void rebuild(std::size_t capacity) const;
  void rehash() const;
  void save(Contents& contents) const override;
  void load(Contents& contents) override;

  mutable std::vector<Entry> entries_;
  mutable std::vector<std::int32_t> table_;  // Positions in `entries_`. A small dict has none, and is scanned.
  std::size_t size_ = 0;
  mutable bool hashed_ = true;  // False after load(), which may not run the keys' __hash__.
  Ref<Object> mirrored_;
};

// A bound of a run of items: negative counts from the end, and it is clamped to 0..size.
inline std::int64_t clamp_position(std::int64_t bound, std::int64_t size) {
  return std::clamp<std::int64_t>(bound < 0 ? bound + size : bound, 0, size);
}

class Slice : public WithFields<Slice, Object, 3> {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Slice; }
  explicit Slice(Value start = {}, Value stop = {}, Value step = {});

  const Value& start() const { return field(0); }
  const Value& stop() const { return field(1); }
  const Value& step() const { return field(2); }
  bool is_mutable() const override { return false; }
};

// Each bound is an int, known or Unknown.
class Range : public WithFields<Range, Object, 3> {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Range; }
  explicit Range(Value start = {}, Value stop = {}, Value step = {});

  const Value& start() const { return field(0); }
  const Value& stop() const { return field(1); }
  const Value& step() const { return field(2); }
  Value length() const;
  bool is_mutable() const override { return false; }
};

// One variable: a global, a class attribute, or a local that a closure shares.
class Cell : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Cell; }
  explicit Cell(Value value = {}) : Object(Kind::Cell, nullptr), value_(std::move(value)) {}

  const Value& get() const {
    did_read();
    return value_;
  }
  void set(Value value) {
    will_write();
    value_ = std::move(value);
  }
  const Value& peek() const { return value_; }  // With no barrier.
  Ref<Object> blank() const override { return make<Cell>(); }

  enum class Owner : std::uint8_t { Function, Module, Class };
  Owner owner = Owner::Function;
  bool in_library = false;

 private:
  void save(Contents& contents) const override { contents.fields = {value_}; }
  void load(Contents& contents) override;

  Value value_;
};

}  // namespace msc::py
