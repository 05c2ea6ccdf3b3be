woodcutter = executable('woodcutter_example', 'woodcutter/woodcutter.c', dependencies: kartwit_dep)
test('example_woodcutter', woodcutter, args: files('woodcutter/steps.yaml'))

# examples/host is also a project of its own, with its own meson.build.
test('example_host', executable('host_example', 'host/host.c', dependencies: kartwit_dep))

subdir('play')

villager = executable('villager_example', 'villager/villager.c', dependencies: kartwit_dep)
test('example_villager', villager, args: files('villager/villager.yaml'))
test('example_villager_crowd', villager, args: [files('villager/villager.yaml'), '500'])
test('example_crowd', executable('crowd_example', 'crowd/crowd.c', dependencies: kartwit_dep), args: ['2000', '8'], timeout: 600)
