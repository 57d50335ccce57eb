extends NavigationRegion3D
## A guardtune level as boxes, with a baked navigation mesh. Columns run along X and rows along Z.

## Physics layers. Both stop a body, and only walls stop a line of sight.
const WALLS: int = 1
const BARRIERS: int = 2
const BODY_RADIUS: float = 0.3
const WALL_HEIGHT: float = 3.0
const EYES := Vector3(0.0, 1.6, 0.0)
const LIGHT_IN_SHADOW: float = 0.2

## The level as the protocol gives it.
var plan: Dictionary
## The parent of the episodes that are under way.
var episodes := Node3D.new()

var _rows: PackedStringArray
var _cell: float
var _ray := PhysicsRayQueryParameters3D.create(Vector3.ZERO, Vector3.ZERO, WALLS)


func _init(level_plan: Dictionary) -> void:
	plan = level_plan
	_rows = str(plan.grid).split("\n", false)
	_cell = plan.cell_size
	add_child(episodes)


## Raises the walls, bakes the mesh, and waits until the engine can find paths on it.
func build() -> void:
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
	navigation_mesh = mesh
	bake_navigation_mesh(false)
	while not _is_on_the_map():
		await get_tree().physics_frame


## Where a level's [column, row] is.
func to_world(point: Array) -> Vector3:
	return Vector3(point[0] + 0.5, 0.0, point[1] + 0.5) * _cell


## The [column, row] of a place.
func to_cells(place: Vector3) -> Array[float]:
	return [place.x / _cell - 0.5, place.z / _cell - 0.5]


func light_at(place: Vector3) -> float:
	return LIGHT_IN_SHADOW if _rows[int(place.z / _cell)][int(place.x / _cell)] == "," else 1.0


func has_clear_line(from: Vector3, to: Vector3) -> bool:
	_ray.from = from + EYES
	_ray.to = to + EYES
	return get_world_3d().direct_space_state.intersect_ray(_ray).is_empty()


## Makes a body collide with the level and with nothing else.
static func admit(body: CharacterBody3D) -> void:
	body.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	body.collision_layer = 0
	body.collision_mask = WALLS | BARRIERS
	var ball := SphereShape3D.new()
	# A little slimmer than the mesh allows for, since baking cuts its corners.
	ball.radius = BODY_RADIUS - 0.05
	var collider := CollisionShape3D.new()
	collider.shape = ball
	collider.position = Vector3.UP
	body.add_child(collider)


func _is_on_the_map() -> bool:
	var map := get_navigation_map()
	return (
		NavigationServer3D.map_get_iteration_id(map) > 0
		and NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO) == get_rid()
	)


func _add_box(box: AABB, layer: int) -> void:
	var shape := BoxShape3D.new()
	shape.size = box.size
	var collider := CollisionShape3D.new()
	collider.shape = shape
	var body := StaticBody3D.new()
	body.position = box.get_center()
	body.collision_layer = layer
	body.add_child(collider)
	add_child(body)
