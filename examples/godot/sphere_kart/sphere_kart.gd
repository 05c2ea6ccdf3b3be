extends Node3D
## The usual sphere kart: a ball that is pushed along the nose of a model. The racer's controls take the keys' place.

@export var push := 40.0
@export var turn_rate := 2.0

@onready var ball: RigidBody3D = $Ball
@onready var model: Node3D = $Model
@onready var racer: KartwitRacer3D = $Model/KartwitRacer3D


func _physics_process(delta: float) -> void:
	var steer := racer.steer
	var pedal := -racer.throttle if racer.reverse else racer.throttle - racer.brake
	model.global_position = ball.global_position
	model.rotate_y(-steer * turn_rate * delta)
	ball.apply_central_force(-model.global_basis.z * pedal * push)
