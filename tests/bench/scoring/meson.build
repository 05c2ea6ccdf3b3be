pointer_tree_sources = files('pointer_tree.c')
limits = []
limit_args = []
foreach name, flags : instruction_sets
  limit_args += '-DKWIT_HAS_' + name.to_upper()
  limits += static_library(
    'limit_' + name,
    'limit.c',
    c_args: flags + ['-DLIMIT=limit_' + name],
    include_directories: [public_include, private_include],
  )
endforeach
scoring = executable(
  'bench_scoring',
  files('limit.c', 'main.c') + pointer_tree_sources,
  c_args: limit_args,
  link_with: limits,
  dependencies: internal_dep,
)
benchmark('scoring', scoring, timeout: 600)
