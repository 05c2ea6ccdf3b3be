# Built into the reference game's library, for the tool, the tests and the benchmarks.
generator_sources = files('generator.c', 'heights.c', 'layout.c', 'name.c', 'shortcuts.c', 'spots.c', 'timing.c', 'write.c')
