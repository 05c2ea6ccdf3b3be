# Close to the limit everywhere but in hairpins.
kartwit: 1
overall:
  cornering: 0.92
  braking: 0.9
turns:
  hairpin: {cornering: 0.45}
