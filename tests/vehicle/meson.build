foreach name : ['learner', 'response', 'vehicles']
  suites += {'vehicle_' + name: {'sources': files(name + '.c')}}
endforeach
