library_sources += files('domain.c', 'planner.c', 'prune.c', 'search.c')
