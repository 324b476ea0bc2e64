msc_layer(special USES msc_support)
