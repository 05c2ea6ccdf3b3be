subdir('scoring')
benchmark('plan', executable('bench_plan', 'plan.c', dependencies: test_dep))
racecraft = executable(
  'bench_racecraft',
  files('racecraft/band.c', '../sim/pilot.c', 'racecraft/main.c', 'racecraft/meter.c', 'racecraft/passing.c', 'racecraft/races.c', 'racecraft/trouble.c', '../../src/cli/pool.c'),
  include_directories: include_directories('..'),
  dependencies: [sim_dep, dependency('threads')],
)
benchmark('racecraft', racecraft, timeout: 3600)
# A small seeded share of each figure whose margin is wide enough to show in one.
foreach name, sample : {
  'pace': ['drift', 'difficulty', 'switches', '--count', '4'],
  'meter': ['meter', '--count', '4', '--track', 'generated:1', '--track', 'generated:2', '--track', 'generated:3', '--track', 'generated:4'],
  'comeback': ['comeback', '--count', '24'],
  'trouble': ['trouble', '--count', '50'],
  'worth': ['fire_item', 'take_shortcut', '--count', '24'],
  'duels': ['duels', '--track', 'generated:1-12', '--count', '12'],
  'ahead': ['looking_ahead', '--count', '32'],
}
  large = name in ['comeback', 'worth', 'ahead']
  test('racecraft_' + name, racecraft, args: sample + ['--check'], timeout: 600, suite: large ? 'samples' : [])
endforeach
benchmark('track', executable('bench_track', 'track.c', dependencies: test_dep))
benchmark('probe', executable('bench_probe', 'probe.c', '../track/scenery.c', dependencies: test_dep))
benchmark('dump', executable('bench_dump', 'dump.c', dependencies: [test_dep, sim_dep]))
benchmark('line', executable('bench_line', 'line.c', dependencies: test_dep))
tick = executable(
  'bench_tick',
  files('tick/crowd.c', 'tick/eight.c', 'tick/main.c', '../../src/cli/pool.c'),
  pointer_tree_sources,
  dependencies: [test_dep, sim_dep, dependency('threads')],
)
benchmark('tick', tick, timeout: 3600)
benchmark('endurance', executable('bench_endurance', 'endurance.c', dependencies: [test_dep, sim_dep]), timeout: 3600)
benchmark('calibration', executable('bench_calibration', 'calibration.c', dependencies: [test_dep, sim_dep]), args: files('../../examples/tracks/orchard.yaml', '../../examples/tracks/pass.yaml', '../../examples/tracks/quarry.yaml'))
if build_tool
  growth = executable('bench_growth', 'growth/main.c', 'growth/shapes.c', dependencies: test_dep)
  benchmark('growth', growth, args: tool, timeout: 3600)
endif
