extends RefCounted
## The player who runs for each goal in turn, and steps round a guard that is in the way.

const Brain := preload("guardtune/guardtune_brain.gd")
const Level := preload("level.gd")
const Route := preload("route.gd")
const Space := preload("guardtune/guardtune_space.gd")
const Walker := preload("guardtune/guardtune_walker.gd")

## In metres.
const GOAL_RADIUS: float = 0.5
const DODGE_RANGE: float = 4.0
const BERTHS: Array[float] = [1.8, 1.2]
## A guard is in the way up to this many metres beyond the place that it is heading for.
const BEYOND: float = 1.0
## A guard within this many metres of its line is on neither side of it.
const IN_LINE: float = 0.02
## A guard is spotted from this many metres beyond the end of its cone, or from this far if more.
const HEAD_START: float = 6.0
const LEAST_RANGE: float = 15.0
## Within this many metres a guard is known of even behind a wall, by its footsteps.
const EARSHOT: float = 5.5
## Seconds between the moments at which it can take up another way.
const DECISION: float = 0.1
## Seconds between looks round, and for which a guard out of sight is kept in mind.
const GLANCE: float = 0.2
const MEMORY: float = 3.0

## In metres a second.
var speed: float
## Seconds from spotting a guard to acting on it.
var reaction: float
## Those that are still to be reached.
var goals: Array[Vector3] = []
var route: Route
var space: Space

var _body: Node
var _level: Level
var _visibility: float
var _walker: Walker
## While it is off its route to dodge, what was left of that route.
var _left := PackedVector3Array()
## Whether it is still on the way to a goal that it has reached.
var _is_overrunning := false
var _next_decision := 0.0
var _next_glance := 0.0
var _first_seen: Dictionary[Node, float] = {}
var _last_seen: Dictionary[Node, float] = {}


## [param gait] is as the protocol gives it. [param side] is 1 to go right where either would do.
func _init(body: Node, level: Level, gait: Dictionary, side: float) -> void:
	_body = body
	_level = level
	_visibility = gait.visibility
	body.set(&"guardtune_noise", gait.noise)
	space = body.get(&"space")
	space.metre = level.metre
	space.prepare()
	_walker = Walker.new(space)
	_walker.side = side


func tick(guards: Array[Node], now: float, delta: float) -> void:
	_walker.begin_tick()
	if now >= _next_decision - delta / 2.0:
		_next_decision = now + DECISION
		_decide(guards, now, now >= _next_glance - delta / 2.0)
	_walker.advance(speed * space.metre * delta)
	_walker.end_tick(delta)
	_body.set(&"guardtune_light", minf(_level.light_at(space.position()) * _visibility, 1.0))
	if _metres_to(goals[0]).length() <= GOAL_RADIUS:
		goals.pop_front()
		_is_overrunning = true


func has_clear_line_to(guard: Node) -> bool:
	return space.clear_share(space.position(), space.place_of(guard)) == 1.0


func _decide(guards: Array[Node], now: float, is_glancing: bool) -> void:
	var has_stopped := _walker.path.is_empty()
	if _is_overrunning or (has_stopped and not _left):
		_is_overrunning = false
		_left.clear()
		route.send(_walker, goals[0])
	elif _left and (is_glancing or has_stopped):
		_rejoin()
	if is_glancing:
		_next_glance = now + GLANCE
		_step_round(guards.filter(_is_aware_of.bind(now)))


func _is_aware_of(guard: Node, now: float) -> bool:
	var brain: Brain = guard.get(&"brain")
	var distance := _metres_to(space.place_of(guard)).length()
	var reach := maxf(brain.profile.sight_detection_radius / space.metre + HEAD_START, LEAST_RANGE)
	var is_heard := brain.role == &"chasing" or distance <= EARSHOT
	if not (is_heard or (distance <= reach and has_clear_line_to(guard))):
		return false
	if now - _last_seen.get(guard, -INF) > MEMORY:
		_first_seen[guard] = now
	_last_seen[guard] = now
	return now - _first_seen[guard] >= reaction


## Makes for a point of its route that is well ahead, and goes on from there.
func _rejoin() -> void:
	while _left.size() > 1 and _metres_to(_left[0]).length() <= DODGE_RANGE:
		_left.remove_at(0)
	_walker.head_for(_left[0])
	_walker.path.append_array(_left.slice(1))
	_left.clear()


## Passes the nearest guard ahead at the widest berth that there is room for.
func _step_round(guards: Array) -> void:
	var ahead := _metres_to(_walker.place_ahead(DODGE_RANGE * space.metre))
	var heading := ahead.normalized()
	var left := heading.orthogonal()
	var nearest := heading * DODGE_RANGE
	for guard: Node in guards:
		var offset := _metres_to(space.place_of(guard))
		var is_ahead := offset.dot(heading) >= 0.0 and offset.dot(heading) < ahead.length() + BEYOND
		var is_in_the_way := is_ahead and absf(offset.dot(left)) < BERTHS[0]
		if is_in_the_way and offset.length() < nearest.length():
			nearest = offset
	if nearest == heading * DODGE_RANGE:
		return
	var aside := absf(nearest.dot(left))
	var away := left * (-_walker.side if aside < IN_LINE else -signf(nearest.dot(left)))
	for way: Vector2 in [away, -away] if aside < 0.5 else [away]:
		for berth: float in BERTHS:
			var beside := nearest + way * berth
			if berth > aside and _is_free(Vector2.ZERO, beside) and _is_free(beside, beside + heading):
				_left = _walker.path.duplicate()
				_walker.head_for(_place_at(beside + heading))
				return


func _metres_to(place: Vector3) -> Vector2:
	return Space.flat(place - space.position()) / space.metre


func _place_at(metres: Vector2) -> Vector3:
	return space.position() + Space.raised(metres * space.metre)


func _is_free(from: Vector2, to: Vector2) -> bool:
	return _body.call(&"is_free", _place_at(from), _place_at(to))
