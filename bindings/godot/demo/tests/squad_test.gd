extends Case


func test_character_bodies_go_through_a_door_and_form_a_wedge() -> void:
	var world: ManipleWorld = add_world(60)
	add_wall(world, 1.6)
	var squad: ManipleSquad = add_squad(world, 23, Vector3(-8, 0, 5), SOLDIER)
	squad.mover = Maniple.MOVER_HOST_COLLIDES
	squad.formation = Maniple.SHAPE_LINE
	expect(squad.is_in_world(), "a squad")
	var through: Dictionary[ManipleUnit, bool] = {}
	var watch: Callable = func() -> void:
		for soldier: ManipleUnit in squad.get_soldiers():
			if absf(soldier.pawn.global_position.x) < 0.25:
				through[soldier] = absf(soldier.pawn.global_position.z) < 0.8
	world.stepped.connect(watch)
	squad.formation = Maniple.SHAPE_WEDGE
	squad.move(Vector3(24, 0, 0), Vector3.RIGHT)
	await expect_arrival(squad)
	expect_equal(through.values().count(true), 23, "the soldiers seen in the doorway")
	expect_shape(places_of(squad), Vector3(24, 0, 0), wedge(23))
	for soldier: ManipleUnit in squad.get_soldiers():
		var body: CharacterBody3D = soldier.pawn
		expect(body.is_on_floor(), "Godot's physics to have it on the floor")
		expect_near(-body.global_basis.z, Vector3.RIGHT, 0.2, "its facing")


func test_a_wall_that_only_godot_knows_of_stops_a_character_body() -> void:
	var world: ManipleWorld = add_world()
	add_box(world, Vector3(0.5, 3, 40), Vector3(0, 1.5, 0)).add_to_group("maniple_ignore")
	var pawn: Node3D = put(SOLDIER.instantiate() as Node3D, world, Vector3(-3, 0, 0))
	var unit: ManipleUnit = add_unit(pawn, Vector3.ZERO)
	unit.mover = Maniple.MOVER_HOST_COLLIDES
	unit.move(Vector3(5, 0, 0))
	var ended: ManipleEvent = await unit.move_ended
	expect_equal(ended.result, Maniple.OUTCOME_BLOCKED, "the result")
	expect(pawn.global_position.x < -0.5, "the pawn on its own side")


func test_a_pawn_with_its_origin_at_its_middle_keeps_it_there() -> void:
	var world: ManipleWorld = add_world()
	var pawn: Node3D = put(CharacterBody3D.new(), world, Vector3(0, 0.9, 0))
	var unit: ManipleUnit = add_unit(pawn, Vector3(0, -0.9, 0))
	unit.move(Vector3(5, 0, 5))
	await expect_arrival(unit)
	expect_near(pawn.global_position, Vector3(5, 0.9, 5), 0.2, "the pawn")


func test_a_script_can_walk_the_paths_itself() -> void:
	var world: ManipleWorld = add_world()
	var unit: ManipleUnit = add_unit(world, Vector3.ZERO)
	unit.mover = Maniple.MOVER_HOST_NAVIGATES
	unit.move(Vector3(6, 0, 0))
	var request: ManipleEvent = await unit.path_requested
	await create_tween().tween_property(unit, "global_position", request.destination, 0.5).finished
	expect(world.answer_path(request, Maniple.PATH_RESULT_REACHED), "the answer to be taken")
	expect(not world.answer_path(request, Maniple.PATH_RESULT_REACHED), "a second answer to be stale")
	await expect_arrival(unit)


func test_a_large_squad_fills_a_multimesh() -> void:
	var world: ManipleWorld = add_world(200)
	world.auto_step = false
	var squad: ManipleSquad = add_squad(world, 2000, Vector3(10, 0, 0))
	squad.per_row = 50
	squad.move(Vector3(40, 0, 0), Vector3.RIGHT)
	var start: PackedVector3Array = squad.get_positions()
	for tick: int in 90:
		world.step()
	var crowd: MultiMeshInstance3D = squad.get_crowd()
	var buffer: PackedFloat32Array = crowd.multimesh.buffer
	var places: PackedVector3Array = squad.get_positions()
	expect_equal(squad.get_child_count(), 1, "the number of nodes")
	expect_equal(buffer.size(), 2000 * 12, "the buffer's size")
	for i: int in 2000:
		var row: PackedFloat32Array = buffer.slice(i * 12, i * 12 + 12)
		var drawn: Vector3 = crowd.global_transform * Vector3(row[3], row[7], row[11])
		expect_near(drawn, places[i] + Vector3.UP, 0.001, "a capsule of 2 m")
		expect_near(-Vector3(row[2], row[6], row[10]), Vector3.RIGHT, 0.2, "its facing")
		expect(places[i].x > start[i].x + 3, "it to have marched")


func test_a_partial_move_ends_at_the_edge_of_the_floor() -> void:
	var world: ManipleWorld = add_world(20)
	var unit: ManipleUnit = add_unit(world, Vector3(6, 0, 0))
	var results: Array[int] = []
	unit.move_ended.connect(func(event: ManipleEvent) -> void: results.append(event.result))
	unit.move(Vector3(60, 0, 0), Vector3.ZERO, 0.0, 0.0, null, true)
	await frames(400)
	expect_equal(results, [Maniple.OUTCOME_PARTIAL], "the results")
	expect(unit.global_position.x > 9, "it to have gone to the edge")


func test_nodes_are_drawn_between_ticks() -> void:
	var world: ManipleWorld = add_world(80)
	world.tick_rate = 10
	var unit: ManipleUnit = add_unit(world, Vector3(-30, 0, 0))
	unit.move(Vector3(30, 0, 0), Vector3.ZERO, 0.0, 3.0)
	await frames(120)
	for frame: int in 30:
		var before: Vector3 = unit.global_position
		await frames(1)
		expect_near(unit.global_position - before, Vector3(3.0 / 60, 0, 0), 0.005, "a frame's stride")


func test_the_fallen_are_told_of_and_freed() -> void:
	var world: ManipleWorld = add_world()
	var many: ManipleSquad = add_squad(world, 16, Vector3(-3, 0, 0))
	var few: ManipleSquad = add_squad(world, 2, Vector3(3, 0, 0), SOLDIER)
	many.team = 1
	few.team = 2
	many.brain = true
	for death: int in 2:
		var died: ManipleEvent = await few.unit_died
		expect(died.who is ManipleUnit and died.owner == few, "a soldier of the few")
		expect_equal(died.target, many, "the killer, who has no node of its own")
	await frames(2)
	expect_equal(few.get_child_count(), 0, "the nodes that are left")


func test_threads_do_not_change_the_hash() -> void:
	var hashes: Array[int] = []
	for is_threaded: bool in [false, true]:
		var world: ManipleWorld = add_world(150)
		world.threaded = is_threaded
		world.auto_step = false
		var squad: ManipleSquad = add_squad(world, 2000, Vector3(10, 0, 0))
		squad.per_row = 50
		squad.move(Vector3(30, 0, 20))
		for tick: int in 30:
			world.step()
		hashes.append(world.get_hash())
		world.free()
	expect(hashes[0] != 0 and hashes[0] == hashes[1], "one hash, not %s" % [hashes])
