extends ManipleSquad
## A large squad, drawn as one MultiMesh, that marches up and down.

@export var march: Vector3

@onready var _ends: Array[Vector3] = [global_position, global_position + march]


func _ready() -> void:
	move_ended.connect(_turn_about.unbind(1))
	_turn_about()


func _turn_about() -> void:
	_ends.reverse()
	move(_ends[0], Vector3.ZERO, 0.0, 2.8)
