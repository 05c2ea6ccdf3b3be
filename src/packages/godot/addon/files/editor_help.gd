@tool
extends RefCounted
# When the editor first comes upon an extension, it makes its help again on a thread. A headless `--import` quits before
# that has ended, and crashes (https://github.com/godotengine/godot/issues/111048).
#
# It names the editor's classes, so a game must not load it.


## Returns once the help is made. The inspector waits for it, since its tooltips come from there.
static func wait_until_made() -> void:
	EditorInterface.inspect_object(Curve.new())
	EditorInterface.inspect_object(null)
