foreach name : ['lanes', 'solver', 'styles', 'vehicles']
  suites += {'line_' + name: {'sources': files(name + '.c')}}
endforeach
