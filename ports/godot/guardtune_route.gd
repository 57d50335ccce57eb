extends RefCounted
## The stops that a guard makes while nothing disturbs it, and how far round them it has got.

## AUTO is a loop on a path that ends where it starts, and otherwise a ping-pong.
enum Patrol { AUTO, LOOP, PING_PONG, WANDER }

const Stop := preload("guardtune_stop.gd")

## A path is closed if its ends are within this many metres.
const CLOSED: float = 0.25

var wanders := false
## The index in [member places] of the stop that the guard is making for, or is at.
var index: int = 0
## Whether the guard stands at that stop now, and whether it has been there.
var is_at_stop := false
var is_stop_done := false
## A loop, with a ping-pong's way back written out.
var places := PackedVector3Array()

## For each of those, its index in the path.
var _points := PackedInt32Array()
var _stops: Dictionary = {}
var _post_facing: Vector2


## [param points] must not be empty. One alone is a post, which looks along [param post_facing].
func _init(
	points: PackedVector3Array, patrol: int, stops: Array[Stop], post_facing: Vector2, metre: float
) -> void:
	var is_closed := points.size() > 1 and points[0].distance_to(points[-1]) <= CLOSED * metre
	var count := points.size() - (1 if is_closed else 0)
	var order := range(count)
	if patrol == Patrol.PING_PONG or (patrol == Patrol.AUTO and not is_closed):
		order.append_array(range(count - 2, 0, -1))
	_points = PackedInt32Array(order)
	for each in _points:
		places.append(points[each])
	for stop in stops:
		if stop and stop.point >= 0 and stop.point < count:
			_stops[stop.point] = stop
		elif stop:
			push_warning("guardtune: a path of %d stops has no point %d" % [count, stop.point])
	wanders = patrol == Patrol.WANDER
	_post_facing = post_facing


func is_post() -> bool:
	return places.size() == 1 and not wanders


func place() -> Vector3:
	return places[index]


## The present stop's index in the path.
func point() -> int:
	return _points[index]


## Seconds at one of [member places]; below 0 for the profile's own wait.
func wait_at(place_index: int) -> float:
	var stop: Stop = _stops.get(_points[place_index])
	if is_post():
		return INF
	return stop.wait if stop else -1.0


## The way to look at the present stop; zero for the way that the guard came.
func facing() -> Vector2:
	var stop: Stop = _stops.get(point())
	if stop and stop.has_facing:
		return Vector2.from_angle(deg_to_rad(stop.facing))
	return _post_facing if is_post() else Vector2.ZERO


func start_nearest_to(here: Vector3) -> void:
	for each in places.size():
		if here.distance_to(places[each]) < here.distance_to(place()):
			index = each
