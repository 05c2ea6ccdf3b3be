# A project of its own. It finds an installed kartwit, or else builds one from subprojects/kartwit.
project('bullet_host', 'cpp', default_options: ['cpp_std=c++17', 'warning_level=3', 'optimization=1', 'debug=false'])

libraries = [dependency('kartwit', fallback: 'kartwit'), dependency('bullet', include_type: 'system')]
executable('bullet_host', 'main.cpp', dependencies: libraries)
executable('bullet_probe', 'probe.cpp', dependencies: libraries)
