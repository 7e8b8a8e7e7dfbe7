extends Case


func test_a_search_line_is_established_advances_and_is_released_once() -> void:
	var line: ManipleFormation = _add_formation(Maniple.PATTERN_SEARCH_LINE, 8)
	line.position = Vector3(0, 0, 3)
	expect(line.form() and line.is_formed() and not line.is_established(), "it to be assembling")
	await line.formation_established
	expect(line.is_established() and not line.contains_subject(), "it to stand, round nobody")
	expect_near(line.get_centre(), line.position, 0.1, "its centre")
	var before: Vector3 = line.get_units()[0].global_position
	expect(line.advance(Vector3(0, 0, -5), 3.0), "an advance")
	await line.formation_established
	expect_near(line.get_centre(), Vector3(0, 0, -5), 0.1, "its centre")
	expect_near(line.get_units()[0].global_position, before + Vector3(0, 0, -8), 0.4, "a unit")
	expect(line.release() and not line.release(), "one release")


func test_shields_seal_a_ring_until_a_way_is_opened() -> void:
	var ring: ManipleFormation = _add_formation(Maniple.PATTERN_RING, 8)
	ring.around = put(ManiplePlayer.new(), ring.get_parent())
	ring.radius = 2.4
	ring.escape = Maniple.ESCAPE_CONDITIONAL
	ring.form()
	var guard: ManipleUnit = ring.get_units()[0]
	expect_equal(guard.get_shield(), 0.0, "a shield at first")
	await ring.containment_confirmed
	expect_equal(guard.get_shield(), 1.75, "a shield's width")
	expect(ring.contains_subject() and ring.open_way(Maniple.WAY_FRONT), "a way out of a sealed ring")
	var opened: ManipleEvent = await ring.containment_open
	expect(opened.opening == Maniple.OPENING_ESCAPE and not ring.contains_subject(), "an escape")


func test_a_ring_that_tracks_catches_a_player_who_walks_away() -> void:
	var ring: ManipleFormation = _add_formation(Maniple.PATTERN_RING, 8)
	var player: ManiplePlayer = put(ManiplePlayer.new(), ring.get_parent())
	player.mover = Maniple.MOVER_SIMULATED
	ring.around = player
	ring.track = true
	ring.form()
	player.walk(Vector3(14, 0, 5))
	await ring.containment_confirmed
	expect(ring.get_centre().x > 1.5, "the ring to have gone with the player")
	expect_near(player.global_position, ring.get_centre(), 2.5, "the player")


func test_markers_are_its_slots_about_its_own_place() -> void:
	var formation: ManipleFormation = _add_formation(Maniple.PATTERN_WALL, 2)
	formation.around = put(ManiplePlayer.new(), formation.get_parent())
	formation.centre_on_subject = false
	formation.count = 0
	formation.position = Vector3(3, 0, 0)
	formation.rotate_y(PI / 2)
	var slots: Array[Node3D] = []
	for at: Vector3 in [Vector3(2, 0, -1), Vector3(-3, 0, 2)]:
		slots.append(put(Marker3D.new(), formation, at))
		slots[-1].rotate_y(at.x)
	formation.form()
	await formation.formation_established
	await frames(60)
	for i: int in slots.size():
		var unit: ManipleUnit = formation.get_units()[i]
		expect_near(unit.global_position, slots[i].global_position, 0.2, "a unit")
		expect_near(unit.get_facing(), -slots[i].global_basis.z, 0.1, "its facing")


func test_a_cinematic_formation_goes_on_to_its_alternatives() -> void:
	var formation: ManipleFormation = _add_formation(Maniple.PATTERN_CINEMATIC, 16)
	formation.around = put(ManiplePlayer.new(), formation.get_parent())
	formation.count = 0
	formation.alternatives = 1 << Maniple.PATTERN_ESCORT_CAGE
	for wanted: Maniple.Pattern in [Maniple.PATTERN_CROSS4, Maniple.PATTERN_ESCORT_CAGE]:
		formation.form()
		var established: ManipleEvent = await formation.formation_established
		expect_equal(established.pattern, wanted, "the pattern")
		formation.release()


## In a world of its own, with that many units round it.
func _add_formation(pattern: Maniple.Pattern, count: int) -> ManipleFormation:
	var world: ManipleWorld = add_world()
	var guard: ManipleProfile = ManipleProfile.new()
	guard.shield = 1.75
	for i: int in count:
		add_unit(world, Vector3(9, 0, 0).rotated(Vector3.UP, TAU * i / count)).profile = guard
	var formation: ManipleFormation = put(ManipleFormation.new(), world)
	formation.pattern = pattern
	formation.count = count
	return formation
