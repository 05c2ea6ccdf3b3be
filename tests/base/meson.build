foreach name : ['loader', 'maths', 'number']
  suites += {name: {'sources': files(name + '.c')}}
endforeach
