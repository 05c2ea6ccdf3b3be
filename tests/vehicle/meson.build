foreach name : ['vehicles']
  suites += {'vehicle_' + name: {'sources': files(name + '.c')}}
endforeach
