// Gives a smooth function of an eigensystem or a singular system its first derivative where values repeat.
//
//   w, v = eigh(a); return v * sqrt(w) @ v.T          # Smooth at a = I, where v is not.
//
// Vector j turns toward vector i at a rate of 1 / (w[j] - w[i]). A smooth function F(w, v) responds to that turn in
// proportion to the same gap, so at a tie the term is 0 / 0. The rule is told to skip it, and L'Hopital's rule supplies
// it: with w[j] moving at a speed of j, the gap opens at j - i, and the response grows at F's derivative along w.
//
//   y = F(w, v)   =>   y + (if tied: jvp(w => F(w, v + turning at a rate of 1 / (j - i)), tangent = 1, 2, ...))
//
// y takes only the new term's tangent, and not its value. If F does not depend on w, as u @ v.T does not, there is
// none.
#pragma once

#include "middle/ir/ir.h"

namespace msc::passes {

// Takes IR whose derivatives are not yet expanded, and sets each Eigh's and Svd's AtTies. A tie stays singular in a
// derivative of a higher order, in a decomposition that control flow or a map encloses, and where its values and
// vectors go on into a call, another decomposition or a long computation.
void resolve_ties(ir::Module& module);

}  // namespace msc::passes
