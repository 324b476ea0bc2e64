find_library(PCRE2_A libpcre2-8.a REQUIRED)
msc_layer(builtins USES msc_evaluator ${PCRE2_A})
msc_embed_python(builtins ../stdlib)
msc_embed_python(builtins ../site)
