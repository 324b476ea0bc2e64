find_library(PCRE2_A libpcre2-8.a REQUIRED)
msc_layer(builtins USES msc_python msc_text msc_syntax ${PCRE2_A})
