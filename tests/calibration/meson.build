foreach name : ['calibration']
  suites += {'calibration_' + name: {'sources': files(name + '.c'), 'dependencies': stage_dep}}
endforeach
suites += {'calibration_kinds': {'sources': files('kinds.c'), 'dependencies': hosts_dep}}
