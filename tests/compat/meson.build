suites += {'compat_sizes': {'sources': files('sizes.c')}}

# For formats.sh and renew.sh.
executable('compat_samples', 'samples.c', dependencies: internal_dep)
