@tool
extends RefCounted
# What one racer carries: its items, and the levels of its meters.

const Rules := preload("rules.gd")

const MOST_SLOTS := 4

var items: Array[KartwitItem] = [null, null, null, null]
var charges := PackedInt32Array([0, 0, 0, 0])
var levels: Dictionary[KartwitMeter, float] = {}
var spending: Array[KartwitMeter] = []
# What the meters that are being spent do.
var boost := 1.0
var is_shielded := false


func put(slot: int, item: KartwitItem) -> void:
	items[slot] = item
	charges[slot] = item.charges if item else 0


# Takes one charge, and returns the item that had it.
func take(slot: int) -> KartwitItem:
	var item := items[slot]
	charges[slot] -= 1
	if charges[slot] <= 0:
		put(slot, null)
	return item


func level_of(meter: KartwitMeter) -> float:
	return levels.get(meter, minf(meter.start, meter.capacity))


func set_level(meter: KartwitMeter, level: float) -> void:
	levels[meter] = clampf(level, 0.0, meter.capacity)


func send_items(core: KartwitCoreRacer, rules: Rules) -> void:
	for slot in MOST_SLOTS:
		core.set_item(slot, rules.item_number(items[slot]), charges[slot])


# Drains the meters whose buttons are down, and refills the others.
func run_meters(core: KartwitCoreRacer, rules: Rules, buttons: int, is_drifting: bool, delta: float) -> void:
	spending.clear()
	boost = 1.0
	is_shielded = false
	for number in rules.meters.size():
		var meter := rules.meters[number]
		var level := level_of(meter)
		if buttons >> rules.button_bit(meter.name) & 1 and level > 0.0:
			spending.append(meter)
			boost = maxf(boost, meter.boost)
			is_shielded = is_shielded or meter.role == "shield"
			level -= meter.drain * delta
		else:
			level += meter.refill * delta
		set_level(meter, level + (meter.drift_refill * delta if is_drifting else 0.0))
		core.set_meter(number, levels[meter])
