extends Case


func test_a_world_without_a_level_says_so_once() -> void:
	var world: ManipleWorld = add_bare_world()
	await frames(5)
	expect_error(["ManipleWorld", "no static collider", "level_root"])
	expect_equal(add_unit(world, Vector3.ZERO).move(Vector3.ONE), 0, "the serial")
	expect_error(["ManipleUnit", "move", "its world is not running"])


func test_a_missing_or_damaged_baked_file_is_named() -> void:
	var world: ManipleWorld = add_bare_world()
	world.level_source = Maniple.LEVEL_SOURCE_BAKED_FILE
	world.baked_file = "res://nowhere.mlevel"
	expect(not world.is_running(), "no start")
	expect_error(["res://nowhere.mlevel", "does not exist"])
	world.baked_file = "res://project.godot"
	expect(not world.is_running(), "no start")
	expect_error(["res://project.godot"])


func test_an_endless_floor_is_warned_of() -> void:
	var world: ManipleWorld = add_world()
	add_solid(world, WorldBoundaryShape3D.new(), Vector3.DOWN)
	expect(world.is_running(), "a start without it")
	expect_error(["WorldBoundaryShape3D", "BoxShape3D"])


func test_a_bad_profile_is_named_and_the_unit_joins_once_it_is_mended() -> void:
	var unit: ManipleUnit = add_unit(add_world(), Vector3.ZERO)
	unit.profile = ManipleProfile.new()
	unit.profile.radius = -1
	expect("radius" in "".join(unit.check()), "a warning of the radius")
	await frames(5)
	expect_error(["ManipleUnit", "cannot be added", "radius"])
	unit.profile.radius = 0.5
	expect(unit.is_in_world() and unit.check().is_empty(), "it to join")


func test_a_bad_order_is_an_error_and_changes_nothing() -> void:
	var world: ManipleWorld = add_world()
	var unit: ManipleUnit = add_unit(world, Vector3.ZERO)
	var stranger: ManipleUnit = add_unit(add_world(), Vector3.ZERO)
	unit.move(Vector3(5, 0, 0))
	expect_equal(unit.move(Vector3(NAN, 0, 0)), 0, "the serial")
	expect_error(["ManipleUnit", "move", "to"])
	expect_equal(unit.follow(stranger), 0, "the serial")
	expect_error(["follow", "not in this node's world"])
	expect_equal(unit.follow(null), 0, "the serial")
	expect_error(["follow", "target"])
	expect(not unit.teleport(Vector3(500, 0, 0)), "no teleport")
	expect_error(["teleport"])
	unit.set("mover", 1 << 40)
	expect(unit.is_in_world() and unit.mover == Maniple.MOVER_SIMULATED, "its old mover")
	expect_error(["mover"])
	expect(not world.acknowledge(null), "no acknowledgement")
	expect_error(["acknowledge", "action_requested"])
	await expect_arrival(unit)
	expect_near(unit.global_position, Vector3(5, 0, 0), 0.2, "the unit")


func test_a_node_outside_any_world_says_where_it_belongs() -> void:
	var squad: ManipleSquad = add_squad(self, 3, Vector3.ZERO)
	expect("ManipleWorld" in "".join(squad.check()), "a warning")
	squad.move(Vector3.ONE)
	expect_error(["ManipleSquad", "Put it under a ManipleWorld"])
	squad.world = add_world()
	expect_equal(squad.get_positions().size(), 3, "its soldiers, once it has a world")


func test_a_node_with_no_world_is_told_of_without_being_called() -> void:
	add_unit(self, Vector3.ZERO)
	await frames(3)
	expect_error(["ManipleUnit", "It has no world"])


func test_a_squad_that_cannot_be_made_says_why() -> void:
	var world: ManipleWorld = add_world()
	var squad: ManipleSquad = add_squad(world, 3, Vector3.ZERO)
	squad.mover = Maniple.MOVER_HOST_COLLIDES
	expect(not squad.is_in_world(), "a refusal")
	expect_error(["soldier_scene"])
	var flat: PackedScene = PackedScene.new()
	var sprite: Node2D = Node2D.new()
	flat.pack(sprite)
	sprite.free()
	squad.soldier_scene = flat
	expect(not squad.is_in_world(), "a refusal")
	expect_error(["soldier_scene", "Node3D"])
	squad.soldier_scene = SOLDIER
	expect_equal(squad.get_soldiers().size(), 3, "its soldiers, once it is mended")


func test_a_formation_without_units_fails_and_can_be_asked_for_again() -> void:
	var world: ManipleWorld = add_world()
	var ring: ManipleFormation = put(ManipleFormation.new(), world)
	for attempt: int in 2:
		expect(ring.form(), "the request to be taken")
		var failed: ManipleEvent = await ring.formation_failed
		expect_equal(failed.dismissal, Maniple.DISMISSAL_TOO_FEW, "the reason")
	ring.advance(Vector3.ONE)
	expect_error(["advance", "form()"])


func test_damaged_bytes_are_refused() -> void:
	var world: ManipleWorld = add_world()
	expect(not world.load_save(world.save().slice(0, 20)), "no load")
	expect_error(["load_save"])
	expect(not ManipleSnapshot.new().decode(PackedByteArray()), "no snapshot")
	expect_error(["ManipleSnapshot", "decode"])
	expect(not world.restore(ManipleSnapshot.new()), "no restore")
	expect_error(["restore", "empty"])


func test_a_handler_cannot_step_its_own_world() -> void:
	var world: ManipleWorld = add_world()
	world.auto_step = false
	world.stepped.connect(world.step)
	world.step()
	expect_error(["step", "call_deferred"])
	expect_equal(world.get_tick(), 1, "the tick")
