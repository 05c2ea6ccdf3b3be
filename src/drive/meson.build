library_sources += files(
  'avoid/field.c',
  'avoid/reflex.c',
  'control/pedals.c',
  'control/wheel.c',
  'driver.c',
  'manoeuvres/habit.c',
  'manoeuvres/manoeuvres.c',
  'recover/obstacle_map.c',
  'recover/recover.c',
  'recover/search.c',
)
