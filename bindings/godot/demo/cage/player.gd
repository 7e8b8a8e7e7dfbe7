extends CharacterBody3D
## An ordinary character controller. It strolls into the court until W, A, S or D takes it over.

const SPEED: float = 4.0

var _is_strolling: bool = true

@onready var _body: ManiplePlayer = $ManiplePlayer


func _physics_process(delta: float) -> void:
	var wish: Vector3 = _wish() if _body.can_move() else Vector3.ZERO
	velocity = Vector3(wish.x * SPEED, velocity.y + get_gravity().y * delta, wish.z * SPEED)
	if wish != Vector3.ZERO and _body.can_look():
		basis = Basis.looking_at(wish)
	move_and_slide()


func _wish() -> Vector3:
	var keys: Vector3 = Vector3(_held(KEY_D) - _held(KEY_A), 0, _held(KEY_S) - _held(KEY_W))
	_is_strolling = _is_strolling and keys == Vector3.ZERO and global_position.x < 0.0
	return Vector3.RIGHT if _is_strolling else keys.normalized()


func _held(key: Key) -> float:
	return 1.0 if Input.is_physical_key_pressed(key) else 0.0
