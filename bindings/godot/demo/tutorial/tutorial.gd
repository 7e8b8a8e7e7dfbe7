extends Node3D
## Right-click to move the spears; 1, 2 and 3 put them in line, column and wedge.

const SHAPES: Dictionary[Key, Maniple.Shape] = {
	KEY_1: Maniple.SHAPE_LINE,
	KEY_2: Maniple.SHAPE_COLUMN,
	KEY_3: Maniple.SHAPE_WEDGE,
}
const LEVEL_LAYER: int = 1
## Metres by which a click on a wall or a crate may shift to the floor beside it.
const SNAP: float = 4.0

@onready var _spears: ManipleSquad = $World/Spears
@onready var _camera: Camera3D = $Camera
@onready var _flag: Node3D = $Flag
@onready var _hud: Hud = $Hud


func _ready() -> void:
	_spears.move_started.connect(_on_move_started)
	_spears.move_ended.connect(_on_move_ended)


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var click: InputEventMouseButton = event as InputEventMouseButton
	var key: InputEventKey = event as InputEventKey
	if click != null and click.button_index == MOUSE_BUTTON_RIGHT:
		_march_to(click.position)
	elif key != null and key.physical_keycode in SHAPES:
		_spears.formation = SHAPES[key.physical_keycode]


func _march_to(pixel: Vector2) -> void:
	var eye: Vector3 = _camera.project_ray_origin(pixel)
	var far: Vector3 = eye + _camera.project_ray_normal(pixel) * _camera.far
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(eye, far, LEVEL_LAYER)
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(ray)
	if not hit.is_empty():
		var place: Vector3 = hit["position"]
		_spears.move(Vector3(place.x, 0, place.z), Vector3.ZERO, SNAP)


func _on_move_started(event: ManipleEvent) -> void:
	_flag.global_position = event.destination
	_flag.reset_physics_interpolation()
	_flag.show()
	_hud.tell(event)


func _on_move_ended(event: ManipleEvent) -> void:
	_flag.hide()
	var outcomes: PackedStringArray = ClassDB.class_get_enum_constants("Maniple", "Outcome")
	_hud.tell(event, outcomes[event.result].trim_prefix("OUTCOME_").to_lower())
