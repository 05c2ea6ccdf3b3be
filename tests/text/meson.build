suites += {'json': {'sources': files('json.c')}, 'yaml': {'sources': files('yaml.c')}}
suites += {'csv': {'sources': files('csv.c')}}
