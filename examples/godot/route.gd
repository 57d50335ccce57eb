extends RefCounted
## The rusher's way to a goal: the quickest, or one through a random place that is nearly as quick.

const Space := preload("guardtune/guardtune_space.gd")
const Walker := preload("guardtune/guardtune_walker.gd")

## A varied route is up to this share longer than the quickest.
const MOST_SLACK: float = 0.15
const TRIES: int = 6
## A random place lies within this share of the route's length of it, and within this many metres.
const SPREAD: float = 0.3
const MOST_SPREAD: float = 25.0
## A place is on the floor if a path ends within this many metres of it.
const ON_FLOOR: float = 0.05

var _body: Node
var _space: Space
var _random: RandomNumberGenerator


## With no [param random], it always takes the quickest.
func _init(body: Node, space: Space, random: RandomNumberGenerator) -> void:
	_body = body
	_space = space
	_random = random


func send(walker: Walker, goal: Vector3) -> void:
	walker.head_for(goal, true)
	if not _random:
		return
	var quickest := Space.length_of(PackedVector3Array([walker.at]) + walker.path)
	var limit := quickest * (1.0 + MOST_SLACK * _random.randf())
	for _attempt: int in TRIES:
		var reach := minf(MOST_SPREAD * _space.metre, SPREAD * quickest) * sqrt(_random.randf())
		var aside := Space.raised(Vector2.from_angle(_random.randf() * TAU) * reach)
		var route := _through(walker, walker.place_ahead(quickest * _random.randf()) + aside, goal)
		if route and Space.length_of(route) <= limit:
			walker.path = route.slice(1)
			return


## The way through a place, pulled taut there, or nothing if the place is off the floor.
func _through(walker: Walker, via: Vector3, goal: Vector3) -> PackedVector3Array:
	if Space.flat(_space.find_path(walker.at, via)[-1] - via).length() > ON_FLOOR * _space.metre:
		return PackedVector3Array()
	var scout := Walker.new(_space)
	var route := PackedVector3Array([walker.at])
	scout.side = walker.side
	scout.at = walker.at
	scout.head_for(via, true)
	route.append_array(scout.path)
	var index := route.size() - 1
	scout.at = via
	scout.head_for(goal, true)
	route.append_array(scout.path)
	while _is_needless(route, index) or _is_needless(route, index - 1):
		index -= 0 if _is_needless(route, index) else 1
		route.remove_at(index)
	return route


func _is_needless(route: PackedVector3Array, index: int) -> bool:
	if index < 1 or index > route.size() - 2:
		return false
	return _body.call(&"is_free", route[index - 1], route[index + 1])
