@tool
extends SceneTree
## Run with --editor: a scene that is open there stands still, and the Scene dock shows its nodes' warnings.


func _initialize() -> void:
	await _frames()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	EditorInterface.open_scene_from_path("res://tutorial/tutorial.tscn")
	await _frames()
	var world: ManipleWorld = EditorInterface.get_edited_scene_root().get_node("World")
	var spears: ManipleSquad = world.get_node("Spears")
	var is_still: bool = not world.is_running() and spears.get_child_count() == 0
	var was_clean: bool = not _is_warned_of("spacing")
	spears.spacing = 0.1
	await _frames()
	var has_passed: bool = is_still and was_clean and _is_warned_of("spacing")
	print("godot: the editor test ", "passed" if has_passed else "failed")
	quit(0 if has_passed else 1)


## The dock waits half a second before it shows a change.
func _frames() -> void:
	for frame: int in 90:
		await physics_frame


func _is_warned_of(word: String) -> bool:
	for tree: Tree in root.find_children("*", "Tree", true, false):
		var item: TreeItem = tree.get_root()
		while item != null:
			for button: int in item.get_button_count(0):
				if word in item.get_button_tooltip_text(0, button):
					return true
			item = item.get_next_in_tree()
	return false
