extends SceneTree
# Runs each `test_` method of the scripts in cases/, in real Godot.
#
#     godot --headless --fixed-fps 60 --log-file user://log -s run.gd -- [WORD...]
#
# With words, it runs only the tests whose file or name has one of them. The engine's errors are read back from its
# log, and any that a test does not expect fails it.

const Case := preload("support/case.gd")

var _failed := 0
var _passed := 0


func _initialize() -> void:
	await process_frame
	var words := Array(OS.get_cmdline_user_args())
	for file in DirAccess.get_files_at("res://cases"):
		if file.get_extension() != "gd":
			continue
		var script: GDScript = load("res://cases/" + file)
		for method in script.get_script_method_list():
			var test: String = method["name"]
			var full_name := "%s: %s" % [file.get_basename(), test]
			if test.begins_with("test_") and (words.is_empty() or words.any(full_name.contains)):
				await _run(script, test, full_name)
	print("%d passed, %d failed" % [_passed, _failed])
	quit(int(_failed > 0 or _passed == 0))


func _run(script: GDScript, test: String, full_name: String) -> void:
	var case: Case = script.new()
	root.add_child(case)
	await case.call(test)
	await process_frame
	for child in case.get_children():
		child.free()
	paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	await process_frame
	var failures := case.finish()
	case.free()
	print("%s %s" % ["not ok" if failures else "ok", full_name])
	for failure in failures:
		print("    " + failure)
	_failed += int(not failures.is_empty())
	_passed += int(failures.is_empty())
