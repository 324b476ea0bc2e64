// Number and string tokens to nodes.
#pragma once

#include "frontend/syntax/tree_writer.h"
#include "support/function_ref.h"

namespace msc::syntax {

Node read_number(TreeWriter& tree, Span token);

// Joins adjacent literals into a String, a Bytes or an FString. `read_field` parses the expression of one `{...}`.
Node read_strings(TreeWriter& tree, std::span<const Span> tokens, FunctionRef<Node(Span)> read_field);

}  // namespace msc::syntax
