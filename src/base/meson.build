library_sources += files(
  'diagnostic.c',
  'encoding.c',
  'files.c',
  'float_check.c',
  'float_mode.c',
  'format.c',
  'loader.c',
  'maths.c',
  'memory.c',
  'names.c',
  'number.c',
  'random.c',
  'space.c',
  'words.c',
)
library_args += '-DKWIT_VERSION_TEXT="@0@"'.format(meson.project_version())
