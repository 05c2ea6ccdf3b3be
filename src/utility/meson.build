library_sources += files(
  'agents/agents.c',
  'agents/inputs.c',
  'agents/memory.c',
  'agents/reload.c',
  'agents/results.c',
  'agents/saves.c',
  'agents/update.c',
  'kernel/compile.c',
  'kernel/curve.c',
  'kernel/duplicates.c',
  'kernel/explain.c',
  'load/advice.c',
  'load/behaviour.c',
  'load/expect.c',
  'load/keys.c',
  'load/layers.c',
  'load/lint.c',
  'load/merge.c',
  'load/moves.c',
  'load/patch.c',
  'load/read_actions.c',
  'load/read_changes.c',
  'load/read_commands.c',
  'load/read_considerations.c',
  'load/read_curves.c',
  'load/read_declarations.c',
  'load/read_expectations.c',
  'load/read_goals.c',
  'load/read_nodes.c',
  'load/read_variables.c',
  'load/reader.c',
  'load/rows.c',
  'load/sources.c',
  'load/spans.c',
  'run/address.c',
  'run/blackboard.c',
  'run/decide.c',
  'run/eligibility.c',
  'run/exchange.c',
  'run/goals.c',
  'run/group.c',
  'run/listeners.c',
  'run/row_map.c',
  'run/select.c',
  'run/signals.c',
  'run/timers.c',
  'run/validate.c',
  'run/variables.c',
  'tree.c',
  'vocabulary.c',
)

# decide.c is compiled again for each instruction set that the compiler has; group.c picks one at run time.
instruction_sets = {}
if cc.get_id() == 'clang' or (cc.get_id() == 'gcc' and cc.version().version_compare('>=9'))
  if host_machine.cpu_family() == 'x86_64'
    instruction_sets = {'sse2': ['-DKWIT_WIDTH=4']}
    # gcc does not align the stack for wide vectors on Windows.
    if host_machine.system() != 'windows'
      instruction_sets += {'avx2': ['-DKWIT_WIDTH=8', '-mavx2'], 'avx512': ['-DKWIT_WIDTH=16', '-mavx512f']}
    endif
  elif host_machine.cpu_family() == 'aarch64'
    instruction_sets = {'neon': ['-DKWIT_WIDTH=4']}
  endif
endif
foreach name, flags : instruction_sets
  library_args += '-DKWIT_HAS_' + name.to_upper()
  library_parts += static_library(
    'kernel_' + name,
    'run/decide.c',
    c_args: same_bits_args + flags + ['-DKWIT_KERNEL=kwit_kernel_' + name],
    include_directories: [public_include, private_include],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach
