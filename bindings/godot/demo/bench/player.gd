extends SceneTree
## Plays the script that is named after "--". bench/features/README.md has the format.
## Each call of a script is the method of its name, after "do_".

const TICKS_A_SECOND: float = 30.0

var _printed: PackedStringArray
var _started: int = 0
var _path: String
var _events: PackedInt32Array
var _world: ManipleWorld
var _profiles: Array[ManipleProfile] = []
var _things: Array = []
var _faces: PackedVector3Array
var _soldier_mesh: Mesh = BoxMesh.new()
var _snapshot: ManipleSnapshot = ManipleSnapshot.new()
var _bytes: PackedByteArray


func _initialize() -> void:
	await process_frame
	_events.resize(256)
	_play(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	print("\n".join(_printed))
	quit()


func _play(text: String) -> void:
	var methods: Array[StringName] = []
	var arguments: Array[PackedFloat32Array] = []
	for line: String in text.split("\n", false):
		var words: PackedStringArray = line.get_slice("\t", 0).split(" ", true, 1)
		if not has_method("do_" + words[0]):
			_printed.append("lacks " + words[0])
			return
		if "\t" in line:
			_path = line.get_slice("\t", 1)
		methods.append(StringName("do_" + words[0]))
		arguments.append(PackedFloat32Array(Array(words[1].split_floats(" ")) if words.size() > 1 else []))
	for i: int in methods.size():
		call(methods[i], arguments[i])


func _at(a: PackedFloat32Array, place: int) -> Vector3:
	return Vector3(a[place], a[place + 1], a[place + 2])


func _unit(a: PackedFloat32Array, place: int = 0) -> ManipleUnit:
	return _things[int(a[place])]


func _units() -> Array:
	return _things.filter(func(thing: Variant) -> bool: return is_instance_valid(thing) and thing is ManipleUnit)


func _add(node: Node3D, at: Vector3 = Vector3.ZERO, facing: Vector3 = Vector3.RIGHT) -> void:
	node.transform = Transform3D(Basis.looking_at(facing), at)
	_world.add_child(node)
	_things.append(node)


func _add_volume(node: Node3D, a: PackedFloat32Array) -> void:
	node.set("size", Vector3(a[7], a[8], a[6]))
	_add(node, _at(a, 0) + Vector3(0, a[8] / 2, 0), _at(a, 3))


func _take_mesh() -> StaticBody3D:
	var shape: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
	shape.set_faces(_faces)
	_faces.clear()
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = shape
	var body: StaticBody3D = StaticBody3D.new()
	body.add_child(collider)
	return body


func _open(is_threaded: bool) -> void:
	_world = ManipleWorld.new()
	_world.auto_step = false
	_world.threaded = is_threaded
	_world.event_published.connect(func(event: ManipleEvent) -> void: _events[event.kind] += 1)
	root.add_child(_world)


func _region(a: PackedFloat32Array) -> AABB:
	return AABB(_at(a, 0), _at(a, 3) - _at(a, 0))


## A node joins its world only when that is next needed, which must be within the lap that added it.
func _settle() -> void:
	if _world != null:
		_world.is_running()


func do_start(_a: PackedFloat32Array) -> void:
	_settle()
	_started = Time.get_ticks_usec()


func do_stop(_a: PackedFloat32Array) -> void:
	_settle()
	var lap: int = Time.get_ticks_usec() - _started
	_printed.append("lap %d" % (1000 * lap))


func do_memory(_a: PackedFloat32Array) -> void:
	var status: FileAccess = FileAccess.open("/proc/self/status", FileAccess.READ)
	var text: String = status.get_buffer(8192).get_string_from_ascii()
	_printed.append("memory " + text.get_slice("VmHWM:", 1).get_slice("\n", 0))
	FileAccess.open("/proc/self/clear_refs", FileAccess.WRITE).store_string("5")


func do_census(_a: PackedFloat32Array) -> void:
	_printed.append("hash %s\nbytes %d" % [String.num_uint64(_world.get_hash()), _bytes.size()])
	for kind: int in _events.size():
		_printed.append("events %d %d" % [kind, _events[kind]])


func do_list_bodies(_a: PackedFloat32Array) -> void:
	for unit: ManipleUnit in _units():
		var at: Vector3 = unit.global_position
		_printed.append("body %f %f %f %f" % [at.x, at.y, at.z, unit.get_velocity().slide(Vector3.UP).length()])


func do_open(a: PackedFloat32Array) -> void:
	_open(a[0] > 1)
	_world.level_source = Maniple.LEVEL_SOURCE_BAKED_FILE
	_world.baked_file = _path


func do_open_mesh(_a: PackedFloat32Array) -> void:
	_open(false)
	_world.add_child(_take_mesh())


func do_close(_a: PackedFloat32Array) -> void:
	_world.free()
	_things.clear()


func do_triangle(a: PackedFloat32Array) -> void:
	_faces.append_array([_at(a, 0), _at(a, 6), _at(a, 3)])


func do_step(_a: PackedFloat32Array) -> void:
	_world.step()


func do_profile(a: PackedFloat32Array) -> void:
	var profile: ManipleProfile = ManipleProfile.new()
	var fields: PackedStringArray = [
		"radius", "height", "speed", "operation", "disposition", "role", "shield", "hearing"
	]
	for i: int in fields.size():
		profile.set(fields[i], a[i])
	_profiles.append(profile)


func do_add_unit(a: PackedFloat32Array) -> void:
	var unit: ManipleUnit = ManipleUnit.new()
	unit.profile = _profiles[int(a[3])]
	if a[4] != 0:
		unit.mover = int(a[4]) as Maniple.Mover
		unit.auto_drive = false
	if a[5] != 0:
		unit.identity = str(int(a[5]))
	_add(unit, _at(a, 0))


func do_add_player(a: PackedFloat32Array) -> void:
	var player: ManiplePlayer = ManiplePlayer.new()
	player.mover = Maniple.MOVER_SIMULATED
	_add(player, _at(a, 0))


func do_add_squad(a: PackedFloat32Array) -> void:
	var squad: ManipleSquad = ManipleSquad.new()
	squad.count = int(a[6])
	squad.per_row = int(a[7])
	squad.profile = _profiles[int(a[8])]
	squad.team = int(a[9])
	squad.brain = a[9] != 0
	squad.soldier_mesh = _soldier_mesh
	_add(squad, _at(a, 0), _at(a, 3))


func do_remove(a: PackedFloat32Array) -> void:
	var node: Node = _things[int(a[0])]
	node.free()


func do_teleport(a: PackedFloat32Array) -> void:
	_unit(a).teleport(_at(a, 1))


func do_damage(a: PackedFloat32Array) -> void:
	_unit(a).damage(a[1])


func do_drive(_a: PackedFloat32Array) -> void:
	for thing: Variant in _things:
		if is_instance_valid(thing):
			var unit: ManipleUnit = thing
			unit.position += unit.get_velocity() / TICKS_A_SECOND


func do_move(a: PackedFloat32Array) -> void:
	var mover: Node = _things[int(a[0])]
	mover.call(&"move", _at(a, 1))


func do_move_together(a: PackedFloat32Array) -> void:
	var squads: Array[ManipleSquad] = []
	squads.assign(_things.slice(int(a[0]), int(a[0] + a[1])))
	_world.move_together(squads, _at(a, 2), _at(a, 5), a[8])


func do_follow(a: PackedFloat32Array) -> void:
	_unit(a).follow(_unit(a, 1))


func do_walk(a: PackedFloat32Array) -> void:
	var player: ManiplePlayer = _things[int(a[0])]
	player.walk(_at(a, 1))


func do_set_patrol(a: PackedFloat32Array) -> void:
	_unit(a).set_patrol([_at(a, 1), _at(a, 4)])


func do_noise(a: PackedFloat32Array) -> void:
	_world.noise(_at(a, 0), a[3])


func do_halt(a: PackedFloat32Array) -> void:
	_unit(a).stop()


func do_form(a: PackedFloat32Array) -> void:
	var formation: ManipleFormation = ManipleFormation.new()
	formation.around = _things[int(a[0])]
	formation.count = int(a[1])
	formation.track = a[3] != 0
	formation.support_gate = a[2] != 0
	formation.support_at = Maniple.SUPPORT_AT_ESTABLISHED if a[2] != 0 else Maniple.SUPPORT_AT_NEVER
	_add(formation)
	formation.form()


func do_wake(a: PackedFloat32Array) -> void:
	var player: ManiplePlayer = _things[int(a[0])]
	player.wake()


func do_add_group(_a: PackedFloat32Array) -> void:
	_add(ManipleGroup.new())


func do_reserve(a: PackedFloat32Array) -> void:
	var group: ManipleGroup = _things[int(a[0])]
	group.reserve(int(a[1]), _at(a, 2))


func do_release(a: PackedFloat32Array) -> void:
	var group: ManipleGroup = _things[int(a[0])]
	group.release()


func do_add_zone(a: PackedFloat32Array) -> void:
	_add_volume(ManipleZone.new(), a)


func do_set_zone(a: PackedFloat32Array) -> void:
	_unit(a).zone = _things[int(a[1])]


func do_add_charger(a: PackedFloat32Array) -> void:
	_add(ManipleCharger.new(), _at(a, 0))


func do_add_marker(a: PackedFloat32Array) -> void:
	var marker: ManipleMarker = ManipleMarker.new()
	marker.wake = true
	_add(marker, _at(a, 0))


func do_add_obstacle(a: PackedFloat32Array) -> void:
	_add_volume(ManipleObstacle.new(), a)


func do_set_open(a: PackedFloat32Array) -> void:
	var door: ManipleObstacle = _things[int(a[0])]
	door.open = a[1] != 0


func do_add_area(a: PackedFloat32Array) -> void:
	var area: ManipleArea = ManipleArea.new()
	area.cost = a[9]
	_add_volume(area, a)


func do_add_link(a: PackedFloat32Array) -> void:
	var link: ManipleLink = ManipleLink.new()
	link.to = _at(a, 3) - _at(a, 0)
	_add(link, _at(a, 0), Vector3.FORWARD)


func do_add_geometry(_a: PackedFloat32Array) -> void:
	var geometry: ManipleGeometry = ManipleGeometry.new()
	geometry.add_child(_take_mesh())
	_add(geometry, Vector3.ZERO, Vector3.FORWARD)


func do_unload(a: PackedFloat32Array) -> void:
	_world.unload_region(_region(a))


func do_load(a: PackedFloat32Array) -> void:
	_world.load_region(_region(a))


func do_read_poses(_a: PackedFloat32Array) -> void:
	var _sum: float = 0.0
	for thing: Variant in _things:
		if is_instance_valid(thing):
			var unit: Node3D = thing
			_sum += unit.global_position.x


func do_body(a: PackedFloat32Array) -> void:
	_unit(a).get_velocity()


func do_explain(a: PackedFloat32Array) -> void:
	_unit(a).explain()


func do_sight(a: PackedFloat32Array) -> void:
	_world.sight(_at(a, 0), _at(a, 3))


func do_hash(_a: PackedFloat32Array) -> void:
	_world.get_hash()


func do_snapshot(_a: PackedFloat32Array) -> void:
	_world.snapshot(_snapshot)


func do_restore(_a: PackedFloat32Array) -> void:
	_world.restore(_snapshot)


func do_encode(_a: PackedFloat32Array) -> void:
	_bytes = _snapshot.encode()


func do_decode(_a: PackedFloat32Array) -> void:
	_snapshot.decode(_bytes)


func do_save(_a: PackedFloat32Array) -> void:
	_bytes = _world.save()


func do_load_save(_a: PackedFloat32Array) -> void:
	_world.load_save(_bytes)
