extends SceneTree
## Runs each test_ function of each *_test.gd; with arguments after "--", those whose names hold one of them.
## It names none of the extension's classes, so that it can say so when the extension has not loaded.

## Two minutes of the game's time.
const MOST_FRAMES: int = 7200

var _log: ErrorLog = ErrorLog.new()
var _passed: int = 0
var _failed: int = 0


func _initialize() -> void:
	if not ClassDB.class_exists("ManipleWorld"):
		printerr("The Maniple extension has not loaded.")
		quit(1)
		return
	OS.add_logger(_log)
	root.size = Vector2i(1280, 720)
	await process_frame
	for file: String in DirAccess.get_files_at("res://tests"):
		if file.ends_with("_test.gd"):
			await _run_file(file)
	OS.remove_logger(_log)
	print("godot: %d tests passed, %d failed" % [_passed, _failed])
	quit(0 if _failed == 0 and _passed > 0 else 1)


func _run_file(file: String) -> void:
	var suite: GDScript = load("res://tests/" + file)
	if suite == null or not suite.can_instantiate():
		_record(file, _log.take() + PackedStringArray(["It does not compile."]))
		return
	for method: Dictionary in suite.get_script_method_list():
		var test: String = method["name"]
		if test.begins_with("test_") and _is_wanted(file + test):
			await _run_test(suite, test)


func _is_wanted(test: String) -> bool:
	var words: PackedStringArray = OS.get_cmdline_user_args()
	return words.is_empty() or Array(words).any(func(word: String) -> bool: return word in test)


func _run_test(suite: GDScript, test: String) -> void:
	var case: Node = suite.new()
	case.set("errors", _log)
	root.add_child(case)
	case.call("run", test)
	for frame: int in MOST_FRAMES:
		await process_frame
		if case.get("is_over"):
			break
	var failures: PackedStringArray = case.call("verdict")
	case.free()
	await process_frame
	# Whatever Godot logged and the test did not expect is a failure too.
	_record(test, failures + _log.take())


func _record(test: String, failures: PackedStringArray) -> void:
	print("  ok    " if failures.is_empty() else "  FAIL  ", test)
	for failure: String in failures.slice(0, 10):
		print("          ", failure)
	if failures.is_empty():
		_passed += 1
	else:
		_failed += 1
