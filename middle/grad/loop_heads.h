// A loop runs its head, the operations before its Test, once more than its body. It can be reversed, or cut into
// segments, trip by trip only if that last run does not matter. Such a head is plain: the exit passes on no active
// value but carries, and the head neither prints nor needs a tape of its own. Any other head moves behind the test:
//
//   loop {H; test c, r; B; yield n}   becomes   loop {test go, last; H; if c {B; n, last} else {carries, r}; go = c}
#pragma once

#include "middle/grad/activity.h"

namespace msc::grad {

// The activity no longer holds for the function afterwards.
void make_heads_plain(const ir::Module& module, ir::Function& function, const Activity& activity);

}  // namespace msc::grad
