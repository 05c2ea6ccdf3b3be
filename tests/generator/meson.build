suites += {
  'generator': {
    'sources': files('circuits.c', '../sim/scene.c', '../../src/cli/commands/track_review.c'),
    'dependencies': sim_dep,
  },
}
