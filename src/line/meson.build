library_sources += files(
  'barrier.c',
  'bounds.c',
  'corners.c',
  'corridor.c',
  'fastest.c',
  'line.c',
  'pins.c',
  'profile.c',
  'route.c',
  'smooth.c',
  'spline.c',
  'style.c',
)
