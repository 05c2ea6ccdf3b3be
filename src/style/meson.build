library_sources += files(
  'file.c',
  'fit.c',
  'fit_vehicle.c',
  'ghost.c',
  'laps.c',
  'learner.c',
  'log.c',
  'tune.c',
)
