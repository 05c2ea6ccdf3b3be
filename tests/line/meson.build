foreach name : ['lanes', 'solver']
  suites += {'line_' + name: {'sources': files(name + '.c')}}
endforeach
