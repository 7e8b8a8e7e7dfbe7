extends Case


func test_a_freed_soldier_leaves_its_squad_which_still_arrives() -> void:
	var squad: ManipleSquad = add_squad(add_world(), 6, Vector3(-8, 0, 0), SOLDIER)
	squad.mover = Maniple.MOVER_HOST_COLLIDES
	expect(squad.is_in_world(), "a squad")
	squad.formation = Maniple.SHAPE_WEDGE
	squad.move(Vector3(8, 0, 0), Vector3.RIGHT)
	await frames(30)
	squad.get_soldiers()[2].pawn.free()
	await expect_arrival(squad)
	expect_shape(places_of(squad), Vector3(8, 0, 0), wedge(5))


func test_an_enlisted_unit_outlives_its_squad() -> void:
	var world: ManipleWorld = add_world()
	var squad: ManipleSquad = add_squad(world, 3, Vector3.ZERO)
	var unit: ManipleUnit = add_unit(world, Vector3(5, 0, 5))
	expect(squad.enlist(unit) and unit.get_squad() == squad, "it to be enlisted")
	squad.free()
	unit.move(Vector3(-5, 0, 5))
	await expect_arrival(unit)


func test_a_freed_node_is_no_argument() -> void:
	var world: ManipleWorld = add_world()
	var unit: ManipleUnit = add_unit(world, Vector3.ZERO)
	var gone: ManipleBody = add_unit(world, Vector3(5, 0, 0))
	gone.free()
	expect_equal(unit.follow(gone, 1.0), 0, "the serial")
	expect_error(["follow", "freed"])


func test_a_world_that_comes_back_to_the_tree_starts_again() -> void:
	var world: ManipleWorld = add_world()
	var squad: ManipleSquad = add_squad(world, 4, Vector3.ZERO, SOLDIER)
	var outsider: ManipleUnit = add_unit(self, Vector3(9, 0, 9))
	outsider.world = world
	await frames(10)
	remove_child(world)
	expect(not outsider.is_in_world(), "no world meanwhile")
	add_child(world)
	expect_equal(world.get_tick(), 0, "the tick")
	squad.move(Vector3(5, 0, 0))
	await expect_arrival(squad)
	expect_equal(squad.get_child_count(), 4, "the number of soldiers' nodes")
	expect(outsider.is_in_world(), "the outsider to be back")


func test_nodes_can_be_freed_or_taken_out_in_any_order_even_by_a_handler() -> void:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	for trial: int in 60:
		random.seed = trial
		var nodes: Array = _busy_scene()
		var world: ManipleWorld = nodes[0]
		var taken_out: Array[Node] = []
		var strike: Callable = func() -> void:
			var victim: Variant = nodes[random.randi() % nodes.size()]
			if not is_instance_valid(victim):
				return
			var node: Node = victim
			if random.randf() < 0.5 and node.get_parent() != null:
				node.get_parent().remove_child(node)
				taken_out.append(node)
			elif node is ManipleWorld:
				node.queue_free()  # Godot lets no object be freed while it emits a signal.
			else:
				node.free()
		world.event_published.connect(strike.unbind(1))
		for frame: int in 8:
			await frames(1)
			strike.call()
		for node: Variant in taken_out + nodes:
			if is_instance_valid(node):
				var left: Node = node
				left.free()
		await frames(1)
		expect_equal(Node.get_orphan_node_ids(), [], "the nodes that were lost")


func test_a_restore_rewinds_the_nodes_and_plays_the_same_again() -> void:
	var world: ManipleWorld = add_world()
	world.auto_step = false
	var squad: ManipleSquad = add_squad(world, 5, Vector3(-8, 0, 0), SOLDIER)
	var door: ManipleObstacle = put(ManipleObstacle.new(), world, Vector3(0, 1, 10))
	squad.move(Vector3(8, 0, 0))
	step(world, 20)
	var snapshot: ManipleSnapshot = world.snapshot()
	var places: Array[Vector3] = places_of(squad)
	step(world, 40)
	var later: int = world.get_hash()
	door.open = true
	squad.formation = Maniple.SHAPE_COLUMN
	squad.get_soldiers()[1].damage(1000)
	step(world, 5)
	expect_equal(squad.get_soldiers().size(), 4, "the living")

	expect(world.restore(snapshot), "a restore")
	expect_equal(places_of(squad), places, "the soldiers' places")
	expect(not door.open and squad.formation == Maniple.SHAPE_LINE, "the door and the shape as they were")
	step(world, 40)
	expect_equal(world.get_hash(), later, "the hash")


func test_after_a_restore_the_world_has_just_the_nodes_that_there_are() -> void:
	var world: ManipleWorld = add_world()
	var crate: ManipleObstacle = put(ManipleObstacle.new(), world, Vector3(0, 1, 0))
	var snapshot: ManipleSnapshot = world.snapshot()
	crate.free()
	var newcomer: ManipleUnit = add_unit(world, Vector3(-5, 0, 0))
	await frames(4)
	world.restore(snapshot)
	expect_equal(world.sight(Vector3(-3, 1, 0), Vector3(3, 1, 0)), Maniple.ANSWER_YES, "sight past the crate")
	newcomer.move(Vector3.ZERO)
	await expect_arrival(newcomer)


func test_a_snapshots_bytes_resume_the_cage_in_a_new_copy_of_the_scene() -> void:
	var cage: PackedScene = load("res://cage/cage.tscn")
	var first: Node = put(cage.instantiate() as Node3D, self)
	var world: ManipleWorld = first.get_node("World")
	await world.gate_opened
	await frames(1)
	var bytes: PackedByteArray = world.snapshot().encode()
	first.free()

	world = put(cage.instantiate() as Node3D, self).get_node("World")
	var snapshot: ManipleSnapshot = ManipleSnapshot.new()
	expect(snapshot.decode(bytes) and world.restore(snapshot), "a restore")
	var sealed: ManipleEvent = await world.gate_sealed
	expect_near(sealed.owner.global_position, sealed.who.global_position, 2.0, "the Custodian")


func test_a_save_gives_a_unit_its_home_in_another_world() -> void:
	var homes: Array[Vector3] = []
	var saved: PackedByteArray
	for sitting: int in 2:
		var world: ManipleWorld = add_world()
		var unit: ManipleUnit = add_unit(world, Vector3.ZERO)
		unit.identity = "porter"
		if sitting == 0:
			unit.set_home(Vector3(7, 0, 7))
			saved = world.save()
		else:
			world.load_save(saved)
		homes.append(unit.get_home())
		unit.free()
		expect_equal(world.get_remembered(), PackedStringArray(["porter"]), "who is on record")
		expect_equal([world.forget("porter"), world.forget("porter")], [true, false], "forgetting twice")
		world.free()
	expect_near(homes[1], Vector3(7, 0, 7), 0.1, "its home")


## The world comes first.
func _busy_scene() -> Array:
	var world: ManipleWorld = add_world(24)
	world.debug_layers = 2
	var player: ManiplePlayer = put(ManiplePlayer.new(), world)
	var zone: ManipleZone = put(ManipleZone.new(), world)
	var group: ManipleGroup = put(ManipleGroup.new(), world)
	var ring: ManipleFormation = put(ManipleFormation.new(), world)
	var crowd: ManipleSquad = add_squad(world, 4, Vector3(-6, 0, 6))
	var squad: ManipleSquad = add_squad(world, 3, Vector3(-6, 0, -6), SOLDIER)
	squad.mover = Maniple.MOVER_HOST_COLLIDES
	var nodes: Array = [world, player, zone, group, ring, crowd, squad]
	for i: int in 4:
		var unit: ManipleUnit = add_unit(world if i < 2 else self, Vector3(5, 0, i * 2))
		unit.world = world
		unit.zone = zone
		unit.group = group
		nodes.append(unit)
	ring.pattern = Maniple.PATTERN_CROSS4
	ring.around = player
	ring.form()
	crowd.follow(player)
	squad.move(Vector3(6, 0, -6))
	return nodes + [crowd.get_crowd(), squad.get_soldiers()[0], squad.get_soldiers()[1].pawn]
