foreach name : ['input', 'locate', 'shape']
  suites += {'track_' + name: {'sources': files(name + '.c')}}
endforeach
