library_sources += files('json.c', 'yaml.c', 'yaml_syntax.c', 'yaml_value.c')
