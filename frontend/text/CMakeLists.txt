find_library(TOMMATH_A libtommath.a REQUIRED)
find_library(UTF8PROC_A libutf8proc.a REQUIRED)
msc_layer(text USES msc_support ${TOMMATH_A} ${UTF8PROC_A})
