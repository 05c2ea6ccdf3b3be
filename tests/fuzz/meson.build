# run.sh asks for these.
if cc.get_id() == 'clang' and get_option('b_sanitize') != 'none' and build_tool
  fuzzer = {'link_args': '-fsanitize=fuzzer', 'build_by_default': false}
  executable('library', 'library.c', readers, dependencies: test_dep, kwargs: fuzzer)
  executable(
    'tool',
    'tool.c',
    cli_sources,
    c_args: ['-Dmain=cli_main', '-Wno-missing-prototypes'],
    dependencies: [test_dep, tool_deps, sim_dep],
    kwargs: fuzzer,
  )
endif
