extends Node
## A room for walking guards, in 3D or in 2D. Every place is given in metres on the floor.

const SENTRY: String = "guards/guards-sentry.tres"
const SIGNALS: Array[StringName] = [&"spotted", &"lost", &"called_out", &"caught"]
const ROOM := Rect2(-20, -20, 40, 40)

var is_2d: bool = OS.get_cmdline_user_args()[0] == "2d"
var unit: float = 37.5 if is_2d else 1.0

var _ticks: int = 0
var _walls: Array[Rect2] = []
## For each guard, its events and their times.
var _events: Dictionary = {}


func _init() -> void:
	if not is_2d:
		_add_box(AABB(Vector3(-20, -1, -20), Vector3(40, 1, 40)))


func _physics_process(_delta: float) -> void:
	_ticks += 1


## A sentry that looks along +X, with some of its profile's properties changed.
func add_guard(at: Vector2, route: Array[Vector2] = [], changes: Dictionary = {}) -> Node:
	var script: GDScript = _either(GuardtuneGuardBody2D, GuardtuneGuardBody3D)
	var guard: Node = script.new()
	var profile := load(SENTRY).duplicate()
	for property: String in changes:
		profile.set(property, changes[property])
	guard.set("profile", profile)
	guard.set("random_seed", 7)
	guard.set("rotation", _either(0.0, Vector3(0, -PI / 2.0, 0)))
	put(guard, at)
	if not route.is_empty():
		guard.set("path", _add_path(route))
	_events[guard] = []
	for event in SIGNALS:
		guard.connect(event, _note.bind(guard, event))
	guard.connect("state_entered", func(state: String, _action: String) -> void: _note(guard, state))
	guard.connect("stop_reached", func(stop: int) -> void: _note(guard, "stop %d" % stop))
	guard.connect("attacked", func(damage: float) -> void: _note(guard, "blow %d" % damage))
	add_child(guard)
	return guard


## A solid body in the group "player".
func add_player(at: Vector2) -> Node:
	var player := _make("CharacterBody")
	var shape: Resource = ClassDB.instantiate("CircleShape2D" if is_2d else "CapsuleShape3D")
	shape.set("radius", 0.6 * unit)
	var collider := _make("CollisionShape")
	collider.set("shape", shape)
	collider.set("position", _either(Vector2.ZERO, Vector3.UP))
	player.add_child(collider)
	player.add_to_group("player")
	put(player, at)
	add_child(player)
	return player


func add_wall(area: Rect2, layer: int = 1) -> void:
	_walls.append(area)
	if not is_2d:
		_add_box(AABB(point(area.position), Vector3(area.size.x, 3, area.size.y)), layer)
		return
	var shape := RectangleShape2D.new()
	shape.size = area.size * unit
	_add_solid(shape, point(area.get_center()), layer)


## In 3D, a ramp from x = 2 up to a platform 3 m high, which runs from x = 8 to 14.
func add_platform() -> void:
	var shape := ConvexPolygonShape3D.new()
	var corners := PackedVector3Array()
	for corner: Vector2 in [Vector2(2, 0), Vector2(8, 3), Vector2(14, 3), Vector2(14, 0)]:
		corners.append_array([Vector3(corner.x, corner.y, -2), Vector3(corner.x, corner.y, 2)])
	shape.points = corners
	_add_solid(shape, Vector3.ZERO, 1)


## In 3D, six steps from x = 2, each 0.2 m high and 0.3 m deep, up to a landing that ends at x = 8.
func add_stairs() -> void:
	for step in 6:
		_add_box(AABB(Vector3(2 + 0.3 * step, 0.2 * step, -2), Vector3(6 - 0.3 * step, 0.2, 4)))


## A region that keeps 0.5 m from the walls, which must be clear of each other and the room's sides.
func add_navigation(ceiling: float = 2.0) -> void:
	var region := _make("NavigationRegion")
	if is_2d:
		var polygon := NavigationPolygon.new()
		polygon.agent_radius = 0.0
		var source := NavigationMeshSourceGeometryData2D.new()
		source.add_traversable_outline(_corners(ROOM))
		for wall in _walls:
			source.add_obstruction_outline(_corners(wall.grow(0.5)))
		NavigationServer2D.bake_from_source_geometry_data(polygon, source)
		region.set("navigation_polygon", polygon)
	else:
		var mesh := NavigationMesh.new()
		mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
		mesh.filter_baking_aabb = AABB(Vector3(-20, -1, -20), Vector3(40, ceiling + 1.0, 40))
		var source := NavigationMeshSourceGeometryData3D.new()
		NavigationServer3D.parse_source_geometry_data(mesh, source, self)
		NavigationServer3D.bake_from_source_geometry_data(mesh, source)
		region.set("navigation_mesh", mesh)
	add_child(region)


## Plays until so many seconds after the start.
func play_to(seconds: float) -> void:
	while _ticks < roundi(seconds * 60.0):
		await get_tree().physics_frame


func events(guard: Node) -> Array:
	var noted: Array = _events[guard]
	return noted.map(func(event: Array) -> String: return event[0])


func times(guard: Node, wanted: String) -> Array:
	var noted: Array = _events[guard]
	var found := noted.filter(func(event: Array) -> bool: return event[0] == wanted)
	return found.map(func(event: Array) -> float: return event[1])


func put(node: Node, at: Vector2) -> void:
	node.set("position", point(at))


func place(node: Node) -> Vector2:
	return on_floor(node.get("position")) / unit


func point(at: Vector2) -> Variant:
	return _either(at * unit, Vector3(at.x, 0, at.y))


func on_floor(vector: Variant) -> Vector2:
	return vector if is_2d else Vector2(vector.x, vector.z)


func _note(guard: Node, event: String) -> void:
	var noted: Array = _events[guard]
	noted.append([event, _ticks / 60.0])


## The node is set off from the origin, so that its points are not the same as places.
func _add_path(route: Array[Vector2]) -> Node:
	var path := _make("Path")
	var curve: Resource = ClassDB.instantiate("Curve2D" if is_2d else "Curve3D")
	for stop in route:
		curve.call("add_point", point(stop - Vector2(3, 1)))
	path.set("curve", curve)
	put(path, Vector2(3, 1))
	add_child(path)
	return path


func _add_box(box: AABB, layer: int = 1) -> void:
	var shape := BoxShape3D.new()
	shape.size = box.size
	_add_solid(shape, box.get_center(), layer)


func _add_solid(shape: Resource, centre: Variant, layer: int) -> void:
	var collider := _make("CollisionShape")
	collider.set("shape", shape)
	var body := _make("StaticBody")
	body.set("position", centre)
	body.set("collision_layer", layer)
	body.add_child(collider)
	add_child(body)


func _corners(area: Rect2) -> PackedVector2Array:
	var low := area.position * unit
	var high := area.end * unit
	return PackedVector2Array([low, Vector2(high.x, low.y), high, Vector2(low.x, high.y)])


func _make(type: String) -> Node:
	return ClassDB.instantiate(type + ("2D" if is_2d else "3D"))


func _either(flat: Variant, solid: Variant) -> Variant:
	return flat if is_2d else solid
