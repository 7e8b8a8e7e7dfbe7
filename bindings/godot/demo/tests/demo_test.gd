extends Case

const TUTORIAL: PackedScene = preload("res://tutorial/tutorial.tscn")
const CAGE: PackedScene = preload("res://cage/cage.tscn")
const PLAYERS_WIDTH: float = 0.7


func test_a_right_click_marches_the_squad_and_the_keys_reform_it() -> void:
	var demo: Node = put(TUTORIAL.instantiate() as Node3D, self)
	var spears: ManipleSquad = demo.get_node("World/Spears")
	var camera: Camera3D = demo.get_node("Camera")
	await frames(3)
	var click: InputEventMouseButton = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_RIGHT
	click.pressed = true
	click.position = camera.unproject_position(Vector3(18, 0, 4))
	get_viewport().push_input(click, true)
	await expect_arrival(spears)
	expect_near(spears.global_position, Vector3(18, 0, 4), 0.2, "the squad")
	# How deep and how wide 24 soldiers stand, 1.5 m apart.
	var sizes: Dictionary[Key, Vector3] = {KEY_3: Vector3(18, 0, 17.25), KEY_1: Vector3(3, 0, 10.5)}
	for key: Key in [KEY_3, KEY_2, KEY_1]:
		_press(key, true)
		_press(key, false)
		await expect_arrival(spears)
		var bounds: AABB = AABB(places_of(spears)[0], Vector3.ZERO)
		for place: Vector3 in places_of(spears):
			bounds = bounds.expand(place)
		if key == KEY_2:
			expect(bounds.size.x > 10 and bounds.size.z < 4, "a column, not %s" % bounds.size)
		else:
			expect_near(bounds.size, sizes[key], 1.5, "the squad's size")


func test_the_cage_seals_and_admits_the_custodian() -> void:
	var demo: Node = put(CAGE.instantiate() as Node3D, self)
	var world: ManipleWorld = demo.get_node("World")
	var player: CharacterBody3D = demo.get_node("World/Player")
	var warden: ManipleCustodian = demo.get_node("World/Warden")
	var confirmed: ManipleEvent = await world.containment_confirmed
	var cage: ManipleFormation = confirmed.who
	var centre: Vector3 = cage.global_position
	expect_near(player.global_position, centre, 1.5, "the player")
	expect(_widest_gap(cage) < PLAYERS_WIDTH, "no gap that the player fits through")
	expect(warden.global_position.distance_to(centre) > 10, "the Custodian far off")

	await cage.gate_opened
	expect(_widest_gap(cage) > 0.8, "a gap as wide as she is")
	expect(warden.global_position.distance_to(centre) > 2.4, "her still outside")
	await warden.gate_sealed
	await frames(3)
	expect(_widest_gap(cage) < PLAYERS_WIDTH, "the gap shut again")
	expect_near(warden.global_position, centre, 2.0, "the Custodian")

	var woke: ManipleEvent = await world.woke
	var body: ManiplePlayer = woke.target
	expect_near(player.global_position, Vector3(-15, 0, 7.5), 0.2, "the player")
	expect(not body.can_move(), "no movement in the dark")
	await body.control_restored
	expect(body.can_move(), "movement again")
	expect(not is_instance_valid(cage), "the called formation's node to be freed")


func test_a_player_cannot_run_out_of_the_sealed_cage() -> void:
	var demo: Node = put(CAGE.instantiate() as Node3D, self)
	var world: ManipleWorld = demo.get_node("World")
	var player: CharacterBody3D = demo.get_node("World/Player")
	demo.get_node("World/Warden").free()
	var confirmed: ManipleEvent = await world.containment_confirmed
	var centre: Vector3 = confirmed.who.global_position
	for key: Key in [KEY_W, KEY_A, KEY_S, KEY_D]:
		_press(key, true)
		await frames(120)
		_press(key, false)
		var out: float = player.global_position.distance_to(centre)
		expect(out > 1.4 and out < 2.6, "the player against the cage, not %s m out" % out)


func test_a_formation_node_seals_and_a_scripts_own_custodian_is_let_in() -> void:
	var world: ManipleWorld = add_world()
	var player: ManiplePlayer = put(ManiplePlayer.new(), world)
	for i: int in 14:
		add_unit(world, Vector3(8, 0, 0).rotated(Vector3.UP, TAU * i / 14))
	var warden: ManipleCustodian = put(ManipleCustodian.new(), world, Vector3(15, 0, 0))
	warden.profile = ManipleProfile.custodian()
	warden.profile.operation = Maniple.OPERATION_COMMANDED
	var ring: ManipleFormation = put(ManipleFormation.new(), world)
	ring.around = player
	ring.count = 14
	ring.radius = 2.8
	ring.support_at = Maniple.SUPPORT_AT_CONTAINED
	ring.support_gate = true
	expect_equal(ring.check(), PackedStringArray(), "its problems")
	expect(ring.form(), "it to be asked for")
	var request: ManipleEvent = await warden.support_requested
	expect(ring.contains_subject(), "a sealed ring")
	expect(world.answer_support(request, Maniple.REPLY_ACCEPTED), "her answer to be taken")
	await ring.gate_sealed
	expect_near(warden.global_position, Vector3.ZERO, 2.4, "the Custodian")
	for unit: ManipleUnit in ring.get_units():
		expect(absf(unit.global_position.length() - 2.8) < 0.2, "each unit on the ring")
	ring.release()
	var released: ManipleEvent = await ring.formation_released
	expect(released.dismissal == Maniple.DISMISSAL_RELEASED and not ring.is_formed(), "it to have ended")


func test_g_shows_the_debug_drawing_and_tab_changes_the_demo() -> void:
	var demo: Node = put(CAGE.instantiate() as Node3D, self)
	_press(KEY_G, true)
	_press(KEY_G, false)
	await frames(6)
	var drawing: MeshInstance3D = demo.get_node("World/DebugDraw")
	expect(drawing.mesh.get_aabb().size.x > 30, "a navmesh as long as the level")
	_press(KEY_TAB, true)
	_press(KEY_TAB, false)
	await get_tree().scene_changed
	expect_equal(get_tree().current_scene.name, &"Tutorial", "the scene")
	get_tree().unload_current_scene()


func test_every_script_compiles_and_an_untyped_one_does_not() -> void:
	for folder: String in DirAccess.get_directories_at("res://"):
		for file: String in DirAccess.get_files_at("res://" + folder):
			if file.ends_with(".gd"):
				var script: GDScript = load("res://%s/%s" % [folder, file])
				expect(script != null and script.can_instantiate(), file + " to compile")
	var untyped: GDScript = GDScript.new()
	untyped.source_code = "var count = 1"
	expect(untyped.reload() != OK, "an untyped variable to be refused")
	expect_error(["no static type"])


func test_the_addon_runs_on_the_libraries_in_its_own_folder() -> void:
	var maps: FileAccess = FileAccess.open("/proc/self/maps", FileAccess.READ)
	var own: Dictionary[String, bool] = {}
	while not maps.eof_reached():
		var line: String = maps.get_line()
		if "/addons/maniple/bin/" in line:
			own[line.get_file().get_slice(".", 0)] = true
	expect(own.has_all(["libmaniple", "libBulletCollision"]), "Maniple and Bullet among %s" % [own.keys()])


func _press(key: Key, is_down: bool) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)


## Between the ends of neighbouring guards: of the shields that Godot has solid, or else of their bodies.
func _widest_gap(cage: ManipleFormation) -> float:
	var ends: Array[PackedVector3Array] = []
	for guard: ManipleUnit in cage.get_units():
		var shield: CollisionShape3D = guard.get_node("Solid/Shield")
		var half: Vector3 = guard.global_basis.x * (0.4 if shield.disabled else 1.1)
		ends.append([guard.global_position - half, guard.global_position + half])
	expect_equal(ends.size(), 6, "the number of guards")
	var widest: float = 0.0
	for own: PackedVector3Array in ends:
		var nearest: float = INF
		for other: PackedVector3Array in ends:
			if other != own:
				nearest = minf(nearest, own[1].distance_to(other[0]))
		widest = maxf(widest, nearest)
	return widest
