// The syntax tree: flat, uniform and free of pointers, so that the library's trees are embedded in the
// executable and used in place. Each kind lists its children; `x?` may be an Absent node and `x*` repeats.
// Private names are already mangled: inside `class C`, the name or attribute `__x` reads `_C__x`.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "frontend/syntax/source.h"

namespace msc::syntax {

enum class Kind : std::uint8_t {
  Absent,
  Block,        // statement*. The root is a Block.
  Unsupported,  // Valid Python outside the subset; text names the feature ("async def", "match").

  Pass,
  Break,
  Continue,
  Expression,  // value
  Assign,      // value, target*
  AugAssign,   // target, value; op is a BinaryOp
  AnnAssign,   // target, annotation, value?
  Delete,      // target*
  Return,      // value?
  Raise,       // exception?, cause?
  Assert,      // test, message?
  Global,      // Name*
  Nonlocal,    // Name*
  Import,      // Alias*
  ImportFrom,  // Alias*; text is the module, with its leading dots
  Alias,       // Name? (after `as`); text is the dotted name or "*"
  If,          // test, Block, Block? (an elif is a Block holding one If)
  While,       // test, Block, Block?
  For,         // target, iterable, Block, Block?
  Try,         // Block, else Block?, finally Block?, Handler*
  Handler,     // type?, Name?, Block
  With,        // manager, target?, Block (several items nest)
  Function,    // Parameters, Block, decorator*; text is the name. Annotations are dropped.
  Class,       // Arguments, Block, decorator*; text is the name
  Parameters,  // Parameter*
  Parameter,   // default?; text is the name; op is a ParameterKind

  Name,  // text
  None,
  True,
  False,
  Ellipsis,
  Integer,        // text has no underscores, and keeps a 0x, 0o or 0b prefix
  Float,          // text has no underscores
  Imaginary,      // text has no underscores and no j
  String,         // text is decoded, and adjacent literals are joined
  Bytes,          // likewise
  FString,        // (String | Formatted)*
  Formatted,      // value, FString? (the format spec); op is 0, 'r', 's' or 'a'
  Tuple,          // element*
  List,           // element*
  Set,            // element*
  Dict,           // (Pair | DoubleStarred)*
  Pair,           // key, value
  Starred,        // value
  DoubleStarred,  // value
  ListComp,       // element, Clause*
  SetComp,        // element, Clause*
  DictComp,       // Pair, Clause*
  Generator,      // element, Clause*
  Clause,         // target, iterable, condition*
  Lambda,         // Parameters, value
  Conditional,    // test, then, else
  Walrus,         // Name, value
  And,            // left, right
  Or,             // left, right
  Not,            // value
  Unary,          // value; op is a UnaryOp
  Binary,         // left, right; op is a BinaryOp
  Compare,        // first, Comparison*
  Comparison,     // right; op is a CompareOp
  Call,           // callee, Arguments
  Arguments,      // (value | Starred | Keyword | DoubleStarred)*
  Keyword,        // value; text is the name
  Attribute,      // value; text is the name
  Subscript,      // value, index
  Slice,          // lower?, upper?, step?
  Yield,          // value?
  YieldFrom,      // value
};

enum class UnaryOp : std::uint8_t { Plus, Minus, Invert };
enum class BinaryOp : std::uint8_t { Add, Sub, Mul, MatMul, Div, FloorDiv, Mod, Pow, Shl, Shr, And, Xor, Or };
enum class CompareOp : std::uint8_t { Eq, Ne, Lt, Le, Gt, Ge, Is, IsNot, In, NotIn };
enum class ParameterKind : std::uint8_t { PositionalOnly, Positional, VarPositional, KeywordOnly, VarKeyword };

// Children are contiguous, and offsets are in bytes from the node itself, so a tree is one relocatable block.
struct Node {
  Kind kind;
  std::uint8_t op;
  std::uint16_t reserved;
  Span span;
  std::int32_t children_offset;
  std::uint32_t child_count;
  std::int32_t text_offset;
  std::uint32_t text_size;

  std::span<const Node> children() const {
    return {reinterpret_cast<const Node*>(reinterpret_cast<const char*>(this) + children_offset), child_count};
  }
  const Node& operator[](std::size_t index) const { return children()[index]; }
  std::string_view text() const { return {reinterpret_cast<const char*>(this) + text_offset, text_size}; }
  bool present() const { return kind != Kind::Absent; }
};

// A parsed file. Trees live until exit.
struct Tree {
  Source source;
  const Node* root = nullptr;
  std::string_view image;  // The one block that holds the root, the other nodes, their text and, last, the source.
};

}  // namespace msc::syntax
