msc_layer(objects USES msc_syntax msc_embed msc_text)
