extends "level.gd"
## A level in 3D, built from its grid. Columns run along X and rows along Z.

const Guard := preload("guardtune/guardtune_guard_body_3d.gd")
const Player := preload("player_3d.gd")
const Route := preload("guardtune/guardtune_route.gd")
const Stop := preload("guardtune/guardtune_stop.gd")

## Physics layers. Both stop a body, and only walls stop a line of sight.
const WALLS: int = 1
const BARRIERS: int = 2
const BODY_RADIUS: float = 0.3
const WALL_HEIGHT: float = 3.0
const LIGHT_IN_SHADOW: float = 0.2

var _region := NavigationRegion3D.new()
var _rows: PackedStringArray
var _cell: float


func build() -> void:
	_rows = str(plan.grid).split("\n", false)
	_cell = plan.cell_size
	add_child(_region)
	var ground := Vector3(_rows[0].length() * _cell, 1.0, _rows.size() * _cell)
	_add_box(AABB(Vector3.DOWN, ground), WALLS)
	for row: int in _rows.size():
		for run: RegExMatch in RegEx.create_from_string("#+|=+").search_all(_rows[row]):
			var corner := Vector3(run.get_start() * _cell, 0.0, row * _cell)
			var size := Vector3(run.get_string().length() * _cell, WALL_HEIGHT, _cell)
			_add_box(AABB(corner, size), WALLS if "#" in run.get_string() else BARRIERS)

	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.cell_size = ProjectSettings.get_setting("navigation/3d/default_cell_size")
	mesh.agent_radius = BODY_RADIUS
	# Cut off below the tops of the walls, which would otherwise count as floor.
	mesh.filter_baking_aabb = AABB(Vector3.DOWN, ground + Vector3.UP * (WALL_HEIGHT - 1.0))
	_region.navigation_mesh = mesh
	_region.bake_navigation_mesh(false)


func make_actors(random: RandomNumberGenerator) -> Node:
	var actors := Node.new()
	var starts: Array = plan.starts
	var player := Player.new()
	player.add_to_group(&"player")
	_add_body(player, starts[random.randi_range(0, starts.size() - 1)], actors)
	for point: Array in plan.goals:
		var goal := Marker3D.new()
		goal.position = _to_world(point)
		goal.add_to_group(&"goal")
		actors.add_child(goal)
	for placement: Dictionary in guards:
		_add_guard(placement, actors)
	return actors


func light_at(place: Vector3) -> float:
	return LIGHT_IN_SHADOW if _rows[int(place.z / _cell)][int(place.x / _cell)] == "," else 1.0


func to_cells(place: Vector3) -> Array[float]:
	return [place.x / _cell - 0.5, place.z / _cell - 0.5]


func _to_world(point: Array) -> Vector3:
	return Vector3(point[0] + 0.5, 0.0, point[1] + 0.5) * _cell


## Sets up an exported guard, as a designer would in the editor.
func _add_guard(placement: Dictionary, actors: Node) -> void:
	var guard := Guard.new()
	guard.path = Path3D.new()
	guard.path.curve = Curve3D.new()
	var route: Array = placement.route
	for point: int in route.size():
		guard.path.curve.add_point(_to_world(route[point]))
		var stop := Stop.new()
		stop.point = point
		if placement.has("waits") and placement.waits[point] != null:
			stop.wait = placement.waits[point]
		var facing: Variant = placement.get("facing")
		facing = facing[point] if facing is Array else facing
		stop.has_facing = facing != null
		stop.facing = facing if stop.has_facing else 0.0
		guard.stops.append(stop)
	guard.patrol = Route.Patrol[str(placement.patrol).to_upper()]
	# A post with no facing looks along +X.
	guard.basis = Basis.looking_at(Vector3.RIGHT)
	guard.set_meta(&"kind", placement.get("kind", ""))
	actors.add_child(guard.path)
	_add_body(guard, route[0], actors)


func _add_body(body: CharacterBody3D, point: Array, actors: Node) -> void:
	body.position = _to_world(point)
	body.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	body.collision_mask = WALLS | BARRIERS
	var ball := SphereShape3D.new()
	# A little slimmer than the mesh allows for, since baking cuts its corners.
	ball.radius = BODY_RADIUS - 0.05
	var collider := CollisionShape3D.new()
	collider.shape = ball
	collider.position = Vector3.UP
	body.add_child(collider)
	actors.add_child(body)


func _add_box(box: AABB, layer: int) -> void:
	var shape := BoxShape3D.new()
	shape.size = box.size
	var collider := CollisionShape3D.new()
	collider.shape = shape
	var body := StaticBody3D.new()
	body.position = box.get_center()
	body.collision_layer = layer
	body.add_child(collider)
	_region.add_child(body)
