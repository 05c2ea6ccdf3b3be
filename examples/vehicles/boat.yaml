# A small speedboat. It has hardly any brake, and turns less with the throttle shut.
kartwit: 1
preset: boat
length: 3
width: 1.3
top_speed: 26
