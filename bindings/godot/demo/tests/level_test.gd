extends Case


func test_each_kind_of_collider_is_a_floor_even_in_a_mirror() -> void:
	var box: BoxShape3D = BoxShape3D.new()
	box.size = Vector3(12, 2, 12)
	var cylinder: CylinderShape3D = CylinderShape3D.new()
	cylinder.radius = 6
	var slab: BoxMesh = BoxMesh.new()
	slab.size = box.size
	var heights: HeightMapShape3D = HeightMapShape3D.new()
	heights.map_width = 13
	heights.map_depth = 13
	var ones: PackedFloat32Array = heights.map_data
	ones.fill(1.0)
	heights.map_data = ones
	for shape: Shape3D in [box, cylinder, heights, slab.create_trimesh_shape(), slab.create_convex_shape()]:
		for mirror: float in [1.0, -1.0]:
			var world: ManipleWorld = add_bare_world()
			add_solid(world, shape, Vector3(0, 2, 0)).scale.x = mirror
			_expect_floor_at(world, 3.0, "%s x %s" % [shape.get_class(), mirror])


func test_a_height_field_is_the_same_ground_as_its_triangles() -> void:
	var heights: HeightMapShape3D = HeightMapShape3D.new()
	heights.map_width = 4
	heights.map_depth = 3
	heights.map_data = [0, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.25, 0]
	# The first two are in rectangles whose diagonals differ in height. The last is on a box.
	var places: Array[Vector3] = [
		Vector3(-5.5, 2, -1), Vector3(0, 2.667, 1), Vector3(4, 2.375, 7.5), Vector3(7, 4, -1)
	]
	for is_field: bool in [false, true]:
		var world: ManipleWorld = add_bare_world()
		world.auto_step = false
		var ground: StaticBody3D = add_solid(world, heights, Vector3(1, 2, 3))
		ground.scale = Vector3(6, 2, 6)
		if is_field:
			ground.add_to_group("maniple_height_field")
		add_box(world, Vector3(3, 2, 3), Vector3(7, 3, -1))
		var units: Array[ManipleUnit]
		for place: Vector3 in places:
			units.append(add_unit(world, place + Vector3(0, 0.3, 0)))
		step(world, 90)
		for i: int in places.size():
			expect_near(units[i].global_position, places[i], 0.03, "unit %s, on a field: %s" % [i, is_field])
		world.free()


func test_a_height_field_may_have_more_triangles_than_a_mesh() -> void:
	var heights: HeightMapShape3D = HeightMapShape3D.new()
	heights.map_width = 3300
	heights.map_depth = 3300
	var world: ManipleWorld = add_bare_world()
	add_solid(world, heights, Vector3(0, 2, 0)).add_to_group("maniple_height_field")
	expect_equal(world.sight(Vector3(0, 3, 0), Vector3(5, 1, 0)), Maniple.ANSWER_NO, "sight into the ground")
	expect_equal(world.sight(Vector3(0, 3, 0), Vector3(5, 3, 0)), Maniple.ANSWER_YES, "sight over it")
	world.free()


func test_a_one_sided_mesh_is_a_floor_even_in_a_mirror() -> void:
	for mirror: float in [1.0, -1.0]:
		var world: ManipleWorld = add_bare_world()
		world.level_source = Maniple.LEVEL_SOURCE_MESHES
		var ground: MeshInstance3D = put(MeshInstance3D.new(), world, Vector3(0, 3, 0))
		ground.mesh = PlaneMesh.new()
		ground.scale = Vector3(6 * mirror, 1, 6)
		_expect_floor_at(world, 3.0, "a plane x %s" % mirror)


func test_a_grid_map_is_a_floor_by_its_shapes_or_its_meshes() -> void:
	var tile: BoxMesh = BoxMesh.new()
	tile.size = Vector3(2, 2, 2)
	var library: MeshLibrary = MeshLibrary.new()
	library.create_item(0)
	library.set_item_mesh(0, tile)
	library.set_item_shapes(0, [tile.create_trimesh_shape(), Transform3D()])
	for source: Maniple.LevelSource in [Maniple.LEVEL_SOURCE_COLLIDERS, Maniple.LEVEL_SOURCE_MESHES]:
		var world: ManipleWorld = add_bare_world()
		world.level_source = source
		var grid: GridMap = put(GridMap.new(), world, Vector3(0, 1, 0))
		grid.mesh_library = library
		for x: int in range(-3, 3):
			for z: int in range(-3, 3):
				grid.set_cell_item(Vector3i(x, 0, z), 0)
		_expect_floor_at(world, 3.0, "a grid")


func test_a_multi_mesh_stands_where_its_buffer_says() -> void:
	for extras: int in 3:
		var world: ManipleWorld = add_bare_world()
		world.level_source = Maniple.LEVEL_SOURCE_MESHES
		var many: MultiMesh = _add_multi_mesh(world)
		many.use_colors = extras > 0
		many.use_custom_data = extras > 1
		many.instance_count = 3
		many.visible_instance_count = 2
		var buffer: PackedFloat32Array
		# Two slabs, turned and stretched to lie end to end along X, and a hidden one that would be a wall.
		for at: Vector3 in [Vector3(-3, 2.5, 0), Vector3(3, 2.5, 0), Vector3(0, 3.5, 0)]:
			buffer.append_array([0, 0, 6, at.x, 0, 1, 0, at.y, -3, 0, 0, at.z])
			buffer.resize(buffer.size() + 4 * extras)
		many.buffer = buffer
		_expect_floor_at(world, 3.0, "instances with %s extras" % extras)


func test_a_multi_mesh_that_headless_godot_forgot_is_reported() -> void:
	var world: ManipleWorld = add_world()
	world.level_source = Maniple.LEVEL_SOURCE_MESHES
	var ground: MeshInstance3D = put(MeshInstance3D.new(), world)
	ground.mesh = PlaneMesh.new()
	var many: MultiMesh = _add_multi_mesh(world)
	many.instance_count = 1
	many.set_instance_transform(0, Transform3D(Basis(), Vector3(5, 0, 0)))
	add_unit(world, Vector3.ZERO)
	await frames(2)
	expect_error(["MultiMesh", "buffer"])


func test_round_shapes_block_sight_and_glass_and_other_layers_do_not() -> void:
	var world: ManipleWorld = add_world()
	world.collision_mask = 1
	add_solid(world, SphereShape3D.new(), Vector3(0, 1, 0))
	add_solid(world, CapsuleShape3D.new(), Vector3(0, 1, 3))
	add_box(world, Vector3.ONE, Vector3(0, 1, 6)).add_to_group("maniple_see_through")
	add_box(world, Vector3.ONE, Vector3(0, 1, 9)).collision_layer = 2
	var seen: Dictionary[float, bool] = {0.45: false, 0.55: true, 3.45: false, 3.55: true, 6.0: true, 9.0: true}
	for z: float in seen:
		var answer: Maniple.Answer = world.sight(Vector3(-5, 1.01, z), Vector3(5, 1.01, z))
		expect_equal(answer, Maniple.ANSWER_YES if seen[z] else Maniple.ANSWER_NO, "sight at z = %s" % z)


func test_a_doorway_cut_by_csg_is_walked_through() -> void:
	var world: ManipleWorld = add_world()
	var wall: CSGBox3D = put(CSGBox3D.new(), world, Vector3(0, 1.5, 0))
	wall.size = Vector3(0.5, 4, 40)
	wall.use_collision = true
	var doorway: CSGBox3D = put(CSGBox3D.new(), wall, Vector3(0, -0.5, 8))
	doorway.size = Vector3(1, 3, 2)
	doorway.operation = CSGShape3D.OPERATION_SUBTRACTION
	var unit: ManipleUnit = add_unit(world, Vector3(-4, 0, 0))
	unit.move(Vector3(4, 0, 0))
	while unit.global_position.x < 0:
		await frames(1)
	expect_near(unit.global_position, Vector3(0, 0, 8), 1.0, "the unit as it crosses")
	await expect_arrival(unit)


func test_a_baked_file_stands_in_for_the_scene() -> void:
	var folder: DirAccess = DirAccess.create_temp("maniple")
	var path: String = folder.get_current_dir().path_join("yard.mlevel")
	var source: ManipleWorld = add_bare_world()
	add_box(source, Vector3(12, 2, 12), Vector3(0, 2, 0))
	add_unit(source, Vector3(0, 3, 0))
	add_unit(source, Vector3(2, 3, 0))
	expect(source.write_baked(path), "it to be written")
	source.free()
	var world: ManipleWorld = add_bare_world()
	world.level_source = Maniple.LEVEL_SOURCE_BAKED_FILE
	world.baked_file = path
	_expect_floor_at(world, 3.0, "the baked level")


func test_a_door_opens_and_can_be_moved_away() -> void:
	var world: ManipleWorld = add_world()
	add_wall(world, 2)
	var door: ManipleObstacle = put(ManipleObstacle.new(), world, Vector3(0, 1, 0))
	door.size = Vector3(0.5, 2, 2)
	var unit: ManipleUnit = add_unit(world, Vector3(-4, 0, 0))
	unit.move(Vector3(4, 0, 0))
	var ended: ManipleEvent = await unit.move_ended
	expect_equal(ended.result, Maniple.OUTCOME_UNREACHABLE, "the result with the door shut")
	door.open = true
	unit.move(Vector3(4, 0, 0))
	await expect_arrival(unit)
	door.open = false
	door.position.z = 10
	await frames(2)
	unit.move(Vector3(-4, 0, 0))
	await expect_arrival(unit)
	expect_near(unit.global_position, Vector3(-4, 0, 0), 0.2, "the unit")


func test_a_unit_opens_a_door_unless_a_script_refuses() -> void:
	var world: ManipleWorld = add_world()
	add_wall(world, 2)
	var door: ManipleObstacle = put(ManipleObstacle.new(), world, Vector3(0, 1, 0))
	door.size = Vector3(0.5, 2, 2)
	door.operable = true
	var unit: ManipleUnit = ManipleUnit.new()
	unit.profile = ManipleProfile.new()
	unit.profile.opens_doors = true
	put(unit, world, Vector3(-4, 0, 0))
	unit.move(Vector3(4, 0, 0))
	var asked: ManipleEvent = await door.door_requested
	expect(world.acknowledge(asked, false), "the refusal to be taken")
	var ended: ManipleEvent = await unit.move_ended
	expect_equal(ended.result, Maniple.OUTCOME_UNREACHABLE, "the result at a locked door")
	expect(door.is_locked(), "the door to be locked")
	door.set_locked(false)
	unit.move(Vector3(4, 0, 0))
	await expect_arrival(unit)
	expect(door.open, "the node to know that it is open")


func test_a_script_carries_a_unit_along_a_link() -> void:
	var world: ManipleWorld = add_world()
	add_box(world, Vector3(8, 3, 8), Vector3(4, 1.5, 0))
	var lift: ManipleLink = put(ManipleLink.new(), world, Vector3(-1, 0, 0))
	lift.to = Vector3(2, 3, 0)
	lift.by_game = true
	var unit: ManipleUnit = add_unit(world, Vector3(-5, 0, 0))
	unit.move(Vector3(5, 3, 0))
	var asked: ManipleEvent = await lift.crossing_requested
	await frames(10)
	expect(unit.global_position.y < 0.1, "the unit to wait for the answer")
	expect(world.acknowledge(asked), "the answer to be taken")
	await expect_arrival(unit)


func test_a_character_body_climbs_a_link() -> void:
	var world: ManipleWorld = add_world()
	add_box(world, Vector3(8, 3, 8), Vector3(4, 1.5, 0))
	var ladder: ManipleLink = put(ManipleLink.new(), world, Vector3(-1, 0, 0))
	ladder.to = Vector3(2, 3, 0)
	var pawn: Node3D = put(SOLDIER.instantiate() as Node3D, world, Vector3(-5, 0, 0))
	var unit: ManipleUnit = add_unit(pawn, Vector3.ZERO)
	unit.mover = Maniple.MOVER_HOST_COLLIDES
	unit.move(Vector3(5, 3, 0))
	var entered: ManipleEvent = await ladder.link_entered
	expect_equal(entered.who, unit, "the climber")
	await expect_arrival(unit)
	expect_near(pawn.global_position, Vector3(5, 3, 0), 0.2, "the pawn")


func test_added_geometry_bridges_a_gap() -> void:
	var world: ManipleWorld = add_world(10)
	add_box(world, Vector3(10, 1, 10), Vector3(14, -0.5, 0))
	var unit: ManipleUnit = add_unit(world, Vector3.ZERO)
	unit.move(Vector3(14, 0, 0))
	var ended: ManipleEvent = await unit.move_ended
	expect_equal(ended.result, Maniple.OUTCOME_UNREACHABLE, "the result with no bridge")
	add_box(put(ManipleGeometry.new(), world, Vector3(7, 0, 0)), Vector3(6, 1, 3), Vector3(0, -0.5, 0))
	unit.move(Vector3(14, 0, 0))
	await expect_arrival(unit)


func test_a_zone_notices_a_player_and_a_lock_holds_one() -> void:
	var world: ManipleWorld = add_world()
	var zone: ManipleZone = put(ManipleZone.new(), world, Vector3(6, 0.5, 0))
	zone.size = Vector3(4, 2, 10)
	var player: ManiplePlayer = put(ManiplePlayer.new(), world)
	player.mover = Maniple.MOVER_SIMULATED
	player.camera = put(Camera3D.new(), player, Vector3.UP)
	var token: int = player.lock()
	player.walk(Vector3(6, 0, 0))
	await frames(30)
	expect_near(player.global_position, Vector3.ZERO, 0.1, "the locked player")
	expect(player.unlock(token) and not player.unlock(token), "the token to end once")
	player.walk(Vector3(6, 0, 0))
	var entered: ManipleEvent = await zone.zone_entered
	expect_equal(entered.who, player, "who came in")
	expect_near(player.global_position, Vector3(4, 0, 0), 0.4, "the player")


func _add_multi_mesh(world: ManipleWorld) -> MultiMesh:
	var node: MultiMeshInstance3D = put(MultiMeshInstance3D.new(), world)
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.mesh = BoxMesh.new()
	return node.multimesh


## A unit that is dropped on it walks across it. The world is freed.
func _expect_floor_at(world: ManipleWorld, height: float, what: String) -> void:
	world.auto_step = false
	var unit: ManipleUnit = add_unit(world, Vector3(-3, height + 0.5, 0))
	unit.move(Vector3(3, height, 0))
	for tick: int in 90:
		world.step()
	expect_near(unit.global_position, Vector3(3, height, 0), 0.2, "a unit on " + what)
	world.free()
