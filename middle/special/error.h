// What the other special functions need of the error function's family.
#pragma once

namespace msc::special {

double normal_quantile(double p);

}  // namespace msc::special
