kartwit: 1
calibration:
  length: 1.4
  width: 0.8
  top_speed: 25
  figures:
    grip:
      values: [15, 15.5, 16, 16, 15.2, 14]
      seconds: [0, 0.2, 1.5, 3, 2, 0.4]
  handling: {input_delay: 0.1, damping: 0.2, drive_share: 0.8}
  track: "0123456789abcdef"
  corners:
    - [0, 42.5, 1.04]
  patches:
    - [0, 60, 75, 0.4]
