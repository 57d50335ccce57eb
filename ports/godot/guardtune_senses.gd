extends RefCounted
## Sight, hearing and touch.
##
## A target may have the properties guardtune_light, guardtune_noise, guardtune_in_cover and
## guardtune_is_dead. Without them it is fully lit, in the open and alive, and as loud as its speed.

const Brain := preload("guardtune_brain.gd")
const Percept := preload("guardtune_percept.gd")
const Space := preload("guardtune_space.gd")

## Metres a second from which a target makes the noise of a walk, and of a run. They lie between
## the speeds of the simulator's default gaits.
const WALK_SPEED: float = 1.7
const RUN_SPEED: float = 3.3
const WALK_NOISE: float = 0.3
## A target that moves faster than this many metres a second was put there, and did not run.
const TELEPORT_SPEED: float = 50.0

var _brain: Brain
var _space: Space
var _guard_was_at := Vector3.INF
var _target_was_at := Vector3.INF


func _init(brain: Brain, space: Space) -> void:
	_brain = brain
	_space = space


## Fills in what the guard senses at the end of a tick.
func sense(percept: Percept, target: Node, facing: Vector2, delta: float) -> void:
	var here := _space.position()
	var there := _space.place_of(target)
	var longest_move := TELEPORT_SPEED * _space.metre * delta
	if here.distance_to(_guard_was_at) > longest_move:
		_guard_was_at = here
	if there.distance_to(_target_was_at) > longest_move:
		_target_was_at = there
	percept.speed = Space.flat(there - _target_was_at).length() / delta
	percept.light = _told(target, &"guardtune_light", 1.0)
	percept.target_dead = _told(target, &"guardtune_is_dead", false)

	var offset := Space.flat(there - here)
	var bearing := 0.0 if offset.is_zero_approx() else rad_to_deg(facing.angle_to(offset))
	_brain.look(percept, offset.length(), bearing, _told(target, &"guardtune_in_cover", false))
	_touch(percept, Space.flat(_target_was_at - _guard_was_at), offset, _space.is_level(here, there))
	if (percept.sees or percept.in_range) and _space.clear_share(here, there, target) < 1.0:
		percept.sees = false
		percept.bumped = false
		percept.in_range = false

	var noise: float = _told(target, &"guardtune_noise", _noise_at(percept.speed / _space.metre))
	# The way along the floor is never shorter than the straight line, which is cheaper to try.
	if _brain.hears(offset.length(), noise):
		percept.heard = _brain.hears(_space.walking_distance(here, there, target), noise)
	_guard_was_at = here
	_target_was_at = there


## Touch and reach go by the closest approach during the tick, so that two runners cannot slip past.
func _touch(percept: Percept, before: Vector2, after: Vector2, is_level: bool) -> void:
	var gap := Geometry2D.get_closest_point_to_segment(Vector2.ZERO, before, after).length()
	percept.bumped = is_level and gap <= Brain.TOUCH * _space.metre
	percept.in_range = is_level and gap <= _brain.profile.attack_range
	percept.sees = percept.sees or percept.bumped


static func _noise_at(speed: float) -> float:
	if speed >= RUN_SPEED:
		return 1.0
	return WALK_NOISE if speed >= WALK_SPEED else 0.0


static func _told(target: Node, property: StringName, otherwise: Variant) -> Variant:
	var value: Variant = target.get(property)
	return otherwise if value == null else value
