# These read the dumps back with the tool's JSON library.
if build_tool
  suites += {
    'dump_agents': {'sources': files('agents.c'), 'dependencies': tool_deps},
    'dump_race': {'sources': files('race.c', '../sim/scene.c'), 'dependencies': [tool_deps, sim_dep]},
  }
endif
