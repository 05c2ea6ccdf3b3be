# Built into the library, and installed for designers to copy.
shipped_behaviours = files(
  'racer.yaml',
  'easy.yaml',
  'normal.yaml',
  'hard.yaml',
  'expert.yaml',
  'blocker.yaml',
  'bully.yaml',
  'cautious.yaml',
  'daredevil.yaml',
  'strategist.yaml',
  'grudge.yaml',
  'wingman.yaml',
  'nervous.yaml',
)
install_data(shipped_behaviours, install_dir: get_option('datadir') / 'kartwit' / 'behaviours')

shipped_directors = files('directors/rubber_band.yaml', 'directors/climb.yaml')
install_data(shipped_directors, install_dir: get_option('datadir') / 'kartwit' / 'behaviours' / 'directors')
