stage = static_library('stage', 'stage.c', '../sim/pilot.c', '../sim/scene.c', dependencies: [test_dep, sim_dep])
stage_dep = declare_dependency(link_with: stage, dependencies: sim_dep)
foreach name : ['abuse', 'arsenal', 'calls', 'detail', 'director', 'encounters', 'grid', 'items', 'living', 'rolling_start']
  suites += {'race_' + name: {'sources': files(name + '.c'), 'dependencies': stage_dep}}
endforeach
foreach name : ['fields', 'snapshot', 'upgrade']
  suites += {'race_' + name: {'sources': files('snapshot' / name + '.c'), 'dependencies': stage_dep}}
endforeach
suites += {'race_identity': {'sources': files('identity.c'), 'dependencies': stage_dep}}
suites += {'race_grip': {'sources': files('grip.c'), 'dependencies': [stage_dep, hosts_dep]}}
suites += {'race_vehicle_change': {'sources': files('vehicle_change.c'), 'dependencies': [stage_dep, hosts_dep]}}
suites += {'race_meters': {'sources': files('meters.c'), 'dependencies': stage_dep}}
