library_sources += files('driver.c', 'escape.c', 'field.c', 'habit.c', 'headway.c', 'manoeuvres.c', 'pedals.c', 'recover.c', 'reflex.c', 'surroundings.c', 'wheel.c')
