libraries = [dependency('kartwit', fallback: 'kartwit'), dependency('bullet', include_type: 'system')]
executable('bullet_host', 'main.cpp', dependencies: libraries)
executable('bullet_probe', 'probe.cpp', dependencies: libraries)
