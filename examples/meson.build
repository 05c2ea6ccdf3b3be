woodcutter = executable('woodcutter_example', 'woodcutter/woodcutter.c', dependencies: kartwit_dep)
test('example_woodcutter', woodcutter, args: files('woodcutter/steps.yaml'))
