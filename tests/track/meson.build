foreach name : ['edges', 'input', 'locate', 'shape']
  suites += {'track_' + name: {'sources': files(name + '.c')}}
endforeach
suites += {'track_mend': {'sources': files('mend.c', '../sim/scene.c'), 'dependencies': sim_dep}}
suites += {'track_probe': {'sources': files('probe.c', 'scenery.c')}}
