subdir('scoring')
benchmark('plan', executable('bench_plan', 'plan.c', dependencies: test_dep))
racecraft = executable(
  'bench_racecraft',
  files('racecraft/main.c', 'racecraft/races.c', 'racecraft/trouble.c', '../../src/cli/pool.c'),
  dependencies: [sim_dep, dependency('threads')],
)
benchmark('racecraft', racecraft, timeout: 3600)
test('racecraft_sample', racecraft, args: ['drift', 'difficulty', 'switches', '--count', '4', '--check'], timeout: 600)
benchmark('track', executable('bench_track', 'track.c', dependencies: test_dep))
benchmark('dump', executable('bench_dump', 'dump.c', dependencies: [test_dep, sim_dep]))
benchmark('line', executable('bench_line', 'line.c', dependencies: test_dep))
