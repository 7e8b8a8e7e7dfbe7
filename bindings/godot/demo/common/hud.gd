class_name Hud
extends CanvasLayer
## What both demos show over the scene, and the keys that they share.

const ALL_LAYERS: int = (1 << 14) - 1
const LINES_KEPT: int = 3

@export var world: ManipleWorld
@export_multiline var help: String
@export_file("*.tscn") var other_demo: String

var _lines: PackedStringArray

@onready var _help: Label = $Help
@onready var _log: Label = $Log
@onready var _curtain: ColorRect = $Curtain


func _ready() -> void:
	_help.text = help + "\nG: debug drawing    Tab: the other demo"


func _unhandled_key_input(event: InputEvent) -> void:
	var key: InputEventKey = event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return
	if key.physical_keycode == KEY_G:
		world.debug_layers ^= ALL_LAYERS
	elif key.physical_keycode == KEY_TAB:
		get_tree().change_scene_to_file(other_demo)


func tell(event: ManipleEvent, detail: String = "") -> void:
	_lines.append("%.1f s   %s %s" % [float(event.tick) / world.tick_rate, event.get_name(), detail])
	_lines = _lines.slice(-LINES_KEPT)
	_log.text = "\n".join(_lines)


func fade_to(darkness: float) -> void:
	await create_tween().tween_property(_curtain, "color:a", darkness, 1.0).finished
