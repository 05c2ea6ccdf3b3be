library_sources += files(
  'abreast.c',
  'address.c',
  'agents.c',
  'agents_inputs.c',
  'agents_results.c',
  'agents_saves.c',
  'agents_update.c',
  'behaviour.c',
  'compile.c',
  'curve.c',
  'exchange.c',
  'expect.c',
  'explain.c',
  'goals.c',
  'group.c',
  'kernel.c',
  'keys.c',
  'layers.c',
  'legend.c',
  'listeners.c',
  'lint.c',
  'mind.c',
  'patch.c',
  'read_actions.c',
  'read_curves.c',
  'read_declarations.c',
  'read_goals.c',
  'read_nodes.c',
  'reader.c',
  'rows.c',
  'select.c',
  'signals.c',
  'timers.c',
)

# The kernel again for each instruction set that the compiler has; group.c picks one at run time.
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
    'kernel.c',
    c_args: same_bits_args + flags + ['-DKWIT_KERNEL=kwit_kernel_' + name],
    include_directories: [public_include, private_include],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach
