foreach name : ['calibration']
  suites += {'calibration_' + name: {'sources': files(name + '.c'), 'dependencies': stage_dep}}
endforeach
