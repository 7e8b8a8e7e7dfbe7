extends Case

## The tiles of `_tile_set`, by the character that stands for each.
const TILES: String = ".#B~"


func test_an_array_of_costs_has_walls_even_beside_a_height_field() -> void:
	for has_field: bool in [false, true]:
		var world: ManipleWorld = add_bare_world()
		world.auto_step = false
		var grid: ManipleTileGrid = put(ManipleTileGrid.new(), world, Vector3(10, 1, 20))
		grid.tile_size = 2
		grid.columns = 3
		grid.costs = [1, 0, 1, 1, 0, 1, 1, 1, 1]
		if has_field:
			add_solid(world, HeightMapShape3D.new(), Vector3.ZERO).add_to_group("maniple_height_field")
		expect_equal(world.sight(Vector3(11, 2, 21), Vector3(15, 2, 21)), Maniple.ANSWER_NO, "sight at the wall")
		expect_equal(world.sight(Vector3(11, 5, 21), Vector3(15, 5, 21)), Maniple.ANSWER_YES, "sight over it")
		expect(_furthest_z(world, Vector3(11, 1, 21), Vector3(15, 1, 21)) > 24, "a way through the last row")
		world.free()


func test_tile_map_layers_give_walls_and_costs() -> void:
	# The middle of the first row has a collision polygon, `blocked` or a `cost`, in a layer over the ground.
	for middle: String in TILES:
		var world: ManipleWorld = add_bare_world()
		world.auto_step = false
		var grid: ManipleTileGrid = _add_layered_grid(world)
		_add_layer(grid.layers, [".....", ".....", "....."])
		_add_layer(grid.layers, ["  " + middle])
		_add_layer(grid.layers, ["  ."])
		_add_layer(grid.layers, ["#####"]).add_to_group("maniple_ignore")
		_add_layer(grid.layers, ["#####"]).enabled = false
		var furthest: float = _furthest_z(world, Vector3(-3, 0, -1), Vector3(5, 0, -1))
		expect_equal(furthest > -0.1, middle != ".", "a way round " + middle)
		var is_seen: bool = world.sight(Vector3(-3, 1, -1), Vector3(5, 1, -1)) == Maniple.ANSWER_YES
		expect_equal(is_seen, middle in ".~", "sight over " + middle)
		world.free()


func test_a_cell_without_a_tile_is_a_wall() -> void:
	var world: ManipleWorld = add_bare_world()
	world.auto_step = false
	_add_layer(_add_layered_grid(world).layers, [".. ..", "....."])
	expect(_furthest_z(world, Vector3(-3, 0, -1), Vector3(5, 0, -1)) > 0, "a way round")


func test_a_wrong_tile_grid_says_what_is_wrong() -> void:
	var mistakes: Dictionary[String, Callable] = {
		"has no tiles": func(grid: ManipleTileGrid) -> void: grid.costs = [],
		"do not fill rows of 3": func(grid: ManipleTileGrid) -> void: grid.columns = 3,
		"column 1 of row 0": func(grid: ManipleTileGrid) -> void: grid.costs = [1, 0.5],
		"turned or scaled": func(grid: ManipleTileGrid) -> void: grid.rotate_y(1),
		"both layers and costs": func(grid: ManipleTileGrid) -> void: grid.layers = grid,
	}
	for words: String in mistakes:
		var world: ManipleWorld = add_bare_world()
		var grid: ManipleTileGrid = put(ManipleTileGrid.new(), world)
		grid.columns = 2
		grid.costs = [1, 1, 1, 1]
		mistakes[words].call(grid)
		await frames(2)
		expect_error([words])
		expect(not world.is_running(), "no world where it " + words)
		world.free()


func test_wrong_tile_map_layers_say_what_is_wrong() -> void:
	var mistakes: Dictionary[String, Callable] = {
		"has a tile": func(layer: TileMapLayer) -> void: layer.clear(),
		"not square": func(layer: TileMapLayer) -> void: layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON,
		"stray": func(layer: TileMapLayer) -> void: layer.set_cell(Vector2i(9000, 9000), 0, Vector2i.ZERO),
	}
	for words: String in mistakes:
		var world: ManipleWorld = add_bare_world()
		mistakes[words].call(_add_layer(_add_layered_grid(world).layers, [".."]))
		await frames(2)
		expect_error(["ManipleTileGrid", words])
		world.free()


## A unit must arrive. Gives the greatest z on its way.
func _furthest_z(world: ManipleWorld, from: Vector3, to: Vector3) -> float:
	var unit: ManipleUnit = add_unit(world, from)
	unit.move(to)
	var furthest: float = from.z
	for tick: int in 300:
		world.step()
		furthest = maxf(furthest, unit.global_position.z)
	expect_near(unit.global_position, to, 0.2, "the unit")
	return furthest


func _add_layered_grid(world: ManipleWorld) -> ManipleTileGrid:
	var grid: ManipleTileGrid = put(ManipleTileGrid.new(), world)
	grid.tile_size = 2
	grid.layers = Node2D.new()
	grid.add_child(grid.layers)
	return grid


## Its first cell is (-2, -1).
func _add_layer(parent: Node, rows: Array[String]) -> TileMapLayer:
	var layer: TileMapLayer = TileMapLayer.new()
	layer.tile_set = _tile_set()
	for y: int in rows.size():
		for x: int in rows[y].length():
			if rows[y][x] in TILES:
				layer.set_cell(Vector2i(x - 2, y - 1), 0, Vector2i(TILES.find(rows[y][x]), 0))
	parent.add_child(layer)
	return layer


func _tile_set() -> TileSet:
	var tiles: TileSet = TileSet.new()
	tiles.add_physics_layer()
	var types: Dictionary[String, Variant.Type] = {"blocked": TYPE_BOOL, "cost": TYPE_FLOAT}
	for key: String in types:
		var index: int = tiles.get_custom_data_layers_count()
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(index, key)
		tiles.set_custom_data_layer_type(index, types[key])
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(64, 16, false, Image.FORMAT_L8))
	tiles.add_source(atlas, 0)
	for x: int in TILES.length():
		atlas.create_tile(Vector2i(x, 0))
	var wall: TileData = atlas.get_tile_data(Vector2i(TILES.find("#"), 0), 0)
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])
	atlas.get_tile_data(Vector2i(TILES.find("B"), 0), 0).set_custom_data("blocked", true)
	atlas.get_tile_data(Vector2i(TILES.find("~"), 0), 0).set_custom_data("cost", 20.0)
	return tiles
