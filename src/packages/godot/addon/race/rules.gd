@tool
extends RefCounted
# The items, buttons and meters of one race, with the numbers that the library has given them.

const Log := preload("../common/log.gd")

# By their numbers.
var meters: Array[KartwitMeter] = []

var _node: Node
var _core: KartwitCoreRace
var _items: Dictionary[KartwitItem, int] = {}
var _buttons: Dictionary[String, int] = {}


func _init(node: Node, core: KartwitCoreRace) -> void:
	_node = node
	_core = core


# An item is described to the library when it is first met. 0 stands for none.
func item_number(item: KartwitItem) -> int:
	if not item:
		return 0
	if not _items.has(item):
		_items[item] = 0 # ends a circle of backwards items
		_items[item] = _number(_core.add_item(item, item_number(item.backwards_item)), 0)
	return _items[item]


func item_of(number: int) -> KartwitItem:
	return _items.find_key(number) if number > 0 else null


func add_button(button: String) -> int:
	if not _buttons.has(button):
		_buttons[button] = _number(_core.add_button(button), -1)
	return _buttons[button]


# A name that is not a button gets a bit that is never set.
func button_bit(button: String) -> int:
	var bit: int = _buttons.get(button, -1)
	return bit if bit >= 0 else 32


func add_meter(meter: KartwitMeter) -> void:
	var number := _number(_core.add_meter(meter, add_button(meter.name)), -1)
	if number < 0:
		return
	meters.append(meter)
	for tag in meter.pickups:
		Log.check(_node, _core.add_meter_pickup(number, tag, meter.pickups[tag]))


func _number(result: Variant, otherwise: int) -> int:
	if result is int:
		return result
	Log.check(_node, str(result))
	return otherwise
