shipped_tracks = custom_target(
  input: files(
    '../../examples/tracks/orchard.yaml',
    '../../examples/tracks/quarry.yaml',
    '../../examples/tracks/docks.yaml',
    '../../examples/tracks/pass.yaml',
  ),
  output: 'sim_shipped_tracks.c',
  command: embed_command,
)

sim_dep = declare_dependency(
  link_with: static_library(
    'sim',
    files(
      'assets.c',
      'consult.c',
      'contact.c',
      'course.c',
      'drive.c',
      'duel.c',
      'game.c',
      'ground.c',
      'hull.c',
      'items.c',
      'named_tracks.c',
      'pad.c',
      'props.c',
      'race_file.c',
      'race_keys.c',
      'replay.c',
      'rolling.c',
      'step.c',
      'tyres.c',
      'vehicle.c',
    ),
    shipped_tracks,
    generator_sources,
    dependencies: internal_dep,
    build_by_default: false,
  ),
  dependencies: internal_dep,
)
