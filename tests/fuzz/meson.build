if build_tool
  test(
    'tool_cases',
    executable('test_tool_cases', 'cases.c', 'commands.c', dependencies: [test_dep, readers_dep]),
    env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP', 'KARTWIT': tool.full_path()},
    depends: tool,
    protocol: 'tap',
    timeout: 600,
  )
endif

# run.sh asks for these.
if cc.get_id() == 'clang' and get_option('b_sanitize') != 'none' and build_tool
  fuzzer = {'link_args': '-fsanitize=fuzzer', 'build_by_default': false}
  executable('library', 'library.c', 'mutate.c', dependencies: [test_dep, readers_dep], kwargs: fuzzer)
  executable(
    'tool',
    'tool.c',
    'mutate.c',
    'commands.c',
    cli_sources,
    c_args: ['-Dmain=cli_main', '-Wno-missing-prototypes'],
    dependencies: [test_dep, tool_deps, sim_dep],
    kwargs: fuzzer,
  )
endif
