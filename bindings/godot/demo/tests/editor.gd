@tool
extends SceneTree
## Run with --editor: a scene that is open there stands still, the Scene dock shows its nodes' warnings, and a unit
## that is newly placed roams.

var _failures: PackedStringArray


func _initialize() -> void:
	await _frames()
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	EditorInterface.open_scene_from_path("res://tutorial/tutorial.tscn")
	await _frames()
	var world: ManipleWorld = EditorInterface.get_edited_scene_root().get_node("World")
	var spears: ManipleSquad = world.get_node("Spears")
	_expect(not world.is_running() and spears.get_child_count() == 0, "the scene to stand still")
	_expect(not _is_warned_of("spacing"), "no warning at first")
	spears.spacing = 0.1
	await _frames()
	_expect(_is_warned_of("spacing"), "a warning of the spacing")
	await _test_placing(world)
	print("godot: the editor test ", "passed" if _failures.is_empty() else "failed; expected %s" % _failures)
	quit(0 if _failures.is_empty() else 1)


func _test_placing(world: ManipleWorld) -> void:
	var scene: Node = EditorInterface.get_edited_scene_root()
	var scripted: ManipleUnit = ManipleUnit.new()
	scripted.name = "Scripted"
	world.add_child(scripted)
	scripted.owner = scene
	await _place("ManipleUnit", world)
	await _place("ManipleCustodian", world)

	var saved: PackedScene = PackedScene.new()
	saved.pack(scene)
	var opened: Node = saved.instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	var profile_of: Callable = func(unit: String) -> Variant: return opened.get_node("World/" + unit).get("profile")
	var placed: ManipleProfile = profile_of.call("ManipleUnit")
	_expect(placed != null and placed.operation == Maniple.OPERATION_FRIENDLY_ROAMING, "a placed unit to roam")
	_expect(profile_of.call("ManipleCustodian") == null, "a placed Custodian to keep her own defaults")
	_expect(profile_of.call("Scripted") == null, "a script's unit to stay plain when its scene is opened again")
	opened.free()


## As a designer does, with the Scene dock's button and the Create dialog.
func _place(type: String, parent: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(parent)
	await _frames()
	var dock: Node = root.find_children("*", "SceneTreeDock", true, false)[0]
	for button: Button in dock.find_children("*", "Button", true, false):
		if button.shortcut != null and button.shortcut.resource_name.begins_with("Add Child Node"):
			button.pressed.emit()
	var dialog: ConfirmationDialog = dock.find_children("*", "CreateDialog", true, false)[0]
	var search: LineEdit = dialog.find_children("*", "LineEdit", true, false).filter(_is_search)[0]
	search.text = type
	search.text_changed.emit(type)
	await _frames()
	dialog.get_ok_button().pressed.emit()
	await _frames()
	_expect(parent.has_node(type), "the dialog to add a " + type)


func _is_search(field: LineEdit) -> bool:
	return field.clear_button_enabled and field.is_visible_in_tree()


func _expect(is_true: bool, what: String) -> void:
	if not is_true:
		_failures.append(what)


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
