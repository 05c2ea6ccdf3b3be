library_sources += files('csv.c', 'json.c', 'yaml.c', 'yaml_syntax.c', 'yaml_value.c')
