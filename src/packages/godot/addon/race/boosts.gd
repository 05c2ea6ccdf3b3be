@tool
extends RefCounted
# The boosts and slow-downs that are running on one racer.


class Effect:
	var factor: float
	var seconds: float # at full strength; below 0 while it fades
	var fade: float

	func present_factor() -> float:
		if seconds > 0.0:
			return factor
		return lerpf(factor, 1.0, -seconds / fade) if fade > 0.0 else 1.0


var add_up := false

var _running: Array[Effect] = []


func start(factor: float, seconds: float, fade: float) -> void:
	var effect := Effect.new()
	effect.factor = factor
	effect.seconds = seconds
	effect.fade = fade
	if not add_up or factor == 1.0:
		_running.clear()
	_running.append(effect)


func run(delta: float) -> void:
	if _running.is_empty():
		return
	for effect in _running:
		effect.seconds -= delta
	_running = _running.filter(func(effect: Effect) -> bool: return effect.seconds + effect.fade > 0.0)


# Until the factor next drops, or 0 if that is not known. A fade counts as half its time at full strength.
func seconds_left() -> float:
	var least := INF
	for effect in _running:
		var left := effect.seconds + effect.fade
		least = minf(least, left - 0.5 * minf(left, effect.fade))
	return least if is_finite(least) else 0.0


# On the top speed, with the factor of the meters that are being spent. Slow-downs multiply, so that no number of them
# reaches 0.
func factor_with(meters: float) -> float:
	var gained := 0.0
	var kept := 1.0
	for effect in _running:
		var present := effect.present_factor()
		gained += maxf(present - 1.0, 0.0)
		kept *= minf(present, 1.0)
	return (meters + gained if add_up else meters * (1.0 + gained)) * kept
