msc_layer(syntax USES msc_support)
target_link_libraries(msc_syntax PRIVATE msc_grammar)
