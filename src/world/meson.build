library_sources += files('body.c', 'gates.c', 'items.c', 'lanes.c', 'order.c', 'targets.c', 'view.c', 'world.c')
