"""Primitives on Python numbers."""

import math
import operator

from mindspore.ops.primitive import plain

ScalarAdd = plain("ScalarAdd", operator.add)
ScalarBool = plain("ScalarBool", bool)
ScalarDiv = plain("ScalarDiv", operator.truediv)
ScalarEq = plain("ScalarEq", operator.eq)
ScalarFloorDiv = plain("ScalarFloorDiv", operator.floordiv)
ScalarGe = plain("ScalarGe", operator.ge)
ScalarGt = plain("ScalarGt", operator.gt)
ScalarLe = plain("ScalarLe", operator.le)
ScalarLog = plain("ScalarLog", math.log)
ScalarLt = plain("ScalarLt", operator.lt)
ScalarMax = plain("ScalarMax", max)
ScalarMin = plain("ScalarMin", min)
ScalarMod = plain("ScalarMod", operator.mod)
ScalarMul = plain("ScalarMul", operator.mul)
ScalarPow = plain("ScalarPow", operator.pow)
ScalarSub = plain("ScalarSub", operator.sub)
ScalarUadd = plain("ScalarUadd", operator.pos)
ScalarUsub = plain("ScalarUsub", operator.neg)
bit_and = plain("bit_and", operator.and_)
bit_or = plain("bit_or", operator.or_)
bool_not = plain("bool_not", operator.not_)
