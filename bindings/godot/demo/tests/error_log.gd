class_name ErrorLog
extends Logger
## Keeps the errors and warnings that Godot logs.

var _messages: PackedStringArray
var _lock: Mutex = Mutex.new()


func take() -> PackedStringArray:
	_lock.lock()
	var taken: PackedStringArray = _messages.duplicate()
	_messages.clear()
	_lock.unlock()
	return taken


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace],
) -> void:
	_lock.lock()
	_messages.append(code + rationale)
	_lock.unlock()
