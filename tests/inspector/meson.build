# The page itself is checked by check.sh, which needs Node.js and Chromium.
if build_tool
  suites += {'inspector_thinning': {'sources': [files('thinning.c'), inspector_sources], 'dependencies': tool_deps}}
  executable('inspector_host', 'host.c', dependencies: test_dep)
endif
