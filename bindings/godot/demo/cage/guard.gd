extends ManipleUnit
## Godot moves the player, so it is Godot that has to make a shield solid.

@onready var _shield: CollisionShape3D = $Solid/Shield


func _ready() -> void:
	shield_changed.connect(_on_shield_changed)


func _on_shield_changed(width: float) -> void:
	_shield.visible = width > 0.0
	_shield.disabled = width == 0.0
