extends RefCounted
## What a guard's body needs from the engine, in the same terms for 2D and 3D.
##
## A place is a Vector3, where 2D's (x, y) is (x, 0, y). A direction is a Vector2 on the floor, so a
## positive angle is to the right. The subclasses fill in the methods that do nothing here.

## Seconds that a new scene is given to put its regions on the navigation map.
const MAP_PATIENCE: float = 0.5
## Metres from the end of a path within which a place counts as on it, along the floor and upwards.
const REACH: float = 0.6
const HEADROOM: float = 1.5
## Metres within which two ends of paths are the same.
const SAME_PLACE: float = 0.01
## The radius in metres of a body that was given no shape. It is less than a navigation mesh should
## allow for, since baking cuts corners.
const BODY_RADIUS: float = 0.25

## Units to the metre.
var metre: float = 1.0
var sight_mask: int = 1
var navigation_layers: int = 1

var _ticks_waited: int = 0


static func flat(place: Vector3) -> Vector2:
	return Vector2(place.x, place.z)


static func raised(direction: Vector2) -> Vector3:
	return Vector3(direction.x, 0.0, direction.y)


## Along the floor.
static func length_of(path: PackedVector3Array) -> float:
	var length := 0.0
	for index in range(1, path.size()):
		length += flat(path[index] - path[index - 1]).length()
	return length


## The engine's path, which ends as near to [param to] as the mesh allows. Where there is no
## navigation, it is the straight line.
func find_path(from: Vector3, to: Vector3) -> PackedVector3Array:
	var path := _path_on_map(from, to)
	return PackedVector3Array([from, to]) if path.is_empty() else path


func reaches(path: PackedVector3Array, place: Vector3) -> bool:
	return flat(path[-1] - place).length() <= REACH * metre and is_level(path[-1], place)


## Whether two places are near enough in height to be on one floor.
func is_level(one: Vector3, other: Vector3) -> bool:
	return absf(one.y - other.y) <= HEADROOM * metre


## The height of the navigation mesh nearest to a place, or 0 if there is none.
func floor_height(place: Vector3) -> float:
	var path := _path_on_map(place, place)
	return 0.0 if path.is_empty() else path[0].y


## INF if [param to] cannot be reached. With no navigation to lead round it, any wall cuts it off.
func walking_distance(from: Vector3, to: Vector3, target: Node = null) -> float:
	var path := _path_on_map(from, to)
	if path.is_empty():
		return from.distance_to(to) if clear_share(from, to, target) == 1.0 else INF
	return length_of(path) if reaches(path, to) else INF


## The share of a line of sight that comes before a wall. Characters and the target are no walls.
func clear_share(from: Vector3, to: Vector3, target: Node = null) -> float:
	var ignored: Array[RID] = []
	var hit := _cast_ray(from, to, ignored)
	while not hit.is_empty():
		var collider: Node = hit.collider
		var is_target := target and collider and (collider == target or target.is_ancestor_of(collider))
		if not (is_target or collider is CharacterBody2D or collider is CharacterBody3D):
			return hit.share
		ignored.append(hit.rid)
		hit = _cast_ray(from, to, ignored)
	return 1.0


## Call it each tick of a new scene, until it says that any navigation is ready for use.
func has_settled(delta: float) -> bool:
	_ticks_waited += 1
	var here := position()
	if not _path_on_map(here, here).is_empty():
		return true
	# A region is not even listed until the engine has ended a tick.
	return _ticks_waited > 1 and (not _has_regions() or _ticks_waited * delta > MAP_PATIENCE)


## It changes whenever the navigation map does, and is 0 until paths can be asked for.
func map_version() -> int:
	return 0


## Whether a node has a place in this space.
func holds(_node: Node) -> bool:
	return false


func place_of(_node: Node) -> Vector3:
	return Vector3.ZERO


## The places of a Path2D's or Path3D's points. A closed one ends where it starts.
func points_of(_path: Node) -> PackedVector3Array:
	return PackedVector3Array()


func position() -> Vector3:
	return Vector3.ZERO


func teleport(_place: Vector3) -> void:
	pass


## Moves the body along the floor, sliding on walls.
func slide(_offset: Vector2, _delta: float) -> void:
	pass


func facing() -> Vector2:
	return Vector2.RIGHT


func face(_direction: Vector2) -> void:
	pass


## Readies the body for walking, and gives it a shape if it has none.
func prepare() -> void:
	pass


## Stops the body from colliding with another.
func pass_through(_other: Node) -> void:
	pass


## Shows triangles on the floor, three places to each, in place of the last that were shown.
func draw(_triangles: PackedVector3Array, _colour: Color) -> void:
	pass


## The engine's search goes by polygons and can miss the shortest way, but seldom from both ends.
func _path_on_map(from: Vector3, to: Vector3) -> PackedVector3Array:
	var path := _query_path(from, to) if map_version() > 0 else PackedVector3Array()
	# A link may be one-way, so a path back is no path there.
	if path.size() <= 2 or not reaches(path, to) or _has_links():
		return path
	var back := _query_path(path[-1], path[0])
	if back.is_empty() or back[-1].distance_to(path[0]) > SAME_PLACE * metre:
		return path
	back.reverse()
	return back if length_of(back) < length_of(path) else path


func _has_regions() -> bool:
	return false


func _has_links() -> bool:
	return false


func _query_path(_from: Vector3, _to: Vector3) -> PackedVector3Array:
	return PackedVector3Array()


## The engine's hit with its "share" of the line added, or nothing.
func _cast_ray(_from: Vector3, _to: Vector3, _ignored: Array[RID]) -> Dictionary:
	return {}


## Before Godot 4.3 a map has no version, and is ready once the first tick is over.
static func _version_of(server: Object, map: RID) -> int:
	if server.has_method(&"map_get_iteration_id"):
		return server.call(&"map_get_iteration_id", map)
	return 1 if Engine.get_physics_frames() > 1 else 0


static func _fill(mesh: ArrayMesh, vertices: Variant) -> void:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	mesh.clear_surfaces()
	if len(vertices) > 0:
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
