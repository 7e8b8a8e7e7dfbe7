extends SceneTree
## Plays both demos in a window, and saves a picture of each in the folder that is named after "--".


func _initialize() -> void:
	# Drawing every frame in software would take minutes.
	RenderingServer.render_loop_enabled = false
	await _open("res://tutorial/tutorial.tscn")
	var spears: ManipleSquad = current_scene.get_node("World/Spears")
	spears.formation = Maniple.SHAPE_WEDGE
	spears.move(Vector3(20, 0, 2), Vector3.RIGHT)
	await spears.move_ended
	var has_saved: bool = await _save("godot-tutorial.png")

	await _open("res://cage/cage.tscn")
	var world: ManipleWorld = current_scene.get_node("World")
	await world.gate_opened
	await create_timer(0.7).timeout
	has_saved = await _save("godot-cage.png") and has_saved
	print("godot: the screenshots are in ", OS.get_cmdline_user_args()[0])
	quit(0 if has_saved else 1)


func _open(path: String) -> void:
	change_scene_to_file(path)
	await scene_changed


func _save(file: String) -> bool:
	RenderingServer.render_loop_enabled = true
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	return root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0].path_join(file)) == OK
