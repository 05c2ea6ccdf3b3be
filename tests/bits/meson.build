# Within one build. run.sh compares builds with each other, and with the pinned hash.
test(
  'same_bits',
  executable('test_same_bits', 'race.c', '../../src/cli/pool.c', dependencies: [sim_dep, dependency('threads')]),
  timeout: 600,
)
test(
  'sharing',
  executable('test_sharing', 'sharing.c', '../../src/cli/pool.c', dependencies: [sim_dep, dependency('threads')]),
  timeout: 600,
)
