project(
  'kartwit',
  'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>=1.0.1',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')

# The same bits everywhere. Targets take these themselves, since a project's arguments come before CFLAGS and a
# parent project's, and would lose to their -ffast-math.
same_bits_args = cc.get_supported_arguments(
  '-fno-fast-math',
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-trapping-math',
  '/fp:precise',
  '/clang:-ffp-contract=off',
)
# The x87, which 32-bit compilers use by default, keeps extra digits.
if host_machine.cpu_family() == 'x86' and cc.get_argument_syntax() == 'gcc'
  same_bits_args += ['-msse2', '-mfpmath=sse']
endif
add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wvla',
    '-Wformat=2',
    # MinGW's own isnan and isfinite set this one off.
    host_machine.system() == 'windows' ? [] : '-Wfloat-conversion',
  ),
  language: 'c',
)
if get_option('asserts').disable_auto_if(get_option('optimization') not in ['0', 'g']).allowed()
  add_project_arguments('-DKWIT_ASSERTS', language: 'c')
endif

yaml_dep = dependency('yaml-0.1', static: get_option('static_yaml') or get_option('prefer_static'))
cglm_dep = dependency('cglm').partial_dependency(compile_args: true, includes: true)
m_dep = cc.find_library('m', required: false)

public_include = include_directories('include')
private_include = include_directories('src')

tool_option = get_option('tool').disable_auto_if(meson.is_subproject() or cc.get_argument_syntax() == 'msvc')
tool_deps = []
build_tool = true
foreach name : ['expat', 'libcjson', 'zlib', 'threads']
  found = dependency(name, required: tool_option)
  tool_deps += found
  build_tool = build_tool and found.found()
endforeach

subdir('behaviours')
subdir('src')
if build_tool
  tool = executable(
    'kartwit',
    cli_sources,
    dependencies: [internal_dep, tool_deps, sim_dep],
    # As much stack as on Linux.
    link_args: host_machine.system() == 'windows' ? '-Wl,--stack,8388608' : [],
    install: true,
  )
  if meson.can_run_host_binaries()
    custom_target(
      output: 'kartwit.1',
      command: [tool, '--man'],
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man1',
    )
  endif
endif

install_subdir('include/kartwit', install_dir: get_option('includedir'))
install_subdir('src/packages/csharp/Kartwit', install_dir: get_option('datadir') / 'kartwit/csharp')
# The library is named in words, or meson would also require cglm, of which we use only the headers.
import('pkgconfig').generate(
  name: 'kartwit',
  description: 'Racing AI for games',
  libraries: ['-L${libdir}', '-lkartwit'],
  libraries_private: m_dep,
  requires_private: 'yaml-0.1',
  variables: ['behavioursdir=${prefix}' / get_option('datadir') / 'kartwit/behaviours'],
)
subdir('src/packages/cmake')

if get_option('examples').disable_auto_if(meson.is_subproject()).allowed()
  subdir('examples')
endif
cmocka_dep = dependency('cmocka', required: get_option('tests').disable_auto_if(meson.is_subproject()))
if cmocka_dep.found()
  subdir('tests')
endif
