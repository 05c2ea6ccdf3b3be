library_sources += files('csv.c', 'csv_cells.c', 'csv_names.c', 'csv_open.c', 'json.c', 'keys.c', 'yaml.c', 'yaml_syntax.c', 'yaml_value.c')
