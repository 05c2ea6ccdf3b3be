suites += {'compat_sizes': {'sources': files('sizes.c')}}

# For the scripts of this folder.
executable('compat_samples', 'samples.c', dependencies: internal_dep)
executable('compat_names', 'names.c', dependencies: internal_dep)
