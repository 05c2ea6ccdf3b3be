readers_dep = declare_dependency(
  link_with: static_library('readers', 'race_file.c', 'readers.c', 'snapshot.c', dependencies: test_dep),
  dependencies: sim_dep,
)
suites += {'faults': {'sources': files('faults.c'), 'dependencies': readers_dep}}
suites += {'limits': {'sources': files('limits.c'), 'dependencies': readers_dep}}

localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  custom_target(output: 'de_DE', command: [localedef, '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'], build_by_default: true)
endif
locale_dep = declare_dependency(compile_args: '-DLOCALE_FOLDER="@0@"'.format(meson.current_build_dir()))
suites += {'locale': {'sources': files('locale.c'), 'dependencies': locale_dep}}
