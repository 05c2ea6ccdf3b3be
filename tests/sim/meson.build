foreach name : ['driving', 'kit', 'rules', 'sliding']
  suites += {'sim_' + name: {'sources': files(name + '.c', 'pilot.c', 'scene.c'), 'dependencies': sim_dep}}
endforeach
