extends RefCounted
## Plays the ticks of a GuardtuneGuardBody2D or GuardtuneGuardBody3D: it acts, senses and thinks.
##
## The two nodes cannot share a base class, so their properties and signals are reached by name.

const Actions := preload("guardtune_actions.gd")
const Brain := preload("guardtune_brain.gd")
const Cones := preload("guardtune_cones.gd")
const Percept := preload("guardtune_percept.gd")
const Route := preload("guardtune_route.gd")
const Senses := preload("guardtune_senses.gd")
const Space := preload("guardtune_space.gd")
const Timers := preload("guardtune_timers.gd")

## The group that every guard joins, and the one in which a guard with no target looks for one.
const GUARDS: StringName = &"guardtune_guards"
const PLAYERS: StringName = &"player"
## The metadata in which a target keeps the damage that all the guards have dealt it.
const DAMAGE: StringName = &"guardtune_damage"

## Null until the guard has started.
var actions: Actions
var target: Node

var _body: Node
var _space: Space
var _brain: Brain
var _senses: Senses
var _timers: Timers
var _percept := Percept.new()
var _random := RandomNumberGenerator.new()
## Where it was placed, and the way that it looked.
var _post := PackedVector3Array()
var _post_facing := Vector2.RIGHT
## The place of a call that the brain has yet to be told of, or Vector3.INF.
var _new_call := Vector3.INF
var _is_chasing := false
var _has_hold := false
var _is_drawing := false
var _needs_start := true
var _has_reported_no_profile := false


func _init(body: Node, space: Space) -> void:
	_body = body
	_space = space
	body.add_to_group(GUARDS)


## Makes it start afresh on the next tick, from where it stands, and forgets its target's wounds.
func restart() -> void:
	_needs_start = true
	_new_call = Vector3.INF
	if is_instance_valid(target):
		target.set_meta(DAMAGE, 0.0)


## Whether it has started, or the scene is ready for it to.
func is_ready(delta: float) -> bool:
	return actions != null or _space.has_settled(delta)


func tick(delta: float) -> void:
	if not _body.get(&"brain"):
		if not _has_reported_no_profile:
			push_error("guardtune: %s has no profile; set its Profile to an exported .tres" % _body)
		_has_reported_no_profile = true
		return
	_space.sight_mask = _body.get(&"sight_mask")
	_space.navigation_layers = _body.get(&"navigation_layers")
	var has_restarted := _needs_start and actions != null
	if _needs_start:
		_start(delta)
	_find_target()
	_track()
	actions.act(delta)
	if _body.get(&"turns_body"):
		_space.face(actions.facing)
	_sense(delta)
	var has_entered := _think(delta)
	var is_grabbing := _percept.bumped and _percept.in_range and _brain.action == &"chase"
	_has_hold = has_entered and is_grabbing
	_draw_cones()
	_announce(has_entered or has_restarted, delta)


## Gives it a place to look into, unless it is busy with the target itself.
func alert(place: Vector3) -> void:
	if not _percept.sees and not _percept.heard:
		_new_call = place


## Passes on a call-out from [param from], if this guard is near, on its floor, and has that target.
func hear_call(from: Vector3, radius: float, about: Node, place: Vector3) -> void:
	var here := _space.position()
	var is_near := here.distance_to(from) <= radius and _space.is_level(here, from)
	if is_instance_valid(target) and about == target and is_near:
		alert(place)


func _start(delta: float) -> void:
	var is_first := actions == null
	_needs_start = false
	_brain = _body.get(&"brain")
	_brain.reset()
	_percept.clear()
	_space.metre = _brain.profile.units_per_metre
	if is_first:
		_enter_scene()
	var points := _space.points_of(_body.get(&"path"))
	var patrol: int = _body.get(&"patrol")
	var route := Route.new(
		_post if points.is_empty() else points, patrol, _body.get(&"stops"), _post_facing, _space.metre
	)
	route.start_nearest_to(_space.position())
	var facing := _post_facing if is_first else actions.facing
	actions = Actions.new(_brain, route, _space, _random)
	actions.facing = facing
	actions.start()
	_senses = Senses.new(_brain, _space)
	_timers = Timers.new(_brain)
	if is_first and _body.get(&"starts_at_random"):
		for _tick in int(actions.jump_to_random_moment() / delta):
			actions.act(delta)
			_think(delta)
	actions.stop_reached.connect(_on_stop_reached)


func _enter_scene() -> void:
	_post = PackedVector3Array([_space.position()])
	_post_facing = _space.facing()
	_random.seed = _body.get(&"random_seed") if _body.get(&"random_seed") != 0 else randi()
	_space.prepare()
	for other in _other_guards():
		_space.pass_through(other)


func _find_target() -> void:
	var wanted: Variant = _body.get(&"target")
	var found: Node = wanted if is_instance_valid(wanted) else null
	if not found:
		for player in _body.get_tree().get_nodes_in_group(PLAYERS):
			if _space.holds(player):
				found = player
				break
	if found and not found.is_inside_tree():
		found = null
	if found and not (is_instance_valid(target) and found == target):
		_space.pass_through(found)
	target = found


## Steers at where a target in view is halfway through the tick, if it has moved already.
func _track() -> void:
	if target and _percept.sees:
		actions.last_known = actions.last_known.lerp(_space.place_of(target), 0.5)


func _sense(delta: float) -> void:
	var is_on_its_way := (
		_brain.action in [&"investigate", &"chase"] and actions.movement == Percept.Movement.UNDER_WAY
	)
	var is_called := _percept.called and is_on_its_way
	if _new_call.is_finite():
		is_called = true
		actions.last_known = _new_call
		_new_call = Vector3.INF
	_percept.clear()
	if target:
		_senses.sense(_percept, target, actions.facing, delta)
		# A guard that is bumped takes a tick to start its chase, in which a runner could get away.
		_percept.in_range = _percept.in_range or _has_hold
	if _percept.sees or _percept.heard:
		actions.last_known = _space.place_of(target)
	else:
		_percept.called = is_called
	actions.sees_target = _percept.sees


func _think(delta: float) -> bool:
	_percept.movement = actions.movement
	_percept.wait = actions.wait()
	var has_entered := _brain.think(_percept, delta)
	if has_entered:
		actions.start()
	return has_entered


func _draw_cones() -> void:
	var was_drawing := _is_drawing
	_is_drawing = _body.get(&"draws_cones")
	if _is_drawing:
		Cones.draw(_brain, _space, actions.facing, target)
	elif was_drawing:
		_space.draw(PackedVector3Array(), Color.TRANSPARENT)


## It comes last in a tick, since the game may answer a signal by changing the scene.
func _announce(has_entered: bool, delta: float) -> void:
	var was_chasing := _is_chasing
	_is_chasing = _brain.role == &"chasing"
	var is_caught := false
	var has_called := _timers.calls_out(_percept, delta)
	if has_called and _brain.profile.call_out_effect == "catch":
		is_caught = target != null
	elif has_called:
		_call_others()
	var has_struck := _timers.strikes(_percept, delta)
	if has_struck and _takes_last_health(_brain.profile.attack_damage):
		is_caught = true

	if has_entered:
		_body.emit_signal(&"state_entered", _brain.state, _brain.action)
	if _is_chasing != was_chasing:
		_body.emit_signal(&"spotted" if _is_chasing else &"lost")
	if has_called:
		_body.emit_signal(&"called_out")
	if has_struck:
		_body.emit_signal(&"attacked", _brain.profile.attack_damage)
	if is_caught:
		_body.emit_signal(&"caught")


func _takes_last_health(damage: float) -> bool:
	var total: float = target.get_meta(DAMAGE, 0.0) + damage
	var is_last: bool = total >= _body.get(&"target_health")
	target.set_meta(DAMAGE, 0.0 if is_last else total)
	return is_last


func _call_others() -> void:
	var radius := _brain.profile.call_out_radius
	for other in _other_guards():
		var controller: RefCounted = other.get(&"_controller")
		controller.call(&"hear_call", _space.position(), radius, target, actions.last_known)


func _other_guards() -> Array[Node]:
	var guards := _body.get_tree().get_nodes_in_group(GUARDS)
	guards.erase(_body)
	return guards


func _on_stop_reached(point: int) -> void:
	_body.emit_signal.call_deferred(&"stop_reached", point)
