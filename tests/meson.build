# Each folder adds to `suites`: name, then {'sources': files, 'dependencies': optional extras}.
suites = {}
test_dep = declare_dependency(
  include_directories: include_directories('.'),
  compile_args: '-DKWIT_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
  dependencies: [internal_dep, cmocka_dep],
)

foreach folder : [
  'hosts',
  'base',
  'text',
  'plan',
  'track',
  'utility',
  'dump',
  'vehicle',
  'line',
  'style',
  'race',
  'perceive',
  'calibration',
  'sense',
  'drive',
  'health',
  'bits',
  'generator',
  'sim',
  'faults',
  'compat',
  'fuzz',
  'cli',
  'inspector',
  'bench',
]
  subdir(folder)
endforeach

foreach name, suite : suites
  test(
    name,
    executable('test_' + name, suite['sources'], dependencies: [test_dep, suite.get('dependencies', [])]),
    env: ['CMOCKA_MESSAGE_OUTPUT=TAP'],
    protocol: 'tap',
    timeout: 600,
  )
endforeach
