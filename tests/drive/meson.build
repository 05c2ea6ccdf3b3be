foreach name : ['combat', 'driving', 'trouble']
  suites += {'drive_' + name: {'sources': files(name + '.c'), 'dependencies': sim_dep}}
endforeach
