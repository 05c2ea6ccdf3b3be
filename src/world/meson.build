library_sources += files('body.c', 'gates.c', 'items.c', 'lanes.c', 'order.c', 'targets.c', 'view.c', 'world.c')
library_sources += files('forecast.c', 'foresight.c', 'prospect.c', 'rollout.c')
library_sources += files('calibration.c', 'calibration_corners.c', 'calibration_limits.c')
