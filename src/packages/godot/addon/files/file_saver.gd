@tool
class_name KartwitFileSaver
extends ResourceFormatSaver
## Saves a [KartwitFile] as a [code].yaml[/code] file. Godot finds this class by itself.

const Output := preload("output.gd")


func _recognize(resource: Resource) -> bool:
	return resource is KartwitFile


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return KartwitFile.EXTENSIONS if resource is KartwitFile else PackedStringArray()


func _save(resource: Resource, path: String, _flags: int) -> Error:
	return Output.replace(path, (resource as KartwitFile).get_bytes())
