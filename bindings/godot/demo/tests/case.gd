class_name Case
extends Node3D
## One run of one test. What it adds under itself is freed after it.

const SOLDIER: PackedScene = preload("res://tutorial/soldier.tscn")

var errors: ErrorLog
var is_over: bool = false

var _checks: int = 0
var _failures: PackedStringArray


func run(test: String) -> void:
	await call(test)
	is_over = true


func verdict() -> PackedStringArray:
	if not is_over:
		_failures.append("It did not finish.")
	if _checks == 0:
		_failures.append("It checked nothing.")
	return _failures


func expect(is_true: bool, what: String) -> void:
	_checks += 1
	if not is_true:
		_failures.append("Expected: " + what)


func expect_equal(got: Variant, wanted: Variant, what: String) -> void:
	expect(got == wanted, "%s to be %s, not %s" % [what, wanted, got])


func expect_near(got: Vector3, wanted: Vector3, within: float, what: String) -> void:
	expect(got.distance_to(wanted) <= within, "%s within %s m of %s, not at %s" % [what, within, wanted, got])


## Just one error has been logged since the last of these, and it holds all the words.
func expect_error(words: Array[String]) -> void:
	var logged: PackedStringArray = errors.take()
	var holds_all: bool = logged.size() == 1 and words.all(func(word: String) -> bool: return word in logged[0])
	expect(holds_all, "one error with %s, not %s" % [words, logged])


func expect_arrival(mover: ManipleNode) -> void:
	var ended: ManipleEvent = await Signal(mover, "move_ended")
	expect_equal(ended.result, Maniple.OUTCOME_ARRIVED, "the move's result")
	await frames(4)


func frames(count: int) -> void:
	for frame: int in count:
		await get_tree().process_frame


func step(world: ManipleWorld, ticks: int) -> void:
	for tick: int in ticks:
		world.step()


## The events of a signal from now on. The array grows as they come.
func record(source: Signal) -> Array[ManipleEvent]:
	var events: Array[ManipleEvent] = []
	source.connect(func(event: ManipleEvent) -> void: events.append(event))
	return events


func put(node: Node3D, parent: Node, at: Vector3 = Vector3.ZERO) -> Node3D:
	node.position = at
	parent.add_child(node, true)
	return node


func add_solid(parent: Node, shape: Shape3D, at: Vector3) -> StaticBody3D:
	var body: StaticBody3D = StaticBody3D.new()
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	return put(body, parent, at)


func add_box(parent: Node, size: Vector3, at: Vector3) -> StaticBody3D:
	var box: BoxShape3D = BoxShape3D.new()
	box.size = size
	return add_solid(parent, box, at)


func add_bare_world() -> ManipleWorld:
	return put(ManipleWorld.new(), self)


## With a square floor at height 0.
func add_world(side: float = 40.0) -> ManipleWorld:
	var world: ManipleWorld = add_bare_world()
	add_box(world, Vector3(side, 1, side), Vector3(0, -0.5, 0))
	return world


## Across the world at x = 0, with a doorway about z = 0.
func add_wall(world: ManipleWorld, doorway: float) -> void:
	for side: float in [-1.0, 1.0]:
		add_box(world, Vector3(0.5, 3, 40), Vector3(0, 1.5, side * (20 + doorway / 2)))


func add_unit(parent: Node, at: Vector3) -> ManipleUnit:
	return put(ManipleUnit.new(), parent, at)


## It faces along +X. Without a scene, it is drawn as a MultiMesh.
func add_squad(parent: Node, count: int, at: Vector3, scene: PackedScene = null) -> ManipleSquad:
	var squad: ManipleSquad = ManipleSquad.new()
	squad.count = count
	squad.basis = Basis.looking_at(Vector3.RIGHT)
	squad.soldier_scene = scene
	if scene == null:
		squad.soldier_mesh = CapsuleMesh.new()
	return put(squad, parent, at)


## Where Godot has the soldiers' own nodes.
func places_of(squad: ManipleSquad) -> Array[Vector3]:
	var places: Array[Vector3] = []
	for soldier: ManipleUnit in squad.get_soldiers():
		places.append(soldier.pawn.global_position)
	return places


## Each of the slots, given as (back, right) from the anchor of a squad that faces +X, has a body on it.
func expect_shape(places: Array[Vector3], anchor: Vector3, slots: Array[Vector2]) -> void:
	expect_equal(places.size(), slots.size(), "the number of soldiers")
	for slot: Vector2 in slots:
		var wanted: Vector3 = anchor + Vector3(-slot.x, 0, slot.y)
		var is_on: Callable = func(place: Vector3) -> bool: return place.distance_to(wanted) <= 0.55
		expect(places.any(is_on), "a soldier at %s" % wanted)


## A tip, and then pairs: each a rank further back, and half a spacing further out. The count is odd.
func wedge(count: int) -> Array[Vector2]:
	var slots: Array[Vector2] = [Vector2.ZERO]
	while slots.size() < count:
		var rank: float = (slots.size() + 1) / 2.0
		slots.append_array([Vector2(1.5, -0.75) * rank, Vector2(1.5, 0.75) * rank])
	return slots
