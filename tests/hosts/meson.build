# Small games with vehicles unlike the library's model, for any suite that lists `hosts_dep`.
hosts_dep = declare_dependency(
  link_with: static_library(
    'hosts',
    files('game.c', 'kinds.c', 'loop.c', 'physics.c', 'pursuit.c', 'world.c'),
    include_directories: public_include,
    c_args: same_bits_args,
  ),
  dependencies: m_dep,
)
benchmark('hosts', executable('bench_hosts', 'table.c', dependencies: [hosts_dep, test_dep]), timeout: 3600)
suites += {'hosts_drifts': {'sources': files('drifts.c', 'skid_kart.c'), 'dependencies': hosts_dep}}
suites += {'hosts': {'sources': files('hosts.c'), 'dependencies': hosts_dep}}
