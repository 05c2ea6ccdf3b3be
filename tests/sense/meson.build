foreach name : ['senses']
  suites += {'sense_' + name: {'sources': files(name + '.c'), 'dependencies': sim_dep}}
endforeach
