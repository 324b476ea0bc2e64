msc_layer(trace USES msc_evaluator msc_ops)
