class_name GuardtuneGuard2D
extends Node2D
## A guard's senses and brain. Make it a child of the guard's body, looking along +X.
##
## Each physics tick, call [method look] and [method listen], set the rest of [member percept],
## and call [method think]. Distances are in pixels, so it needs a 2D export.

## A state was entered, so its action starts afresh.
signal state_entered(state: StringName, action: StringName)

const Brain := preload("guardtune_brain.gd")
const Percept := preload("guardtune_percept.gd")
const Profile := preload("guardtune_profile.gd")

## One of the exported resources. Setting it gives the guard a new, calm brain.
@export var profile: Profile:
	set(value):
		profile = value
		brain = Brain.new(value) if value else null
		if value and value.units_per_metre == 1.0:
			push_warning("guardtune: %s is in metres; export it with --pixels-per-metre" % value.name)

## Its state, action, role and awareness.
var brain: Brain
## What it has sensed since it last thought.
var percept := Percept.new()
## Where it last saw or heard the target. Set it yourself for a call-out or a body.
var last_known_position := Vector2.ZERO

var _has_reported_no_profile := false


## Senses a target by sight and touch, and returns whether it is seen. [param has_clear_line] takes
## the two positions and casts your ray; it is called only when the answer matters.
func look(
	target: Vector2,
	has_clear_line: Callable,
	light: float = 1.0,
	speed: float = 0.0,
	in_cover: bool = false
) -> bool:
	if not _has_brain():
		return false
	var offset := target - global_position
	var facing := global_transform.x
	var bearing := 0.0 if offset.is_zero_approx() else rad_to_deg(facing.angle_to(offset))
	if brain.look(percept, offset.length(), bearing, in_cover):
		if not has_clear_line.call(global_position, target):
			percept.sees = false
			percept.bumped = false
			percept.in_range = false
	percept.light = light
	percept.speed = speed
	if percept.sees:
		last_known_position = target
	return percept.sees


## Senses a noise, where a run is 1, that is [param path_length] away along the floor.
## Returns whether it is heard.
func listen(source: Vector2, path_length: float, noise: float) -> bool:
	if not _has_brain() or not brain.hears(path_length, noise):
		return false
	percept.heard = true
	if not percept.sees:
		last_known_position = source
	return true


## Hands [member percept] to the brain and clears it. Returns whether a state was entered.
func think(delta: float) -> bool:
	if not _has_brain():
		return false
	var entered := brain.think(percept, delta)
	percept.clear()
	if entered:
		state_entered.emit(brain.state, brain.action)
	return entered


# Without a profile the guard senses nothing, and says why once rather than every frame.
func _has_brain() -> bool:
	if not brain and not _has_reported_no_profile:
		_has_reported_no_profile = true
		push_error("guardtune: %s has no profile; set its Profile to an exported .tres" % self)
	return brain != null
