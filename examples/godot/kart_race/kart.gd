extends RigidBody3D
## A kart for a player or a bot. The same code drives both, since it reads only its racer's controls.

const Shapes := preload("../common/shapes.gd")

# These agree with kart.yaml, which describes the kart to the bots.
const TOP_SPEED := 26.0
const BRAKING := 22.0
const GRIP := 30.0
const DRIFT_SPEED := 10.0
const DRIFT_RADIUS := 0.65
const DRIFT_GRIP := 1.2
## Each is the seconds of drifting that earn a boost, its factor, and how long it lasts.
const DRIFT_TIERS: Array[Vector3] = [Vector3(0.7, 1.2, 0.7), Vector3(1.6, 1.25, 1.3)]
const SPARK_COLOURS: Array[Color] = [Color(1, 0.95, 0.6), Color(0.3, 0.7, 1), Color(1, 0.55, 0.1)]
const MISSILE := preload("missile.tscn")
const SLICK := preload("slick.tscn")

@export var colour := Color.RED

var _stick := 0.0

@onready var racer: KartwitRacer3D = $Nose/KartwitRacer3D
@onready var _nose: Node3D = $Nose
@onready var _model: Node3D = $Nose/Model
@onready var _sparks: CPUParticles3D = $Nose/Model/Sparks
@onready var _flame: Node3D = $Nose/Model/Flame
@onready var _bubble: Node3D = $Nose/Bubble
@onready var _horn: Node3D = $Nose/Horn


func _ready() -> void:
	racer.racer_name = name
	racer.item_used.connect(_on_item_used)
	for part: MeshInstance3D in _model.get_node("Paint").get_children():
		part.material_override = Shapes.paint(colour)


func _physics_process(delta: float) -> void:
	var ahead := -_nose.global_basis.z
	var speed := linear_velocity.dot(ahead)
	_update_drift(speed)
	_steer(speed, delta)
	apply_central_force(mass * (ahead * _push(speed) + _side_force()))
	_animate(delta)


func _push(speed: float) -> float:
	# The driver keeps the books on boosts and the director. It is for the kart to apply them.
	var driver := racer.driver
	var limit := TOP_SPEED * driver.speed_factor * racer.power
	if driver.is_off_road and driver.speed_factor <= 1.0:
		limit *= 0.5
	var slowing := BRAKING * (1.0 if driver.is_stunned else racer.brake) + 2.0 * (1.0 - racer.throttle)
	var push := -slowing * clampf(speed, -1.0, 1.0)
	if speed > limit:
		return push - 2.0 * (speed - limit)
	if racer.reverse:
		return push - racer.throttle * maxf(9.0 + speed, 0.0) * 1.5
	return push + racer.throttle * lerpf(18.0, 5.0, speed / limit) * driver.speed_factor ** 4


func _steer(speed: float, delta: float) -> void:
	var lock := racer.steer
	var direction := racer.driver.drift_direction
	if direction != 0: # the stick only tightens or widens a drift
		lock = direction * remap(racer.steer * direction, -1.0, 1.0, 0.3, 1.0) / DRIFT_RADIUS
	_stick = lerpf(_stick, lock, 1.0 - exp(-10.0 * delta))
	var radius := lerpf(4.0, 26.0, minf(absf(speed) / TOP_SPEED, 1.0))
	_nose.rotate_y(-_stick * speed / radius * delta)


func _side_force() -> Vector3:
	var right := _nose.global_basis.x
	var grip := GRIP * (DRIFT_GRIP if racer.driver.drift_direction != 0 else 1.0)
	return -right * clampf(10.0 * linear_velocity.dot(right), -grip, grip)


func _update_drift(speed: float) -> void:
	var driver := racer.driver
	if driver.drift_direction == 0:
		if racer.drift and speed > DRIFT_SPEED and absf(racer.steer) > 0.05:
			driver.drift_direction = int(signf(racer.steer))
	elif speed < DRIFT_SPEED or driver.is_stunned:
		driver.drift_direction = 0
	elif not racer.drift:
		if _tier() > 0:
			driver.boost(DRIFT_TIERS[_tier() - 1].y, DRIFT_TIERS[_tier() - 1].z)
		driver.drift_direction = 0


func _tier() -> int:
	return DRIFT_TIERS.filter(func(tier: Vector3) -> bool: return racer.driver.drift_seconds >= tier.x).size()


# Boosts and shields start by themselves, so only the weapons are left to make.
func _on_item_used(item: KartwitItem, backwards: bool) -> void:
	if item.role not in ["projectile", "trap"]:
		return
	var weapon: Node3D = (MISSILE if item.role == "projectile" else SLICK).instantiate()
	weapon.set("item", item)
	weapon.set("sender", racer)
	var pose := _nose.global_transform.rotated_local(Vector3.UP, PI if backwards else 0.0)
	weapon.transform = pose.translated_local(Vector3.FORWARD * 2.8)
	get_parent().add_child(weapon)


func _animate(delta: float) -> void:
	var driver := racer.driver
	if driver.is_stunned:
		_model.rotate_y(12.0 * delta)
	else:
		var slew := -0.45 * driver.drift_direction - 0.1 * _stick
		_model.rotation.y = lerp_angle(_model.rotation.y, slew, 1.0 - exp(-10.0 * delta))
	_sparks.emitting = driver.drift_direction != 0
	if _sparks.emitting:
		_sparks.color = SPARK_COLOURS[_tier()]
	_flame.visible = driver.speed_factor > 1.0
	_bubble.visible = driver.is_immune
	_horn.visible = driver.is_pressing("horn")
