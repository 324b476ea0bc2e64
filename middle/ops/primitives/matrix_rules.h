// The derivatives of solutions, determinants and triangular factors. Private to this layer.
#pragma once

#include "middle/ops/rules.h"

namespace msc::ir {

Term jvp_solve(const JvpContext& c);
Term jvp_solve_banded(const JvpContext& c);
Term jvp_sylvester(const JvpContext& c);
Term jvp_sqrtm(const JvpContext& c);
Term jvp_det(const JvpContext& c);
Term jvp_log_det(const JvpContext& c);
Term jvp_cofactor(const JvpContext& c);
Term jvp_cholesky(const JvpContext& c);
Term jvp_lu(const JvpContext& c);
Term jvp_qr(const JvpContext& c);

void transpose_solve(TransposeContext& c);
void transpose_solve_banded(TransposeContext& c);
void transpose_sylvester(TransposeContext& c);
void transpose_cofactor(TransposeContext& c);

}  // namespace msc::ir
