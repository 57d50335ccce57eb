extends CharacterBody3D
## A body that follows the engine's paths and slides along walls. Bodies pass through each other.

const Level := preload("level.gd")

var level: Level

## The bends still to come, and then the destination.
var _path := PackedVector3Array()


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
	_path = level.find_path(position, place).slice(1)


## Whether it has no path, or is on the last leg and within [param radius] of its end.
func has_arrived(radius: float) -> bool:
	return _path.is_empty() or (_path.size() == 1 and position.distance_to(_path[0]) <= radius)


## The place that is [param metres] further along its path, or the path's end.
func place_ahead(metres: float) -> Vector3:
	var place := position
	for bend: Vector3 in _path:
		if place.distance_to(bend) > metres:
			return place.move_toward(bend, metres)
		metres -= place.distance_to(bend)
		place = bend
	return place


## Walks for one tick.
func advance(speed: float, delta: float) -> void:
	var stride := speed * delta
	velocity = (place_ahead(stride) - position) / delta
	while not _path.is_empty() and position.distance_to(_path[0]) <= stride:
		_path.remove_at(0)
	move_and_slide()
