# Four kinds of vehicle in one race, three of which slide. One of each pair refines its figures as it drives.
kartwit: 1
track: ../tracks/orchard.yaml
racers:
  - {name: Boat 1, vehicle: ../vehicles/boat.yaml}
  - {name: Boat 2, vehicle: ../vehicles/boat.yaml, calibrate: true}
  - {name: Hover 1, vehicle: ../vehicles/hover.yaml}
  - {name: Hover 2, vehicle: ../vehicles/hover.yaml, calibrate: true}
  - {name: Sphere 1, vehicle: ../vehicles/sphere-kart.yaml}
  - {name: Sphere 2, vehicle: ../vehicles/sphere-kart.yaml, calibrate: true}
  - {name: Kart 1}
  - {name: Kart 2, calibrate: true}
