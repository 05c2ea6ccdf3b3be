suites += {'json': {'sources': files('json.c')}, 'yaml': {'sources': files('yaml.c')}}
