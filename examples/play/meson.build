sdl_dep = dependency('sdl2', version: '>=2.0.18', required: false)
if sdl_dep.found()
  play = executable(
    'kartwit-play',
    files('actors.c', 'main.c', 'paint.c', 'panels.c', 'scenery.c', 'session.c'),
    c_args: '-DBEHAVIOURS_DIR="@0@"'.format(meson.project_source_root() / 'behaviours'),
    dependencies: [sim_dep, sdl_dep.as_system()],
  )
endif
