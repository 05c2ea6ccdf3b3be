sim_dep = declare_dependency(
  link_with: static_library(
    'sim',
    files(
      'assets.c',
      'contact.c',
      'course.c',
      'duel.c',
      'game.c',
      'ground.c',
      'items.c',
      'props.c',
      'race_file.c',
      'tyres.c',
    ),
    dependencies: internal_dep,
    build_by_default: false,
  ),
  dependencies: internal_dep,
)
