extends RefCounted
## Follows the engine's paths at full speed. A tick is [method begin_tick], any number of calls of
## [method advance], and then [method end_tick], which moves the body.

const Paths := preload("guardtune_paths.gd")
const Space := preload("guardtune_space.gd")

## Metres walked beyond the edge of an arrival radius, to be surely inside it.
const ROUNDING: float = 0.002
## A body is held up while it makes less than this share of its stride.
const LEAST_PROGRESS: float = 0.1
## Seconds of being held up after which it is stuck.
const PATIENCE: float = 0.5

## 1 to go right where both ways are as good, and -1 to go left.
var side: float = 1.0
## Where it has got to in this tick.
var at := Vector3.ZERO
## The bends still to come, and then the destination.
var path := PackedVector3Array()
## Whether the path only leads as near to its place as a body can get.
var falls_short := false

var _space: Space
var _paths: Paths
var _was_at := Vector3.ZERO
var _place := Vector3.ZERO
var _map_version: int = 0
var _held_up: float = 0.0


func _init(space: Space) -> void:
	_space = space
	_paths = Paths.new(space)


func begin_tick() -> void:
	at = _space.position()
	_was_at = at


## Being thorough takes some dozens of queries, and finds a shorter way that the engine has missed.
func head_for(place: Vector3, is_thorough: bool = false) -> void:
	_place = place
	_map_version = _space.map_version()
	path = _space.find_path(at, place)
	falls_short = not _space.reaches(path, place)
	if not falls_short:
		path = _paths.on_side(_paths.shortest(path) if is_thorough else path, side)
		# A mesh keeps further from the walls than a player or a post has to.
		path[-1] = place
	path = _paths.bends_of(path)
	if path.size() > 1 and _distance_to(path[0]) <= Space.REACH * _space.metre:
		path.remove_at(0)


func advance(stride: float) -> void:
	if not path.is_empty() and _map_version != _space.map_version():
		head_for(_place)
	while not path.is_empty() and _distance_to(path[0]) <= stride:
		stride -= _distance_to(path[0])
		at = path[0]
		path.remove_at(0)
	at = place_ahead(stride)


func end_tick(delta: float) -> void:
	var offset := heading()
	_space.slide(offset, delta)
	if offset == Vector2.ZERO:
		return
	at = _space.position()
	if heading().dot(offset) >= LEAST_PROGRESS * offset.length_squared():
		_held_up = 0.0
	elif path.size() > 1 and _distance_to(path[0]) <= Space.REACH * _space.metre:
		# A body that is wider than the mesh allows for cannot stand on the corner itself.
		path.remove_at(0)
	else:
		_held_up += delta


## Whether something that the path does not know of has stopped it. Asking starts the wait again.
func gives_up() -> bool:
	if _held_up < PATIENCE:
		return false
	_held_up = 0.0
	return true


## How it has moved in this tick.
func heading() -> Vector2:
	return Space.flat(at - _was_at)


## Whether it has no path, or is on the last leg and within [param radius] of its end.
func has_arrived(radius: float) -> bool:
	return path.is_empty() or (path.size() == 1 and _distance_to(path[0]) <= radius)


## The stride after which [method has_arrived] holds; INF before the last leg.
func stride_to_arrive(radius: float) -> float:
	if path.size() != 1:
		return INF
	return maxf(_distance_to(path[0]) - radius, 0.0) + ROUNDING * _space.metre


## The place that is [param distance] further along its path, or the path's end.
func place_ahead(distance: float) -> Vector3:
	var place := at
	for bend in path:
		var leg := Space.flat(bend - place).length()
		if leg > distance:
			return place.lerp(bend, distance / leg)
		distance -= leg
		place = bend
	return place


func _distance_to(place: Vector3) -> float:
	return Space.flat(place - at).length()
