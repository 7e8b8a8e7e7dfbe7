extends Case


func test_squads_that_move_together_stay_abreast_and_arrive() -> void:
	var world: ManipleWorld = add_world(80)
	var quick: ManipleSquad = add_squad(world, 5, Vector3(-20, 0, -6), SOLDIER)
	var slow: ManipleSquad = add_squad(world, 5, Vector3(-20, 0, 6), SOLDIER)
	slow.profile = ManipleProfile.soldier()
	slow.profile.speed = 2
	expect(world.is_running(), "a world")
	quick.formation = Maniple.SHAPE_WEDGE
	slow.formation = Maniple.SHAPE_WEDGE
	var ended: Array[ManipleEvent] = record(world.move_ended)
	var serials: PackedInt64Array = world.move_together([quick, slow], Vector3(15, 0, 0), Vector3.RIGHT)
	await frames(480)
	expect(quick.global_position.x > -12, "them to be under way")
	expect(absf(quick.global_position.x - slow.global_position.x) < 2, "the quick to keep the pace of the slow")
	while ended.size() < 2:
		await frames(4)
	for event: ManipleEvent in ended:
		expect_equal(event.result, Maniple.OUTCOME_ARRIVED, "the result")
		expect_equal(event.serial, serials[0 if event.who == quick else 1], "the serial")
	expect_shape(places_of(quick), Vector3(15, 0, -6), wedge(5))
	expect_shape(places_of(slow), Vector3(15, 0, 6), wedge(5))


func test_squads_that_move_together_each_take_their_own_new_shape() -> void:
	var world: ManipleWorld = add_world(60)
	world.auto_step = false
	var first: ManipleSquad = add_squad(world, 5, Vector3(-10, 0, -6), SOLDIER)
	var second: ManipleSquad = add_squad(world, 3, Vector3(-10, 0, 6), SOLDIER)
	second.per_row = 3
	world.step()
	first.formation = Maniple.SHAPE_WEDGE
	world.move_together([first, second], Vector3(10, 0, 0), Vector3.RIGHT)
	step(world, 400)
	expect(first.global_position.x > 9 and second.global_position.x > 9, "both to have marched")
	expect_shape(places_of(first), first.global_position, wedge(5))
	expect_shape(places_of(second), second.global_position, [Vector2(0, -1.5), Vector2.ZERO, Vector2(0, 1.5)])


func test_if_one_squad_cannot_move_together_none_does() -> void:
	var world: ManipleWorld = add_world()
	var squad: ManipleSquad = add_squad(world, 3, Vector3.ZERO)
	var empty: ManipleSquad = add_squad(world, 0, Vector3(0, 0, 8))
	var stranger: ManipleSquad = add_squad(add_world(), 3, Vector3.ZERO)
	expect(stranger.is_in_world(), "a squad of another world")
	var started: Array[ManipleEvent] = record(world.move_started)
	for other: ManipleSquad in [null, stranger, empty]:
		expect(world.move_together([squad, other], Vector3(9, 0, 0)).is_empty(), "no serials")
		expect_error(["move_together", "squads[1]"])
	expect(world.move_together([squad, squad], Vector3(9, 0, 0)).is_empty(), "no serials")
	expect_error(["move_together", "twice"])
	await frames(6)
	expect_equal(started.size(), 0, "the moves that started")


func test_a_new_shape_outlasts_a_bad_move_and_does_not_end_a_follow() -> void:
	var world: ManipleWorld = add_world()
	world.auto_step = false
	var squad: ManipleSquad = add_squad(world, 5, Vector3(-10, 0, 0), SOLDIER)
	var leader: ManipleUnit = add_unit(world, Vector3(12, 0, 0))
	world.step()
	squad.formation = Maniple.SHAPE_WEDGE
	squad.move(Vector3(NAN, 0, 0))
	expect_error(["move", "to"])
	step(world, 150)
	expect_shape(places_of(squad), Vector3(-10, 0, 0), wedge(5))
	var slots: Array[Vector3] = []
	slots.assign(Array(squad.get_slots()))
	expect_shape(slots, Vector3(-10, 0, 0), wedge(5))
	squad.formation = Maniple.SHAPE_COLUMN
	squad.follow(leader)
	step(world, 300)
	expect_near(squad.global_position, leader.global_position, 4, "the squad")


func test_a_group_reserves_the_nearest_and_alone_may_order_them() -> void:
	var world: ManipleWorld = add_world()
	var group: ManipleGroup = put(ManipleGroup.new(), world)
	var far: ManipleUnit = add_unit(world, Vector3(-9, 0, 0))
	var near: ManipleUnit = add_unit(world, Vector3(3, 0, 0))
	expect_equal(group.reserve(1, Vector3.ZERO), [near], "the units taken")
	expect_equal(group.get_reserved(), [near], "the units held")
	var reserved: ManipleEvent = await group.unit_reserved
	expect(reserved.who == near and reserved.owner == group, "an event of the two")
	expect(near.move(Vector3.ZERO) == 0, "no move without the owner")
	expect_error(["move", "reserved"])
	var refused: ManipleEvent = await near.order_refused
	expect_equal(refused.reason, Maniple.REFUSAL_RESERVED, "the reason")
	near.move(Vector3(8, 0, 0), Vector3.ZERO, 0, 0, group)
	await expect_arrival(near)
	expect(near.follow(far, 1.5, group) != 0 and near.stop(group), "the owner's follow and stop to be taken")
	var ended: ManipleEvent = await near.move_ended
	expect(ended.result == Maniple.OUTCOME_CANCELLED and ended.owner == group, "the group's move to be cancelled")


func test_a_reservation_keeps_to_a_zone_and_a_group_and_is_all_or_none() -> void:
	var world: ManipleWorld = add_world()
	var group: ManipleGroup = put(ManipleGroup.new(), world)
	var guards: ManipleGroup = put(ManipleGroup.new(), world)
	var zone: ManipleZone = put(ManipleZone.new(), world, Vector3(10, 0.5, 0))
	zone.size = Vector3(6, 2, 10)
	add_unit(world, Vector3(1, 0, 0)).group = guards
	add_unit(world, Vector3(8, 0, 0))
	var both: ManipleUnit = add_unit(world, Vector3(12, 0, 0))
	both.group = guards
	expect(group.reserve(2, Vector3.ZERO, zone, guards).is_empty(), "none of two")
	expect_error(["reserve", "only 1"])
	var refused: ManipleEvent = await group.order_refused
	expect_equal(refused.reason, Maniple.REFUSAL_TOO_FEW, "the reason")
	expect_equal(group.reserve(1, Vector3.ZERO, zone, guards), [both], "the units taken")


func test_units_are_released_singly_together_and_with_their_group() -> void:
	var world: ManipleWorld = add_world()
	var group: ManipleGroup = put(ManipleGroup.new(), world)
	var one: ManipleUnit = add_unit(world, Vector3.ZERO)
	var other: ManipleUnit = add_unit(world, Vector3(3, 0, 0))
	var released: Array[ManipleEvent] = record(group.unit_released)
	group.reserve(2, Vector3.ZERO)
	expect(one.release() and group.get_reserved() == [other], "one to be left")
	expect(group.release() and group.get_reserved().is_empty(), "none to be left")
	await frames(4)
	expect_equal(released.map(func(event: ManipleEvent) -> Node: return event.who), [one, other], "those released")
	expect_equal(group.reserve(2, Vector3.ZERO).size(), 2, "the units taken again")
	group.free()
	one.move(Vector3(-4, 0, 0))
	await expect_arrival(one)


func test_a_unit_follows_says_why_and_stops() -> void:
	var world: ManipleWorld = add_world()
	var leader: ManipleUnit = add_unit(world, Vector3(15, 0, 0))
	leader.name = "Leader"
	var unit: ManipleUnit = add_unit(world, Vector3(-15, 0, 0))
	var serial: int = unit.follow(leader, 3.0)
	await frames(90)
	expect_near(unit.get_velocity(), Vector3(8, 0, 0), 0.5, "its velocity")
	expect_near(unit.get_facing(), Vector3.RIGHT, 0.05, "its facing")
	expect("Leader" in unit.explain(), "its leader's name in: " + unit.explain())
	await frames(240)
	expect_near(unit.global_position, Vector3(15 - 3.8, 0, 0), 0.6, "the unit")
	expect(unit.stop(), "it to stop")
	var ended: ManipleEvent = await unit.move_ended
	expect(ended.serial == serial and ended.result == Maniple.OUTCOME_CANCELLED, "the follow to be cancelled")
	expect_equal(ended.get_name(), "move_ended", "the event's name")


func test_a_teleport_puts_the_nodes_there_at_once() -> void:
	var world: ManipleWorld = add_world()
	var unit: ManipleUnit = add_unit(world, Vector3(0, 0, 9))
	var squad: ManipleSquad = add_squad(world, 3, Vector3.ZERO, SOLDIER)
	squad.per_row = 3
	expect(unit.teleport(Vector3(-9, 0, 9)) and squad.teleport(Vector3(9, 0, 0)), "both to be taken")
	expect_near(unit.global_position, Vector3(-9, 0, 9), 0.05, "the unit")
	expect_near(unit.get_safe_position(), Vector3(-9, 0, 9), 0.05, "its safe position")
	expect_shape(places_of(squad), Vector3(9, 0, 0), [Vector2(0, -1.5), Vector2.ZERO, Vector2(0, 1.5)])


func test_a_discharged_soldier_takes_orders_of_its_own() -> void:
	var squad: ManipleSquad = add_squad(add_world(), 3, Vector3.ZERO, SOLDIER)
	var soldier: ManipleUnit = squad.get_soldiers()[0]
	expect(soldier.discharge() and soldier.get_squad() == null, "it to leave")
	expect_equal(squad.get_soldiers().size(), 2, "those who stay")
	soldier.move(Vector3(8, 0, -8))
	await expect_arrival(soldier)


func test_a_script_can_drive_a_unit_by_its_velocity() -> void:
	var world: ManipleWorld = add_world()
	world.auto_step = false
	var unit: ManipleUnit = add_unit(world, Vector3.ZERO)
	unit.mover = Maniple.MOVER_HOST_COLLIDES
	expect("auto_drive" in "".join(unit.check()), "a warning that nothing moves it")
	unit.auto_drive = false
	expect_equal(unit.check(), PackedStringArray(), "its problems")
	var ended: Array[ManipleEvent] = record(unit.move_ended)
	unit.move(Vector3(6, 0, 3))
	for tick: int in 120:
		world.step()
		unit.position += unit.get_velocity() / world.tick_rate
	expect(ended.size() == 1 and ended[0].result == Maniple.OUTCOME_ARRIVED, "an arrival")
	expect_near(unit.position, Vector3(6, 0, 3), 0.2, "the unit")


func test_damage_names_its_dealer_and_the_dead_can_be_kept() -> void:
	var world: ManipleWorld = add_world()
	var dealer: ManipleUnit = add_unit(world, Vector3(3, 0, 0))
	var unit: ManipleUnit = add_unit(world, Vector3.ZERO)
	unit.free_on_death = false
	expect(unit.damage(30, dealer), "a hit")
	var hit: ManipleEvent = await unit.hit
	expect(hit.who == dealer and hit.damage == 30, "the dealer and the amount")
	expect_equal(unit.get_health(), 70.0, "its health")
	unit.damage(70)
	await unit.unit_died
	await frames(3)
	expect(is_instance_valid(unit) and not unit.is_in_world(), "its node to be left, outside the world")


func test_a_beaten_squad_retreats_to_its_rally_point() -> void:
	var world: ManipleWorld = add_world(60)
	var squad: ManipleSquad = add_squad(world, 4, Vector3(-10, 0, 0), SOLDIER)
	add_squad(world, 4, Vector3(25, 0, 0)).team = 2
	squad.team = 1
	squad.brain = true
	squad.retreat_below = 0.6
	squad.has_rally = true
	squad.rally = Vector3(-15, 0, 15)
	await squad.squad_state
	expect_equal(squad.get_stance(), Maniple.STANCE_ADVANCE, "its stance")
	for soldier: ManipleUnit in squad.get_soldiers().slice(2):
		soldier.damage(1000)
	await squad.squad_state
	expect_equal(squad.get_stance(), Maniple.STANCE_RETREAT, "its stance")
	await frames(600)
	expect_near(squad.global_position, squad.rally, 1, "the squad")
