foreach name : ['mistakes', 'healthy', 'watching']
  suites += {'health_' + name: {'sources': files(name + '.c'), 'dependencies': [hosts_dep, sim_dep]}}
endforeach
