foreach name : ['choices', 'combat', 'driving', 'racing', 'trouble']
  suites += {'drive_' + name: {'sources': files(name + '.c'), 'dependencies': sim_dep}}
endforeach
suites += {'drive_avoid': {'sources': files('avoid.c')}}
suites += {'drive_spinning': {'sources': files('spinning.c'), 'dependencies': hosts_dep}}
foreach name : ['blunders', 'setbacks']
  suites += {'drive_' + name: {'sources': files(name + '.c'), 'dependencies': stage_dep}}
endforeach
suites += {'drive_control': {'sources': files('control.c')}}
