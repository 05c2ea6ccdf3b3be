# Compiles text files into a program, as `const kwit_builtin SYMBOL[]`:
#   custom_target(input: FILES, output: 'SYMBOL.c', command: embed_command)
add_languages('c', native: true)
embed_command = [executable('embed', 'embed.c', native: true), '@OUTPUT@', '@INPUT@']
