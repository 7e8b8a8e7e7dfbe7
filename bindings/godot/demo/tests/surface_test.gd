extends Case
## Holds all that the addon shows to scripts against surface.txt. A line that is gone or changed is a broken promise.
## One that is new must be recorded, so that nothing becomes public by accident.

const RECORD: String = "res://tests/surface.txt"


func test_the_surface_is_the_one_that_was_recorded() -> void:
	var recorded: PackedStringArray = FileAccess.get_file_as_string(RECORD).split("\n", false)
	var present: PackedStringArray = []
	for type: StringName in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION:
			present.append_array(_lines_of(type))
	if "--record" in OS.get_cmdline_user_args():
		recorded.append_array(Array(present).filter(func(line: String) -> bool: return line not in recorded))
		recorded.sort()
		FileAccess.open(RECORD, FileAccess.WRITE).store_line("\n".join(recorded))
	for line: String in recorded:
		expect(line in present or _has_grown(line, present), "the addon still to have: " + line)
	for line: String in present:
		expect(line in recorded, "this to be private, or recorded by `bindings/godot/test surface --record`: " + line)


## Whether a function has only gained arguments at its end. Each has a default if the last one before them has.
func _has_grown(line: String, present: PackedStringArray) -> bool:
	var halves: PackedStringArray = line.rsplit(") -> ", true, 1)
	if halves.size() < 2 or " = " not in halves[0]:
		return false
	return Array(present).any(
		func(now: String) -> bool: return now.begins_with(halves[0] + ", ") and now.ends_with(") -> " + halves[1])
	)


func _lines_of(type: StringName) -> PackedStringArray:
	var kind: String = "class" if ClassDB.can_instantiate(type) else "abstract class"
	var lines: PackedStringArray = ["%s %s, extends %s" % [type, kind, ClassDB.get_parent_class(type)]]
	for enumeration: String in ClassDB.class_get_enum_list(type, true):
		for constant: String in ClassDB.class_get_enum_constants(type, enumeration, true):
			var value: int = ClassDB.class_get_integer_constant(type, constant)
			lines.append("%s const %s: %s = %d" % [type, constant, enumeration, value])
	for method: Dictionary in ClassDB.class_get_method_list(type, true):
		var called: String = method["name"]
		var word: String = "static func" if method["flags"] & METHOD_FLAG_STATIC else "func"
		if not called.begins_with("_"):
			lines.append("%s %s %s -> %s" % [type, word, _signature(method), _type_of(method["return"])])
	for event: Dictionary in ClassDB.class_get_signal_list(type, true):
		lines.append("%s signal %s" % [type, _signature(event)])
	for property: Dictionary in _properties_of(type):
		var access: String = "var" if ClassDB.class_get_property_setter(type, property["name"]) else "read-only"
		lines.append("%s %s %s: %s" % [type, access, property["name"], _type_of(property)])
		if property["hint"] == PROPERTY_HINT_FLAGS:
			var flags: PackedStringArray = str(property["hint_string"]).split(",")
			for bit: int in flags.size():
				lines.append("%s flag %s: %s = %d" % [type, property["name"], flags[bit], 1 << bit])
	return lines + _defaults_of(type)


## Those that it inherits too, as a class may have its own.
func _defaults_of(type: StringName) -> PackedStringArray:
	var lines: PackedStringArray = []
	if not ClassDB.can_instantiate(type):
		return lines
	var made: Object = ClassDB.instantiate(type)
	var from: StringName = type
	while ClassDB.class_get_api_type(from) == ClassDB.API_EXTENSION:
		for property: Dictionary in _properties_of(from):
			if property["usage"] & PROPERTY_USAGE_STORAGE:
				lines.append("%s default %s = %s" % [type, property["name"], _text_of(made.get(property["name"]))])
		from = ClassDB.get_parent_class(from)
	if made is not RefCounted:
		made.free()
	return lines


func _properties_of(type: StringName) -> Array[Dictionary]:
	var hidden: int = PROPERTY_USAGE_GROUP | PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_INTERNAL
	var is_public: Callable = func(property: Dictionary) -> bool: return property["usage"] & hidden == 0
	return ClassDB.class_get_property_list(type, true).filter(is_public)


func _signature(method: Dictionary) -> String:
	var parameters: PackedStringArray = []
	var given: Array = method["args"]
	var defaults: Array = method["default_args"]
	for i: int in given.size():
		var optional: int = i - given.size() + defaults.size()
		var otherwise: String = " = " + _text_of(defaults[optional]) if optional >= 0 else ""
		parameters.append("%s: %s%s" % [given[i]["name"], _type_of(given[i]), otherwise])
	return "%s(%s)" % [method["name"], ", ".join(parameters)]


func _type_of(value: Dictionary) -> String:
	if value["hint"] == PROPERTY_HINT_ARRAY_TYPE:
		return "Array[%s]" % value["hint_string"]
	if value["class_name"] != &"":
		return value["class_name"]
	return "void" if value["type"] == TYPE_NIL else type_string(value["type"])


## In the same words with every Godot.
func _text_of(value: Variant) -> String:
	match typeof(value):
		TYPE_NIL, TYPE_OBJECT:
			return "null" if value == null else "an object"
		TYPE_FLOAT:
			return "%.3f" % value
		TYPE_VECTOR3:
			return "(%.3f, %.3f, %.3f)" % [value[0], value[1], value[2]]
	return JSON.stringify(value)
