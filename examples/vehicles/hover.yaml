# A hover racer, slowed down to suit a kart track. It turns by pointing its thrust into the bend.
kartwit: 1
preset: hover
length: 2.4
width: 1.4
top_speed: 30
