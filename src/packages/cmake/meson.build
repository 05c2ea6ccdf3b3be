# The files that let CMake's find_package use an installed kartwit. They name every folder from the library's.
fs = import('fs')
libdir = get_option('prefix') / get_option('libdir')
from_libdir = {}
foreach name : ['includedir', 'datadir', 'bindir']
  # meson has fs.relative_to only from 1.3 on.
  from = libdir.split('/')
  to = (get_option('prefix') / get_option(name)).split('/')
  shared = 0
  foreach part : from
    if shared == to.length() or part != to[shared]
      break
    endif
    shared += 1
  endforeach
  path = '.'
  foreach _ : range(shared, from.length())
    path = path / '..'
  endforeach
  foreach i : range(shared, to.length())
    path = path / to[i]
  endforeach
  from_libdir += {name: path}
endforeach

shared_name = fs.name(libkartwit.get_shared_lib().full_path())
values = {
  'VERSION': meson.project_version(),
  'POINTER_BYTES': cc.sizeof('void *'),
  'INCLUDEDIR': from_libdir['includedir'],
  'DATADIR': from_libdir['datadir'],
  'SHARED': host_machine.system() == 'windows' ? from_libdir['bindir'] / shared_name : shared_name,
  'IMPORT_LIBRARY': cc.get_argument_syntax() == 'msvc' ? 'kartwit.lib' : 'libkartwit.dll.a',
}
foreach name : ['kartwit-config.cmake', 'kartwit-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: values,
    install_dir: get_option('libdir') / 'cmake/kartwit',
  )
endforeach
