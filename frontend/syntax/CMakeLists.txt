msc_layer(syntax USES msc_text)
target_link_libraries(msc_syntax PRIVATE msc_grammar)
