foreach name : ['hazards', 'lookahead', 'progress']
  suites += {'perceive_' + name: {'sources': files(name + '.c'), 'dependencies': sim_dep}}
endforeach
