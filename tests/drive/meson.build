foreach name : ['choices', 'combat', 'driving', 'trouble']
  suites += {'drive_' + name: {'sources': files(name + '.c'), 'dependencies': sim_dep}}
endforeach
suites += {'drive_avoid': {'sources': files('avoid.c')}}
