extends Case

const ALL: AABB = AABB(Vector3(-20, -2, -20), Vector3(40, 6, 40))


func test_nodes_join_once_their_floor_is_loaded() -> void:
	var world: ManipleWorld = add_world()
	world.loaded = false
	var unit: ManipleUnit = add_unit(world, Vector3(-12, 0, 0))
	var squad: ManipleSquad = add_squad(world, 3, Vector3(12, 0, 0), SOLDIER)
	await frames(4)
	expect_equal(world.sight(Vector3.UP, Vector3(5, 1, 0)), Maniple.ANSWER_UNKNOWN, "sight")
	expect_equal(unit.move(Vector3.ZERO), 0, "the serial")
	expect_error(["move", "load_region"])
	expect(world.load_region(AABB(ALL.position, Vector3(15, 6, 40))), "a load")
	expect(unit.is_in_world() and not squad.is_in_world(), "just the unit to have joined")
	world.load_region(ALL)
	expect_equal(squad.get_soldiers().size(), 3, "the soldiers")


func test_a_move_waits_while_the_floor_is_unloaded() -> void:
	var world: ManipleWorld = add_world()
	var unit: ManipleUnit = add_unit(world, Vector3.ZERO)
	unit.move(Vector3(5, 0, 0))
	expect(world.unload_region(ALL), "an unload")
	await frames(90)
	expect_equal(unit.get_readiness(), Maniple.READINESS_FLOOR_MISSING, "its readiness")
	expect_near(unit.global_position, Vector3.ZERO, 0.1, "the unit")
	world.load_region(ALL)
	await expect_arrival(unit)
	expect_equal(unit.get_readiness(), Maniple.READINESS_READY, "its readiness")


func test_a_unit_walks_round_an_area_that_is_dear_or_that_it_avoids() -> void:
	for kind: String in ["plain", "dear", "avoided"]:
		var world: ManipleWorld = add_world()
		world.auto_step = false
		var area: ManipleArea = put(ManipleArea.new(), world, Vector3(0, 0.5, 0))
		area.size = Vector3(6, 2, 8)
		area.cost = 100 if kind == "dear" else 1
		area.tags = 4
		var unit: ManipleUnit = add_unit(world, Vector3(-10, 0, 0))
		unit.profile = ManipleProfile.new()
		unit.profile.avoids = 4 if kind == "avoided" else 0
		unit.move(Vector3(10, 0, 0))
		for tick: int in 200:
			if unit.position.x < 0:
				world.step()
		expect(unit.position.x >= 0, "it to get half way")
		expect_equal(absf(unit.position.z) > 3.5, kind != "plain", "whether it goes round one that is " + kind)


func test_a_curtain_and_a_screen_stop_sight_but_not_bodies() -> void:
	var world: ManipleWorld = add_world()
	add_box(world, Vector3(0.5, 3, 40), Vector3(-2, 1.5, 0)).add_to_group("maniple_walk_through")
	var screen: ManipleObstacle = put(ManipleObstacle.new(), world, Vector3(2, 1, 0))
	screen.size = Vector3(0.5, 2, 40)
	screen.blocks = Maniple.BLOCKS_SIGHT
	for x: float in [-5.0, 5.0]:
		expect_equal(world.sight(Vector3.UP, Vector3(x, 1, 0)), Maniple.ANSWER_NO, "sight to x = %s" % x)
	screen.set_open(true)
	expect(screen.is_open() and world.sight(Vector3.UP, Vector3(5, 1, 0)) == Maniple.ANSWER_YES, "an open screen")
	screen.open = false
	var unit: ManipleUnit = add_unit(world, Vector3(-5, 0, 0))
	unit.move(Vector3(5, 0, 0))
	await expect_arrival(unit)


func test_the_level_can_be_elsewhere_in_the_tree() -> void:
	var world: ManipleWorld = add_bare_world()
	world.level_root = add_box(self, Vector3(20, 1, 20), Vector3(0, 1.5, 0))
	var unit: ManipleUnit = add_unit(world, Vector3(0, 2, 0))
	unit.move(Vector3(5, 2, 0))
	await expect_arrival(unit)


func test_a_coarse_cell_shuts_a_narrow_door() -> void:
	var results: Array[int] = []
	for cell: float in [0.0, 1.0]:
		var world: ManipleWorld = add_world(20)
		world.cell = cell
		add_wall(world, 1.2)
		# A cell counts only where one storey leads to another, as on these stairs under the floor.
		add_box(world, Vector3(8, 0.2, 8), Vector3(0, -20, 0))
		for stair: int in range(-8, 9):
			add_box(world, Vector3(0.4, 0.1, 2), Vector3(0.4 * stair, 0.3 * absi(stair) - 19.7, 0))
		var unit: ManipleUnit = add_unit(world, Vector3(-5, 0, 0))
		unit.move(Vector3(5, 0, 0))
		var ended: ManipleEvent = await unit.move_ended
		results.append(ended.result)
	expect_equal(results, [Maniple.OUTCOME_ARRIVED, Maniple.OUTCOME_UNREACHABLE], "the results")


func test_a_small_path_budget_keeps_some_units_waiting() -> void:
	var under_way: Array[int] = []
	for budget: int in [20000, 1]:
		var world: ManipleWorld = add_world()
		world.auto_step = false
		world.path_budget = budget
		add_wall(world, 2)
		var units: Array[ManipleUnit] = []
		for i: int in 6:
			units.append(add_unit(world, Vector3(-10, 0, 4 + 2 * i)))
			units[i].move(Vector3(10, 0, 4 + 2 * i))
		step(world, 3)
		under_way.append(units.filter(func(unit: ManipleUnit) -> bool: return unit.get_velocity().length() > 0).size())
	expect(under_way[0] == 6 and under_way[1] < 6, "all and then only some to set off, not %s" % [under_way])


func test_a_world_checks_its_own_properties() -> void:
	var world: ManipleWorld = add_world()
	world.tick_rate = 0
	expect("tick_rate" in "".join(world.check()), "a warning of the tick rate")
	world.tick_rate = 60
	expect_equal(world.check(), PackedStringArray(), "its problems")


func test_a_snapshot_can_be_taken_into_again() -> void:
	var world: ManipleWorld = add_world()
	world.auto_step = false
	step(world, 2)
	var snapshot: ManipleSnapshot = world.snapshot()
	expect_equal(snapshot.get_tick(), 2, "its tick")
	step(world, 3)
	expect(world.snapshot(snapshot) == snapshot and snapshot.get_tick() == 5, "the same one, at tick 5")


func test_a_scaled_unit_keeps_its_scale_and_is_put_back_if_a_script_moves_it() -> void:
	var world: ManipleWorld = add_world()
	world.auto_step = false
	var unit: ManipleUnit = add_unit(world, Vector3(-5, 0, -3))
	unit.scale = Vector3.ONE * 1.7
	unit.move(Vector3(6, 0, 4))
	step(world, 200)
	var resting: Transform3D = unit.global_transform
	expect_near(resting.basis.get_scale(), Vector3.ONE * 1.7, 0.001, "its scale")
	unit.position += Vector3.ONE
	step(world, 1000)
	expect_equal(unit.global_transform, resting, "its transform")


func test_a_squad_that_is_added_among_many_bodies_leaves_each_its_own_position() -> void:
	var world: ManipleWorld = add_world(120)
	var squads: Array[ManipleSquad] = []
	for i: int in 5:
		squads.append(add_squad(world, 96, Vector3(20, 0, 15 * i - 30)))
		if i == 3:
			squads[1].free()
			squads.remove_at(1)
		for squad: ManipleSquad in squads:
			expect_equal(squad.get_positions().size(), 96, "the number of positions")
			for soldier: int in [0, 95]:
				expect_near(squad.get_positions()[soldier], squad.get_slots()[soldier], 0.01, "a soldier")
