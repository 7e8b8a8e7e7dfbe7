extends Node3D
## The Spotter's call, the cage and the Custodian are all in the scene's nodes. This presents the capture.

const TOLD: Array[StringName] = [
	&"support_called",
	&"containment_confirmed",
	&"containment_open",
	&"staging_ready",
	&"gate_opened",
	&"gate_crossed",
	&"gate_sealed",
	&"captured",
	&"woke",
]
## Seconds after the wake in which nothing hunts.
const GRACE: float = 8.0

@onready var _world: ManipleWorld = $World
@onready var _player: ManiplePlayer = $World/Player/ManiplePlayer
@onready var _warden: ManipleCustodian = $World/Warden
@onready var _hud: Hud = $Hud
@onready var _wardens_post: Transform3D = _warden.global_transform


func _ready() -> void:
	for told: StringName in TOLD:
		_world.connect(told, _hud.tell)
	# The player can neither move nor look until the action is acknowledged.
	_world.set_cue(Maniple.EVENT_CAPTURED, 5.0, false, true, true)
	_world.action_requested.connect(_present_capture)


func _present_capture(action: ManipleEvent) -> void:
	await _hud.fade_to(1.0)
	_player.wake(0, GRACE)
	_warden.move(_wardens_post.origin, -_wardens_post.basis.z)
	await _hud.fade_to(0.0)
	_world.acknowledge(action)
