library_sources += files('driver.c', 'field.c', 'manoeuvres.c', 'pedals.c', 'recover.c', 'reflex.c', 'wheel.c')
