def double(x):
    return x + x
# ARGS: dump-ir --arg 1.0 --stage emit
# STDOUT: define dso_local i32 @function_0(ptr %v0, ptr %v1, i64 %v2) nounwind {
# STDOUT: b0:
# STDOUT:   %v3 = load double, ptr %v1, align 8
# STDOUT:   %v4 = load ptr, ptr %v0, align 8
# STDOUT:   %v5 = fadd double %v3, %v3
# STDOUT:   store double %v5, ptr %v1, align 8
# STDOUT:   ret i32 0
# STDOUT: }
# STDOUT:
# STDOUT:
# STDOUT: !0 = !{!"branch_weights", i32 2000, i32 1}
