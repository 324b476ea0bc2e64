msc_layer(passes USES msc_grad msc_renormalize)
