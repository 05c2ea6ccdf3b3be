library_sources += files('sense.c', 'vocabulary.c')
