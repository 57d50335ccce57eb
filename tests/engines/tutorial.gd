extends SceneTree
## Plays examples/courtyard with the keyboard, once the tutorial has exported its guards.

const GUARDS: Array[String] = ["ShedGuard", "PondGuard", "HallGuard"]
const METRE: float = 32.0
## Time enough for the slowest lap that the genes allow.
const MOST_TICKS: int = 90 * 60

var _has_failed := false


func _initialize() -> void:
	seed(1)
	await _each_guard_walks_its_whole_path()
	for guard in GUARDS:
		await _chases_and_catches_a_player_on_its_path(guard)
	await _the_player_can_get_out()
	if not _has_failed:
		print("the courtyard passed")
	quit(1 if _has_failed else 0)


func _each_guard_walks_its_whole_path() -> void:
	await _open(GUARDS)
	var unvisited: Array[Vector2] = []
	for guard_name in GUARDS:
		var guard := current_scene.get_node(guard_name)
		# Their rays would take most of the time.
		guard.draws_cones = false
		var curve: Curve2D = guard.path.curve
		for point in curve.point_count:
			unvisited.append(curve.get_point_position(point))
		guard.stop_reached.connect(func(_point: int) -> void: _visit(unvisited, guard.position))
		guard.spotted.connect(_expect.bind(false, "the start is out of sight"))
	for _tick in MOST_TICKS:
		await physics_frame
		if unvisited.is_empty():
			break
	_expect(unvisited.is_empty(), "a guard comes to each of %s" % [unvisited])


func _chases_and_catches_a_player_on_its_path(guard_name: String) -> void:
	await _open([guard_name])
	var guard := current_scene.get_node(guard_name)
	var player: Node2D = current_scene.get_node("Player")
	var gaps: Array[float] = []
	guard.spotted.connect(func() -> void: gaps.append(guard.position.distance_to(player.position)))
	var ending := await _walk_to(guard.path.curve.samplef(1.5))
	_expect(ending == "Caught!", "%s catches the player" % guard_name)
	# Touch alone would start a chase within 0.6 m.
	_expect(not gaps.is_empty() and gaps[0] > METRE, "%s chases on sight: %s" % [guard_name, gaps])


func _the_player_can_get_out() -> void:
	await _open([])
	var ending := await _walk_to(current_scene.get_node("Exit").position)
	_expect(ending == "You got out!", "the player gets out")


## Opens the scene with only these guards.
func _open(guards: Array[String]) -> void:
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await _wait(0.1)
	for guard in GUARDS:
		if guard not in guards:
			current_scene.get_node(guard).free()


## Walks to a place and stays there. Returns the ending's message, once the game has started again.
func _walk_to(place: Vector2) -> String:
	var player: Node2D = current_scene.get_node("Player")
	var map := player.get_world_2d().navigation_map
	var bends := PackedVector2Array()
	for _tick in MOST_TICKS:
		if bends.is_empty():
			bends = NavigationServer2D.map_get_path(map, player.position, place, true)
		elif bends.size() > 1 and player.position.distance_to(bends[0]) < 4.0:
			bends.remove_at(0)
		else:
			_steer(bends[0] - player.position)
		await physics_frame
		if paused:
			break
	_steer(Vector2.ZERO)
	var ending: String = current_scene.get_node("Message").text
	await _wait(2.0)
	_expect(not paused and not is_instance_valid(player), "the game starts again")
	return ending


func _steer(way: Vector2) -> void:
	var keys := {KEY_LEFT: -way.x, KEY_RIGHT: way.x, KEY_UP: -way.y, KEY_DOWN: way.y}
	for key in keys:
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.pressed = keys[key] > 2.0
		Input.parse_input_event(event)


func _visit(unvisited: Array[Vector2], place: Vector2) -> void:
	unvisited.assign(unvisited.filter(func(at: Vector2) -> bool: return at.distance_to(place) > METRE))


func _wait(seconds: float) -> void:
	await create_timer(seconds).timeout


func _expect(holds: bool, what: String) -> void:
	if not holds:
		_has_failed = true
		push_error("expected that " + what)
