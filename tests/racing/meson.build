# The world, steering and sensors together, as they show in the reference game.
foreach name : ['ahead', 'combat', 'driving', 'progress', 'senses', 'trouble']
  suites += {'racing_' + name: {'sources': files(name + '.c'), 'dependencies': [sim_dep]}}
endforeach
