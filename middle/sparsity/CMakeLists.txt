msc_layer(sparsity USES msc_pipeline msc_serialize)
