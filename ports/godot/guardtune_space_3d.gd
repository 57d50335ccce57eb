extends "guardtune_space.gd"
## The engine's physics, navigation and drawing for a body in 3D.

## The height in metres of a body that was given no shape.
const BODY_HEIGHT: float = 1.8
## Metres ahead at which it feels for the top of a step.
const STEP_DEPTH: float = 0.25
## Metres above the body's origin at which cones are drawn, to keep clear of the floor.
const DRAWING_HEIGHT: float = 0.05

## Metres above their origins at which a line of sight leaves the guard and meets the target.
var eye_height: float = 1.5
var target_height: float = 1.0
var step_height: float = 0.5

var _body: CharacterBody3D
var _gravity: float = ProjectSettings.get_setting("physics/3d/default_gravity")
var _ray := PhysicsRayQueryParameters3D.new()
var _drawing: MeshInstance3D


func _init(body: CharacterBody3D) -> void:
	_body = body


func map_version() -> int:
	return _version_of(NavigationServer3D, _map())


func holds(node: Node) -> bool:
	return node is Node3D


func place_of(node: Node) -> Vector3:
	return (node as Node3D).global_position


func points_of(path: Node) -> PackedVector3Array:
	var points := PackedVector3Array()
	var line := path as Path3D
	if line and line.curve:
		for index in line.curve.point_count:
			points.append(line.to_global(line.curve.get_point_position(index)))
		# A curve has this property from Godot 4.4.
		if line.curve.get(&"closed") and points.size() > 1:
			points.append(points[0])
	return points


func position() -> Vector3:
	return _body.global_position


func teleport(place: Vector3) -> void:
	_body.global_position = place


func slide(offset: Vector2, delta: float) -> void:
	var is_grounded := _body.motion_mode == CharacterBody3D.MOTION_MODE_GROUNDED
	var is_falling := is_grounded and not _body.is_on_floor()
	var rise := _body.velocity.y - _gravity * delta if is_falling else 0.0
	_body.velocity = raised(offset / delta) + Vector3.UP * rise
	if is_grounded or offset != Vector2.ZERO:
		_body.move_and_slide()
	if is_grounded and offset != Vector2.ZERO and _body.is_on_wall():
		_step_up(raised(offset.normalized()) * STEP_DEPTH)


func facing() -> Vector2:
	return -flat(_body.global_transform.basis.z).normalized()


func face(direction: Vector2) -> void:
	_body.global_rotation = Vector3(0.0, atan2(-direction.x, -direction.y), 0.0)


func prepare() -> void:
	_body.wall_min_slide_angle = 0.0
	if _body.get_shape_owners().is_empty():
		var capsule := CapsuleShape3D.new()
		capsule.radius = BODY_RADIUS
		capsule.height = BODY_HEIGHT
		var collider := CollisionShape3D.new()
		collider.shape = capsule
		collider.position.y = BODY_HEIGHT / 2.0
		_body.add_child(collider)


func pass_through(other: Node) -> void:
	var solid := other as PhysicsBody3D
	if solid and solid.collision_layer & _body.collision_mask:
		_body.add_collision_exception_with(solid)


func draw(triangles: PackedVector3Array, colour: Color) -> void:
	if not _drawing:
		_add_drawing()
	var vertices := PackedVector3Array()
	for corner in triangles:
		vertices.append(_body.to_local(corner + Vector3.UP * DRAWING_HEIGHT))
	_fill(_drawing.mesh as ArrayMesh, vertices)
	(_drawing.material_override as StandardMaterial3D).albedo_color = colour


## A navigation mesh runs over kerbs and stairs, which a CharacterBody3D takes for walls.
func _step_up(ahead: Vector3) -> void:
	var lift := Vector3.UP * step_height
	var pose := _body.global_transform
	if _body.test_move(pose, lift) or _body.test_move(pose.translated(lift), ahead):
		return
	var landing := KinematicCollision3D.new()
	if _body.test_move(pose.translated(lift + ahead), -lift, landing):
		if landing.get_angle() <= _body.floor_max_angle:
			_body.global_position.y += step_height + landing.get_travel().y
			_body.velocity.y = 0.0


func _add_drawing() -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	_drawing = MeshInstance3D.new()
	_drawing.name = "Cones"
	_drawing.mesh = ArrayMesh.new()
	_drawing.material_override = material
	_drawing.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_body.add_child(_drawing)


func _map() -> RID:
	return _body.get_world_3d().navigation_map


func _has_regions() -> bool:
	return not NavigationServer3D.map_get_regions(_map()).is_empty()


func _has_links() -> bool:
	return not NavigationServer3D.map_get_links(_map()).is_empty()


func _query_path(from: Vector3, to: Vector3) -> PackedVector3Array:
	return NavigationServer3D.map_get_path(_map(), from, to, true, navigation_layers)


func _cast_ray(from: Vector3, to: Vector3, ignored: Array[RID]) -> Dictionary:
	_ray.from = from + Vector3.UP * eye_height
	_ray.to = to + Vector3.UP * target_height
	_ray.collision_mask = sight_mask
	_ray.exclude = ignored
	var hit := _body.get_world_3d().direct_space_state.intersect_ray(_ray)
	if not hit.is_empty():
		hit.share = _ray.from.distance_to(hit.position) / _ray.from.distance_to(_ray.to)
	return hit
