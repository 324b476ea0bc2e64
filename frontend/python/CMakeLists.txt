msc_layer(python USES msc_syntax msc_library msc_text)
