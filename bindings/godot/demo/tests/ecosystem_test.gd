extends Case


func test_a_unit_made_by_a_script_stands_and_one_with_the_editors_profile_roams() -> void:
	var world: ManipleWorld = add_world()
	var plain: ManipleUnit = add_unit(world, Vector3(-15, 0, -15))
	var roamer: ManipleUnit = _add_roamer(world, Vector3(5, 0, 5))
	var started: ManipleEvent = await roamer.move_started
	expect_equal(started.purpose, Maniple.PURPOSE_ROAM, "the move's purpose")
	expect_equal(roamer.get_pastime(), Maniple.PASTIME_ROAMING, "its pastime")
	await expect_arrival(roamer)
	expect(plain.profile == null and plain.get_pastime() == Maniple.PASTIME_NONE, "the other to have no pastime")
	expect_near(plain.global_position, Vector3(-15, 0, -15), 0.01, "the other")


func test_the_seed_decides_where_a_unit_roams() -> void:
	var goals: Array[Vector3] = []
	for chosen: int in [1, 1, 2]:
		var world: ManipleWorld = add_world()
		world.seed = chosen
		var started: ManipleEvent = await _add_roamer(world, Vector3.ZERO).move_started
		goals.append(started.destination)
	expect(goals[0] == goals[1] and goals[1] != goals[2], "one goal for each seed, not %s" % [goals])


func test_nothing_roams_until_a_grace_has_run_out() -> void:
	var world: ManipleWorld = add_world()
	world.auto_step = false
	var started: Array[ManipleEvent] = record(_add_roamer(world, Vector3.ZERO).move_started)
	expect(world.set_grace(30), "a grace")
	step(world, 870)
	expect(is_equal_approx(world.get_grace(), 1) and started.is_empty(), "a second to be left, and no roam")
	step(world, 900)
	expect(world.get_grace() == 0 and not started.is_empty(), "a roam after it")


func test_a_unit_docks_at_a_charger() -> void:
	var world: ManipleWorld = add_world()
	var charger: ManipleCharger = put(ManipleCharger.new(), world, Vector3(4, 0, 2))
	var unit: ManipleUnit = add_unit(world, Vector3.ZERO)
	unit.profile = ManipleProfile.new()
	unit.profile.dock_weight = 100
	var docked: ManipleEvent = await charger.docked
	expect(docked.who == unit and unit.get_pastime() == Maniple.PASTIME_DOCKED, "the unit to be docked")
	expect_near(unit.global_position, charger.position, 0.2, "the unit")


func test_a_pacifier_stuns_a_player() -> void:
	var world: ManipleWorld = add_world()
	var player: ManiplePlayer = put(ManiplePlayer.new(), world, Vector3(0, 0, -6))
	var pacifier: ManipleUnit = add_unit(world, Vector3.ZERO)
	pacifier.profile = ManipleProfile.new()
	pacifier.profile.role = Maniple.ROLE_PACIFIER
	pacifier.profile.disposition = Maniple.DISPOSITION_HOSTILE
	expect(not player.is_stunned(), "no stun at first")
	await player.stunned
	expect(player.is_stunned() and not player.can_move(), "a stun")
	await player.stun_ended
	expect(not player.is_stunned(), "its end")


func test_the_game_and_a_lock_each_take_an_axis() -> void:
	var player: ManiplePlayer = put(ManiplePlayer.new(), add_world())
	expect(player.can_move() and player.can_look(), "both axes at first")
	expect(player.set_controls(false, true) and not player.can_move() and player.can_look(), "just the look")
	player.lock(false, true, 0.5)
	expect(not player.can_look(), "no look")
	var restored: ManipleEvent = await player.control_restored
	expect(restored.axis == Maniple.AXIS_LOOK and player.can_look() and not player.can_move(), "just the look")


func test_a_capture_is_presented_and_the_player_wakes_at_a_marker_with_its_tags() -> void:
	var world: ManipleWorld = add_world()
	var player: ManiplePlayer = put(ManiplePlayer.new(), world, Vector3(0, 0, -5))
	var warden: ManipleCustodian = put(ManipleCustodian.new(), world)
	var markers: Array[ManipleMarker] = []
	for tags: int in [1, 2]:
		markers.append(put(ManipleMarker.new(), world, Vector3(tags * 8, 0, 12)))
		markers[-1].wake = true
		markers[-1].tags = tags
	expect(world.set_cue(Maniple.EVENT_CAPTURED, 4.0, false, false, true), "a cue")
	var action: ManipleEvent = await warden.action_requested
	expect(action.cue == Maniple.EVENT_CAPTURED and action.timeout == 4 and not player.can_look(), "the cue's terms")
	expect_equal(warden.get_hunt(), Maniple.HUNT_HOLDING, "her hunt")
	expect(world.acknowledge(action, false) and not world.acknowledge(action), "it to be acknowledged once")
	var ended: ManipleEvent = await warden.action_ended
	expect_equal(ended.conclusion, Maniple.CONCLUSION_FAILED, "the conclusion")
	expect_equal(player.wake(2, 7.0), markers[1], "the marker")
	expect_near(player.global_position, markers[1].position, 0.1, "the player")
	expect(is_equal_approx(world.get_grace(), 7), "a grace of 7 s")


func test_a_unit_converses_with_a_custodian_who_is_near() -> void:
	var world: ManipleWorld = add_world()
	var unit: ManipleUnit = add_unit(world, Vector3(12, 0, 0))
	var warden: ManipleCustodian = put(ManipleCustodian.new(), world)
	await frames(4)
	expect(not unit.converse(warden), "no conversation from afar")
	expect_error(["converse"])
	unit.teleport(Vector3(2, 0, 0))
	var beats: Array[ManipleEvent] = record(world.conversation_beat)
	expect(unit.converse(warden), "a conversation")
	var ended: ManipleEvent = await warden.conversation_ended
	expect(ended.conclusion == Maniple.CONCLUSION_COMPLETED and beats.size() == 4, "all four beats")


func test_the_presets_are_those_of_the_library() -> void:
	expect_equal([ManipleProfile.soldier().speed, ManipleProfile.soldier().tolerance], [3.5, 0.5], "a soldier's")
	expect(is_equal_approx(ManipleProfile.player().radius, 0.35), "a player's radius")
	expect_equal(ManipleProfile.custodian().role, Maniple.ROLE_CUSTODIAN, "a Custodian's role")


func _add_roamer(world: ManipleWorld, at: Vector3) -> ManipleUnit:
	var unit: ManipleUnit = add_unit(world, at)
	unit.profile = ManipleProfile.new()
	unit.profile.operation = Maniple.OPERATION_FRIENDLY_ROAMING
	return unit


func test_a_unit_joins_a_zone_that_comes_later_and_stays_in_it_when_that_is_moved() -> void:
	var world: ManipleWorld = add_world()
	var unit: ManipleUnit = add_unit(world, Vector3(10, 0, 0))
	unit.profile = ManipleProfile.new()
	unit.profile.operation = Maniple.OPERATION_ROAMING
	unit.profile.pause = 0.1
	var zone: ManipleZone = ManipleZone.new()
	zone.size = Vector3(6, 4, 6)
	unit.zone = zone
	expect(unit.is_in_world(), "a unit whose zone is not in the tree yet")
	put(zone, world, Vector3(10, 0, 0))
	for shift: float in [0.0, 2.0]:
		zone.position.x = 10 + shift
		await frames(2)
		var roams: Array[ManipleEvent] = record(unit.move_started)
		step(world, 900)
		expect(roams.size() > 3, "several roams")
		for roam: ManipleEvent in roams:
			var off: Vector3 = (roam.destination - zone.position).abs()
			expect(maxf(off.x, off.z) <= 3.01, "a roam within the zone, not to %s" % roam.destination)


func test_a_guard_walks_its_patrol_and_leaves_it_for_a_noise() -> void:
	var world: ManipleWorld = add_world()
	var guard: ManipleUnit = _add_guard(world)
	var corner: Node3D = put(Marker3D.new(), world, Vector3(3, 0, 3))
	expect(guard.set_patrol([Vector3(3, 0, 0), corner, {at = Vector3(0, 0, 3), pause = 0.5}]), "a patrol")
	for point: Vector3 in [Vector3(3, 0, 0), Vector3(3, 0, 3), Vector3(0, 0, 3)]:
		var reached: ManipleEvent = await guard.patrol_point_reached
		expect_near(reached.destination, point, 0.01, "the point")
	expect_equal(guard.get_patrol_point(), 0, "the next point")
	expect(world.noise(Vector3(-4, 0, 3), 8), "a noise")
	await guard.noise_heard
	expect_equal(guard.get_pastime(), Maniple.PASTIME_INVESTIGATING, "its pastime")


func test_a_guard_takes_time_to_notice_a_player_who_shows() -> void:
	var world: ManipleWorld = add_world()
	world.auto_step = false
	var guard: ManipleUnit = _add_guard(world)
	var player: ManiplePlayer = put(ManiplePlayer.new(), world, Vector3(0, 0, -10))
	expect(player.set_visibility(0) and player.set_height(1), "a hidden player")
	step(world, 30)
	expect(guard.suspicion(player) == 0 and player.get_height() == 1, "no suspicion")
	player.set_visibility(1)
	step(world, 30)
	expect(guard.get_suspicion() > 0.2 and guard.get_suspicion() < 0.6, "some suspicion")


func _add_guard(world: ManipleWorld) -> ManipleUnit:
	var guard: ManipleUnit = add_unit(world, Vector3.ZERO)
	guard.profile = ManipleProfile.new()
	guard.profile.disposition = Maniple.DISPOSITION_HOSTILE
	guard.profile.hearing = 1
	guard.profile.notice_time = 4
	return guard
