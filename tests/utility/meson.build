foreach name : ['agents', 'loading', 'properties', 'scoring', 'selection']
  suites += {'utility_' + name: {'sources': files(name + '.c')}}
endforeach
