"""Every feature is already on: annotations are never evaluated."""

absolute_import = annotations = division = generators = generator_stop = nested_scopes = True
print_function = unicode_literals = with_statement = True
