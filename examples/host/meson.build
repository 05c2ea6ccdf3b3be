# A project of its own. It finds an installed kartwit, or else builds one from subprojects/kartwit
# (a checkout, or a wrap file that names one).
project('host', 'c', default_options: ['c_std=c11'])

executable(
  'host',
  'host.c',
  dependencies: [dependency('kartwit', fallback: 'kartwit'), meson.get_compiler('c').find_library('m', required: false)],
)
