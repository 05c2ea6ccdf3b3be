# Each name is a script, NAME.sh, that sources harness.sh.
tool_tests = ['usage', 'writes', 'outputs']
tool_tests += ['dumps', 'health']
tool_tests += ['race', 'compare']
tool_tests += 'check'
tool_tests += ['learn', 'line']
tool_tests += 'cast'
tool_tests += ['track', 'import']
tool_tests += 'plan'
tool_tests += 'score'
tool_tests += 'sandbox'
tool_tests += ['series', 'tune']

foreach name : build_tool ? tool_tests : []
  test(
    'tool_' + name,
    find_program('bash'),
    args: files(name + '.sh'),
    env: {'KARTWIT': tool.full_path()},
    depends: tool,
    protocol: 'tap',
    timeout: 600,
  )
endforeach

if is_variable('play')
  test(
    'example_play',
    find_program('bash'),
    args: files('play.sh'),
    env: {'PLAY': play.full_path()},
    depends: play,
    protocol: 'tap',
    timeout: 600,
  )
endif
