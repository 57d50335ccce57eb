extends CharacterBody3D
## A body that follows the engine's paths and slides along walls. Bodies pass through each other.

const Level := preload("level.gd")

## Routes whose lengths are within this many metres are equally good.
const EQUAL_ROUTES: float = 0.1

var level: Level
## 1 to go left where both ways are as good, and -1 to go right. Each episode draws it.
var side := 1.0

## The bends still to come, and then the destination.
var _path := PackedVector3Array()
## Whether the path only leads as near to its place as a body can get.
var _falls_short := false


func _init(in_level: Level) -> void:
	level = in_level
	motion_mode = MOTION_MODE_FLOATING
	wall_min_slide_angle = 0.0
	collision_layer = 0
	collision_mask = Level.WALLS | Level.BARRIERS
	var ball := SphereShape3D.new()
	# A little slimmer than the mesh allows for, since baking cuts its corners.
	ball.radius = Level.BODY_RADIUS - 0.05
	var collider := CollisionShape3D.new()
	collider.shape = ball
	collider.position = Vector3.UP
	add_child(collider)


func head_for(place: Vector3) -> void:
	var path := level.find_path(position, place)
	_falls_short = not Level.reaches(path, place)
	_path = (path if _falls_short else _on_its_side(path)).slice(1)


## Whether it has no path, or is on the last leg and within [param radius] of its end.
func has_arrived(radius: float) -> bool:
	return _path.is_empty() or (_path.size() == 1 and position.distance_to(_path[0]) <= radius)


## Metres until [method has_arrived] holds; INF before the last leg.
func metres_to_arrive(radius: float) -> float:
	# A little further, to be surely inside.
	return maxf(position.distance_to(_path[0]) - radius, 0.0) + 0.002 if _path.size() == 1 else INF


## The place that is [param metres] further along its path, or the path's end.
func place_ahead(metres: float) -> Vector3:
	var place := position
	for bend: Vector3 in _path:
		if place.distance_to(bend) > metres:
			return place.move_toward(bend, metres)
		metres -= place.distance_to(bend)
		place = bend
	return place


## Walks [param stride] metres within a tick of [param delta] seconds.
func advance(stride: float, delta: float) -> void:
	velocity = (place_ahead(stride) - position) / delta
	while not _path.is_empty() and position.distance_to(_path[0]) <= stride:
		_path.remove_at(0)
	move_and_slide()


## The engine always goes the same way round an obstacle. If that is not this body's side, the other
## way is tried, through the mirror image of the widest bend and through the point opposite it.
func _on_its_side(path: PackedVector3Array) -> PackedVector3Array:
	var from := path[0]
	var to := path[-1]
	var own := Vector3.UP.cross(from.direction_to(to)) * side
	var widest := from
	for bend: Vector3 in path:
		if absf(own.dot(bend - from)) > absf(own.dot(widest - from)):
			widest = bend
	var aside := own.dot(widest - from)
	if aside > -Level.BODY_RADIUS:
		return path
	for via: Vector3 in [widest - 2.0 * aside * own, from + to - widest]:
		var there := level.find_path(from, via)
		if Level.reaches(there, via):
			var other := there + level.find_path(there[-1], to).slice(1)
			if Level.length_of(other) <= Level.length_of(path) + EQUAL_ROUTES:
				return other
	return path
