foreach name : ['agents', 'loading', 'moves', 'properties', 'scoring', 'selection']
  suites += {'utility_' + name: {'sources': files(name + '.c')}}
endforeach
