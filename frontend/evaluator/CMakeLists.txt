msc_layer(evaluator USES msc_objects)
