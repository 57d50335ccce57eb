extends SceneTree
## The node and the README's script among real bodies and rays, in 3D or in 2D.

const Check := preload("guards/conformance/check.gd")
const SENTRY: String = "guards/guards-sentry.tres"

var is_2d: bool = OS.get_cmdline_user_args()[0] == "2d"
var unit: float = 37.5 if is_2d else 1.0


func _initialize() -> void:
	await process_frame
	_resources_hold_what_the_json_does()
	# The sentry's cone is 90 degrees by 11 m, it sees all round within 1 m, and chases within 7 m.
	_expect("ahead", await _watch(Vector2(5, 0), false), &"chase")
	_expect("inside the edge", await _watch(Vector2(3, -2.9), false), &"chase")
	_expect("outside the edge", await _watch(Vector2(3, 3.1), false), &"calm")
	_expect("too far to chase", await _watch(Vector2(7.2, 0), false), &"suspicious")
	_expect("too far to see", await _watch(Vector2(11.2, 0), false), &"calm")
	_expect("behind", await _watch(Vector2(-1.2, 0), false), &"calm")
	_expect("close behind", await _watch(Vector2(-0.9, 0), false), &"chase")
	_expect("in reach", await _watch(Vector2(0.7, 0), false), &"attack")
	_expect("behind a wall", await _watch(Vector2(5, 0), true), &"calm")
	_a_noise_gives_a_place()
	_a_turned_cone_looks_to_the_right()
	print("Godot %s: the scene passed" % ("2d" if is_2d else "3d"))
	quit()


func _expect(what: String, got: Variant, wanted: Variant) -> void:
	if got != wanted:
		push_error("%s: %s, not %s" % [what, got, wanted])


func _resources_hold_what_the_json_does() -> void:
	var document: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("json/guard.json"))
	var kinds: Array[String] = []
	for guard: Dictionary in document.guards:
		var stored: GuardtuneProfile = load("guards/%s.tres" % guard.name)
		var made := GuardtuneProfile.from_dictionary(guard, unit)
		kinds.append(stored.kind)
		for section: String in guard:
			var keys: Dictionary = guard[section] if guard[section] is Dictionary else {}
			for key: String in keys:
				var property := "%s_%s" % [section, key]
				_expect(property, typeof(stored.get(property)), typeof(keys[key]))
				if keys[key] is float:
					var gap: float = stored.get(property) - made.get(property)
					_expect(property, absf(gap) < 1e-9, true)
		var trace := FileAccess.get_file_as_string("guards/conformance/%s.trace.txt" % guard.name)
		_expect("made from JSON", Check.replay(made, trace), true)
	_expect("kinds", kinds.slice(1, 5), ["경비병", 'Bob "the, \\ dog" | <b>', "=1+1", "two\nlines"])


func _a_noise_gives_a_place() -> void:
	var guard := _node()
	var place: Variant = _point(Vector2(1, 2))
	_expect("a walk at 2 m", guard.call("listen", place, 2.0 * unit, 0.3), false)
	_expect("a run at 5.9 m", guard.call("listen", place, 5.9 * unit, 1.0), true)
	_expect("it turns wary", guard.call("think", 1.0), true)
	_expect("the place", guard.get("last_known_position"), place)
	guard.free()


func _a_turned_cone_looks_to_the_right() -> void:
	var guard := _node()
	guard.set("profile", load("guards/guard_owl.tres"))
	root.add_child(guard)
	var is_clear := func(_from: Variant, _to: Variant) -> bool: return true
	_expect("far to the right", guard.call("look", _point(Vector2(0, 15)), is_clear), true)
	_expect("far to the left", guard.call("look", _point(Vector2(0, -15)), is_clear), false)
	guard.free()


## The state that a sentry reaches in 3 s, with a player that far ahead and aside, in metres.
func _watch(player_at: Vector2, has_wall: bool) -> StringName:
	var stage: Node = _make("Node")
	stage.set("position", _point(Vector2(20, -7)))
	stage.set("rotation", _either(1.0, Vector3(0, 1, 0)))
	root.add_child(stage)
	var player := _body("CharacterBody", player_at, stage)
	if has_wall:
		_body("StaticBody", player_at / 2.0, stage)
	elif not is_2d and player_at.length() > 2.0:
		# A kerb, which must hide nobody.
		_body("StaticBody", player_at / 2.0, stage, 0.04)
	await physics_frame
	await physics_frame

	var sentry := _make("CharacterBody")
	sentry.set_script(load("sentry.gd"))
	sentry.set("player", player)
	var guard := _node()
	var entered: Array[StringName] = [&"calm"]
	guard.connect("state_entered", _note.bind(entered))
	sentry.add_child(guard)
	sentry.add_child(_make("NavigationAgent"))
	stage.add_child(sentry)
	for tick: int in 180:
		await physics_frame
	var reach: float = sentry.get("agent").target_desired_distance
	_expect("it stops within reach", reach < guard.get("profile").attack_range, true)
	stage.free()
	return entered[-1]


func _note(state: StringName, _action: StringName, entered: Array[StringName]) -> void:
	entered.append(&"calm" if state in [&"patrol", &"idle"] else state)


func _node() -> Node:
	var script: GDScript = _either(GuardtuneGuard2D, GuardtuneGuard3D)
	var file := "guardtune_guard_2d.gd" if is_2d else "guardtune_guard_3d.gd"
	_expect("its file", script.resource_path.get_file(), file)
	var guard: Node = script.new()
	guard.name = "GuardtuneGuard" + ("2D" if is_2d else "3D")
	guard.set("profile", load(SENTRY))
	return guard


func _body(type: String, at: Vector2, parent: Node, height: float = 4.0) -> Node:
	var body := _make(type)
	var collider := _make("CollisionShape")
	var shape: Resource = ClassDB.instantiate("CircleShape2D" if is_2d else "CylinderShape3D")
	if not is_2d:
		shape.set("height", height)
	shape.set("radius", 0.3 * unit)
	collider.set("shape", shape)
	body.add_child(collider)
	body.set("position", _point(at))
	parent.add_child(body)
	return body


func _make(type: String) -> Node:
	var node: Node = ClassDB.instantiate(type + ("2D" if is_2d else "3D"))
	node.name = node.get_class()
	return node


func _point(at: Vector2) -> Variant:
	return _either(at * unit, Vector3(at.y, 0, -at.x))


func _either(flat: Variant, solid: Variant) -> Variant:
	return flat if is_2d else solid
