extends "guardtune_space.gd"
## The engine's physics, navigation and drawing for a body in 2D, seen from above.

var _body: CharacterBody2D
var _ray := PhysicsRayQueryParameters2D.new()
var _drawing: MeshInstance2D


func _init(body: CharacterBody2D) -> void:
	_body = body


func map_version() -> int:
	return _version_of(NavigationServer2D, _map())


func holds(node: Node) -> bool:
	return node is Node2D


func place_of(node: Node) -> Vector3:
	return raised((node as Node2D).global_position)


func points_of(path: Node) -> PackedVector3Array:
	var points := PackedVector3Array()
	var line := path as Path2D
	if line and line.curve:
		for index in line.curve.point_count:
			points.append(raised(line.to_global(line.curve.get_point_position(index))))
	return points


func position() -> Vector3:
	return raised(_body.global_position)


func teleport(place: Vector3) -> void:
	_body.global_position = flat(place)


func slide(offset: Vector2, delta: float) -> void:
	_body.velocity = offset / delta
	if offset != Vector2.ZERO:
		_body.move_and_slide()


func facing() -> Vector2:
	return _body.global_transform.x.normalized()


func face(direction: Vector2) -> void:
	_body.global_rotation = direction.angle()


func prepare() -> void:
	_body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	_body.wall_min_slide_angle = 0.0
	if _body.get_shape_owners().is_empty():
		var circle := CircleShape2D.new()
		circle.radius = BODY_RADIUS * metre
		var collider := CollisionShape2D.new()
		collider.shape = circle
		_body.add_child(collider)


func pass_through(other: Node) -> void:
	var solid := other as PhysicsBody2D
	if solid and solid.collision_layer & _body.collision_mask:
		_body.add_collision_exception_with(solid)


func draw(triangles: PackedVector3Array, colour: Color) -> void:
	if not _drawing:
		_drawing = MeshInstance2D.new()
		_drawing.name = "Cones"
		_drawing.mesh = ArrayMesh.new()
		_drawing.show_behind_parent = true
		_body.add_child(_drawing)
	var vertices := PackedVector2Array()
	for corner in triangles:
		vertices.append(_body.to_local(flat(corner)))
	_fill(_drawing.mesh as ArrayMesh, vertices)
	_drawing.modulate = colour
	_drawing.queue_redraw()


func _map() -> RID:
	return _body.get_world_2d().navigation_map


func _has_regions() -> bool:
	return not NavigationServer2D.map_get_regions(_map()).is_empty()


func _has_links() -> bool:
	return not NavigationServer2D.map_get_links(_map()).is_empty()


func _query_path(from: Vector3, to: Vector3) -> PackedVector3Array:
	var path := PackedVector3Array()
	for bend in NavigationServer2D.map_get_path(_map(), flat(from), flat(to), true, navigation_layers):
		path.append(raised(bend))
	return path


func _cast_ray(from: Vector3, to: Vector3, ignored: Array[RID]) -> Dictionary:
	_ray.from = flat(from)
	_ray.to = flat(to)
	_ray.collision_mask = sight_mask
	_ray.exclude = ignored
	var hit := _body.get_world_2d().direct_space_state.intersect_ray(_ray)
	if not hit.is_empty():
		hit.share = _ray.from.distance_to(hit.position) / _ray.from.distance_to(_ray.to)
	return hit
