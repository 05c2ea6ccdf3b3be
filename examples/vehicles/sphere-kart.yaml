# A kart that is really a damped ball, as many Godot and Unity games make it. Its input waits three frames.
kartwit: 1
preset: sphere_kart
length: 1.6
width: 1
top_speed: 27
input_delay: 0.05
