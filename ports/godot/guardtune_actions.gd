extends RefCounted
## Carries out what a guard's brain intends: where it walks, and where it looks.

## It came to a point of its path.
signal stop_reached(point: int)

const Brain := preload("guardtune_brain.gd")
const Percept := preload("guardtune_percept.gd")
const Profile := preload("guardtune_profile.gd")
const Route := preload("guardtune_route.gd")
const Space := preload("guardtune_space.gd")
const Walker := preload("guardtune_walker.gd")

## An investigating guard sets off once the place is within this angle, as a cosine.
const FACING_ENOUGH: float = 0.95
## A turn within this many radians of an about-turn goes to the guard's own side.
const ABOUT_TURN: float = 0.02
## A path that bends is kept until the target is this many metres from its end.
const RETARGET: float = 0.5
## Seconds that a search spends looking round at each place.
const SEARCH_PAUSE: float = 1.0
## Random places that are tried before a search or a wanderer settles for the middle of its range.
const TRIES: int = 12

var facing := Vector2.RIGHT
var movement := Percept.Movement.UNDER_WAY
## Where it last sensed the target or was sent, or Vector3.INF for nowhere yet.
var last_known := Vector3.INF
var sees_target := false

var _brain: Brain
var _profile: Profile
var _route: Route
var _space: Space
var _walker: Walker
var _random: RandomNumberGenerator
## Vector3.INF until the present action has picked a place.
var _destination := Vector3.INF
## The middle of its sweep.
var _gaze := Vector2.RIGHT
## Seconds spent on the present part of the action.
var _timer: float = 0.0


func _init(brain: Brain, route: Route, space: Space, random: RandomNumberGenerator) -> void:
	_brain = brain
	_profile = brain.profile
	_route = route
	_space = space
	_random = random
	_walker = Walker.new(space)
	_walker.side = 1.0 if random.randf() < 0.5 else -1.0


## Begins the action of a state that was just entered.
func start() -> void:
	var has_facing := _route.is_at_stop and _route.facing() != Vector2.ZERO
	_gaze = _route.facing() if has_facing and _brain.action == &"sweep" else facing
	_destination = Vector3.INF
	movement = Percept.Movement.UNDER_WAY
	_timer = 0.0


func act(delta: float) -> void:
	_walker.begin_tick()
	match _brain.action:
		&"patrol", &"wander":
			_patrol(_route.wanders or _brain.action == &"wander", delta)
		&"stand":
			if _route.is_at_stop and _brain.role == &"calm" and not _route.is_post():
				_turn(_route.facing(), delta)
		&"sweep":
			_timer += delta
			var phase := _walker.side * sin(TAU * _timer / _profile.patrol_sweep_period)
			_turn(_gaze.rotated(deg_to_rad(_profile.patrol_sweep / 2.0) * phase), delta)
		&"investigate":
			_investigate(delta)
		&"chase":
			_pursue(_profile.move_chase_speed, delta)
		&"search":
			_search(delta)
		&"attack", &"watch", &"call_out":
			_turn(_to_last_known(), delta)
	_walker.end_tick(delta)


## As a percept takes it.
func wait() -> float:
	return _route.wait_at(_route.index) if _route.is_at_stop else -1.0


## Puts the body at any moment of its lap, each as likely as another. Returns the seconds that it
## has then waited at its stop, which are still to be played.
func jump_to_random_moment() -> float:
	var speed := _profile.move_patrol_speed
	if _route.places.size() == 1 or speed == 0.0:
		return _random.randf() * _profile.patrol_sweep_period
	var walks := PackedFloat64Array()
	var ends := PackedFloat64Array([0.0])
	for index in _route.places.size():
		var length := Space.length_of(_space.find_path(_route.places[index - 1], _route.places[index]))
		var pause := _route.wait_at(index) if _route.wait_at(index) >= 0.0 else _profile.patrol_wait
		walks.append(maxf(length - _profile.move_arrive_radius, 0.0) / speed)
		ends.append(ends[-1] + walks[-1] + pause)
	var moment := _random.randf() * ends[-1]
	_route.index = clampi(ends.bsearch(moment) - 1, 0, walks.size() - 1)
	var seconds := moment - ends[_route.index]
	var walked := minf(seconds, walks[_route.index])
	_jump_along_leg(walked * speed)
	return seconds - walked


func _jump_along_leg(distance: float) -> void:
	var here := _space.position()
	_walker.at = _route.places[_route.index - 1]
	_go_to(_route.place(), true)
	var behind := _walker.place_ahead(maxf(distance - 0.1 * _space.metre, 0.0))
	_walker.advance(distance)
	_turn(Space.flat(_walker.at - behind), INF)
	# Neither a path nor a mesh lies at the height of the body's origin.
	var height := here.y + _space.floor_height(_walker.at) - _space.floor_height(here)
	_space.teleport(Vector3(_walker.at.x, height, _walker.at.z))


func _patrol(wanders: bool, delta: float) -> void:
	var is_to_post := _route.is_post() and not wanders
	var radius := 0.0 if is_to_post else _profile.move_arrive_radius
	var stride := _profile.move_patrol_speed * delta
	for _leg in _route.places.size() + 1:
		_choose_stop(wanders)
		var walked := minf(stride, _walker.stride_to_arrive(0.0 if _walker.falls_short else radius))
		_walk(walked, radius)
		if movement != Percept.Movement.ARRIVED:
			break
		_route.is_stop_done = true
		_route.is_at_stop = is_to_post or not _route.is_post()
		stop_reached.emit(_route.point())
		if wait() != 0.0:
			break
		# Standing out the rest of the tick would make a lap longer the lower the tick rate.
		movement = Percept.Movement.UNDER_WAY
		stride -= walked
	_timer += delta
	var is_on_post := is_to_post and _route.is_at_stop and _walker.heading().is_zero_approx()
	_turn(_route.facing() if is_on_post else _walker.heading(), delta)


func _choose_stop(wanders: bool) -> void:
	var interval := _profile.patrol_wander_interval
	var is_restless := wanders and interval > 0.0 and _timer >= interval
	if _route.is_stop_done or is_restless or movement == Percept.Movement.FAILED:
		var count := _route.places.size()
		_route.index = _random.randi_range(0, count - 1) if wanders else (_route.index + 1) % count
		_route.is_stop_done = false
		_destination = Vector3.INF
		_timer = 0.0
	if not _destination.is_finite():
		var stop := _route.place()
		_go_to(_place_near(stop, _profile.patrol_wander_radius) if wanders else stop, not wanders)


func _investigate(delta: float) -> void:
	var towards := _to_last_known()
	if _destination.is_finite() or facing.dot(towards) >= FACING_ENOUGH * towards.length():
		_pursue(_profile.move_patrol_speed, delta)
	else:
		_turn(towards, delta)


func _pursue(speed: float, delta: float) -> void:
	if not last_known.is_finite() or speed == 0.0:
		_turn(_to_last_known(), delta)
		movement = Percept.Movement.FAILED
		return
	var drift := _destination.distance_to(last_known)
	if drift > RETARGET * _space.metre or (drift > 0.0 and _walker.path.size() <= 1):
		_go_to(last_known)
	_walk(speed * delta, _profile.move_arrive_radius)
	var faces_target := sees_target or movement == Percept.Movement.FAILED
	_turn(_to_last_known() if faces_target else _walker.heading(), delta)


func _search(delta: float) -> void:
	if not last_known.is_finite():
		last_known = _walker.at
	if not _destination.is_finite():
		_go_to(last_known)
	if movement == Percept.Movement.UNDER_WAY:
		_walk(_profile.move_patrol_speed * delta, _profile.move_arrive_radius)
		_turn(_walker.heading(), delta)
		_gaze = facing
		return
	_timer += delta
	var side := _walker.side if _timer <= SEARCH_PAUSE / 3.0 + Brain.TOLERANCE else -_walker.side
	_turn(_gaze.rotated(side * PI / 2.0), delta)
	if _timer >= SEARCH_PAUSE - Brain.TOLERANCE:
		_timer = 0.0
		_go_to(_place_near(last_known, _profile.search_radius))


## A random place within [param radius] of [param centre] along the floor.
func _place_near(centre: Vector3, radius: float) -> Vector3:
	for _attempt in TRIES:
		var direction := Vector2.from_angle(_random.randf() * TAU)
		var place := centre + Space.raised(direction * radius * sqrt(_random.randf()))
		if _space.walking_distance(centre, place) <= radius:
			return _space.find_path(centre, place)[-1]
	return centre


func _go_to(place: Vector3, is_thorough: bool = false) -> void:
	_walker.head_for(place, is_thorough)
	_destination = place
	_route.is_at_stop = false
	movement = Percept.Movement.UNDER_WAY


## A move to a place that cannot be reached fails only at the nearest place that can.
func _walk(stride: float, arrive_radius: float) -> void:
	if movement != Percept.Movement.UNDER_WAY:
		return
	_walker.advance(stride)
	if _walker.has_arrived(0.0 if _walker.falls_short else arrive_radius):
		movement = Percept.Movement.FAILED if _walker.falls_short else Percept.Movement.ARRIVED
	elif _walker.gives_up():
		movement = Percept.Movement.FAILED


func _turn(towards: Vector2, delta: float) -> void:
	if towards.length() < 1e-4 * _space.metre:
		return
	var most := deg_to_rad(_profile.move_turn_rate) * delta if delta < INF else PI
	var angle := facing.angle_to(towards)
	if angle * _walker.side < ABOUT_TURN - PI and most < PI:
		angle += _walker.side * TAU
	facing = facing.rotated(clampf(angle, -most, most)).normalized()


func _to_last_known() -> Vector2:
	return Space.flat(last_known - _walker.at) if last_known.is_finite() else Vector2.ZERO
