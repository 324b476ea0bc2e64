// The parser's contexts to nodes, for statements.
#pragma once

#include "frontend/syntax/tree_writer.h"

namespace msc::syntax {

// Parses the writer's whole source into a Block.
Node read_file(TreeWriter& tree);

}  // namespace msc::syntax
