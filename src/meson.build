library_sources = []
library_parts = []
library_args = same_bits_args + ['-DKWIT_BUILDING']
library_deps = [yaml_dep, cglm_dep, m_dep]

subdir('embed')
foreach layer : [
  'base',
  'text',
  'plan',
  'track',
  'utility',
  'dump',
  'vehicle',
  'line',
  'style',
  'world',
  'health',
  'perceive',
  'calibration',
  'drive',
  'sense',
  'race',
]
  subdir(layer)
endforeach

libkartwit = both_libraries(
  'kartwit',
  library_sources,
  c_args: library_args,
  include_directories: [public_include, private_include],
  dependencies: library_deps,
  link_whole: library_parts,
  # A libyaml that is linked in must not stand in for the game's own.
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,libyaml.a'),
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

kartwit_dep = declare_dependency(
  include_directories: public_include,
  link_with: libkartwit.get_static_lib(),
  dependencies: m_dep,
)
meson.override_dependency('kartwit', kartwit_dep)

# For the tool and the tests, which also reach behind the public headers.
internal_dep = declare_dependency(
  compile_args: same_bits_args,
  include_directories: private_include,
  dependencies: [kartwit_dep, cglm_dep],
)

subdir('generator')
subdir('sim')
subdir('inspector')
subdir('cli')
