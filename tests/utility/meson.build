foreach path : ['agents/agents', 'kernel/properties', 'kernel/scoring', 'load/loading', 'load/moves', 'run/selection']
  suites += {'utility_' + path.split('/')[1]: {'sources': files(path + '.c')}}
endforeach
suites += {'utility_memory': {'sources': files('run/memory.c')}}
