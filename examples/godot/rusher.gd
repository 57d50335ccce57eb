extends CharacterBody3D
## The player who runs for each goal in turn, and steps round a guard that is in the way.

const Guard := preload("guardtune/guardtune_guard_body_3d.gd")
const Level := preload("level.gd")
const Space := preload("guardtune/guardtune_space_3d.gd")
const Walker := preload("guardtune/guardtune_walker.gd")

## In metres.
const GOAL_RADIUS: float = 0.5
const DODGE_RANGE: float = 4.0
const BERTHS: Array[float] = [1.8, 1.2]
## A guard within this many metres of its line is on neither side of it.
const IN_LINE: float = 0.01
## A guard is spotted from this many metres beyond the end of its cone, or from this far if more.
const HEAD_START: float = 6.0
const LEAST_RANGE: float = 15.0
## Within this many metres a guard is known of even behind a wall, by its footsteps.
const EARSHOT: float = 5.5
## Seconds between looks round, and for which a guard out of sight is kept in mind.
const GLANCE: float = 0.2
const MEMORY: float = 3.0

var speed: float
## Seconds from spotting a guard to acting on it.
var reaction: float
## Those that are still to be reached.
var goals: Array[Vector3] = []
## What the guards' senses read.
var guardtune_noise: float
var guardtune_light: float

var _level: Level
var _visibility: float
var _space := Space.new(self)
var _walker := Walker.new(_space)
var _is_on_course := false
var _next_glance := 0.0
var _first_seen: Dictionary[Guard, float] = {}
var _last_seen: Dictionary[Guard, float] = {}


## [param gait] is as the protocol gives it. [param side] is 1 to go right where either would do.
func _init(level: Level, gait: Dictionary, side: float) -> void:
	_level = level
	_visibility = gait.visibility
	guardtune_noise = gait.noise
	_walker.side = side
	Level.admit(self)
	_space.prepare()


func tick(guards: Array[Guard], now: float, delta: float) -> void:
	_walker.begin_tick()
	var is_glancing := now >= _next_glance - delta / 2.0
	if _walker.path.is_empty() or (is_glancing and not _is_on_course):
		_walker.head_for(goals[0])
		_is_on_course = true
	if is_glancing:
		_next_glance = now + GLANCE
		_step_round(guards.filter(_is_aware_of.bind(now)))
	_walker.advance(speed * delta)
	_walker.end_tick(delta)
	guardtune_light = minf(_level.light_at(position) * _visibility, 1.0)
	if position.distance_to(goals[0]) <= GOAL_RADIUS:
		goals.pop_front()
		_walker.path.clear()


func _is_aware_of(guard: Guard, now: float) -> bool:
	var reach := maxf(guard.profile.sight_detection_radius + HEAD_START, LEAST_RANGE)
	var is_noticed := (
		guard.brain.role == &"chasing"
		or position.distance_to(guard.position) <= EARSHOT
		or (
			position.distance_to(guard.position) <= reach
			and _level.has_clear_line(position, guard.position)
		)
	)
	if not is_noticed:
		return false
	if now - _last_seen.get(guard, -INF) > MEMORY:
		_first_seen[guard] = now
	_last_seen[guard] = now
	return now - _first_seen[guard] >= reaction


## Passes the nearest guard ahead at the widest berth that there is room for.
func _step_round(guards: Array) -> void:
	var ahead := _walker.place_ahead(DODGE_RANGE) - position
	var heading := ahead.slide(Vector3.UP).normalized()
	var left := Vector3.UP.cross(heading)
	var nearest := heading * DODGE_RANGE
	for guard: Guard in guards:
		var offset := guard.position - position
		var is_in_the_way := offset.dot(heading) >= 0.0 and absf(offset.dot(left)) < BERTHS[0]
		if is_in_the_way and offset.length() < nearest.length():
			nearest = offset
	if nearest == heading * DODGE_RANGE:
		return
	var aside := absf(nearest.dot(left))
	var away := left * (-_walker.side if aside < IN_LINE else -signf(nearest.dot(left)))
	for way: Vector3 in [away, -away] if aside < 0.5 else [away]:
		for berth: float in BERTHS:
			var place := position + nearest + way * berth
			if berth > aside and _is_free(position, place) and _is_free(place, place + heading):
				_walker.head_for(place + heading)
				_is_on_course = false
				return


func _is_free(from: Vector3, to: Vector3) -> bool:
	return not test_move(Transform3D(Basis.IDENTITY, from), to - from)
