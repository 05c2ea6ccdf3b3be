foreach name : ['styles']
  suites += {'style_' + name: {'sources': files(name + '.c')}}
endforeach
