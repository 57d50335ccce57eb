extends "walker.gd"
## A guard's body. The exported node senses and decides, and this carries out what it asks for.

const Brain := preload("guardtune/guardtune_brain.gd")
const Mind := preload("guardtune/guardtune_guard_3d.gd")
const Percept := preload("guardtune/guardtune_percept.gd")
const Profile := preload("guardtune/guardtune_profile.gd")
const Round := preload("round.gd")

## A suspicious guard sets off once it faces the place to within this many radians.
const FACING_ENOUGH: float = 0.32
## A turn within this many radians of an about-turn goes to the guard's own side.
const ABOUT_TURN: float = 0.02
## A path that bends is kept until the target is this many metres from its end.
const RETARGET: float = 0.5
## Seconds that a search spends looking round at each place.
const SEARCH_PAUSE: float = 1.0

var profile: Profile
var brain: Brain

var _mind := Mind.new()
var _round: Round
var _random := RandomNumberGenerator.new()
var _movement := Percept.Movement.UNDER_WAY
## Whether the present action has picked a place to go to.
var _has_set_off := false
var _saw_target := false
## The middle of its sweep, and the seconds that it has been looking round.
var _gaze := Vector3.FORWARD
var _looking := 0.0
## Seconds into the present blow. It is below 0 while the guard recovers from the last.
var _swing := 0.0


func _init(in_level: Level, placement: Dictionary, its_profile: Profile, its_seed: int) -> void:
	super(in_level)
	_random.seed = its_seed
	side = 1.0 if _random.randf() < 0.5 else -1.0
	_round = Round.new(level, placement)
	_mind.profile = its_profile
	profile = its_profile
	brain = _mind.brain
	add_child(_mind)


## Puts it at a random moment of its patrol.
func begin(delta: float) -> void:
	var moment := _round.draw_moment(profile, _random)
	position = _round.last_stop()
	head_for(_round.stop())
	var behind := place_ahead(moment.metres_walked - 0.1)
	position = place_ahead(moment.metres_walked)
	_turn(_round.facing if _round.is_post() else position - behind, INF)
	for _tick: int in int(moment.seconds_waited / delta):
		act(delta)
		think(delta)


func act(delta: float) -> void:
	match brain.action:
		&"patrol":
			_patrol(delta)
		&"sweep":
			_looking += delta
			var phase := side * sin(TAU * _looking / profile.patrol_sweep_period)
			_turn(_gaze.rotated(Vector3.UP, deg_to_rad(profile.patrol_sweep / 2.0) * phase), delta)
		&"investigate":
			if _has_set_off or _facing().angle_to(_to_target()) < FACING_ENOUGH:
				_pursue(profile.move_patrol_speed, delta)
			else:
				_turn(_to_target(), delta)
		&"chase":
			_pursue(profile.move_chase_speed, delta)
		&"search":
			_search(delta)
		&"attack", &"watch", &"call_out":
			_turn(_to_target(), delta)


## Looks and listens for a running player, whose [param gait] is as the protocol gives it.
func sense(target: CharacterBody3D, gait: Dictionary) -> void:
	var at := target.position
	var light := minf(level.light_at(at) * gait.visibility, 1.0)
	_saw_target = _mind.look(at, level.has_clear_line, light, target.get_real_velocity().length())
	# The way along the floor is never shorter than the straight line, which is cheaper to try.
	if brain.hears(position.distance_to(at), gait.noise):
		_mind.listen(at, level.walking_distance(position, at), gait.noise)


## Lets the brain decide, and returns the damage that the guard then deals.
func think(delta: float) -> float:
	var is_in_range := _mind.percept.in_range
	_mind.percept.movement = _movement
	_mind.percept.wait = _round.wait()
	if _mind.think(delta):
		_movement = Percept.Movement.UNDER_WAY
		_has_set_off = false
		_looking = 0.0
		_gaze = _round.facing if _round.is_at_stop and _round.facing else _facing()
	if brain.action != &"attack" or not is_in_range:
		_swing = minf(_swing + delta, 0.0)
	elif _swing < profile.attack_wind_up:
		_swing += delta
	else:
		_swing = -profile.attack_cooldown
		return profile.attack_damage
	return 0.0


func _patrol(delta: float) -> void:
	var left_over := _walk_to_stop(profile.move_patrol_speed * delta, delta)
	# Standing out the rest of the tick would make a lap longer the lower the tick rate.
	if left_over > 0.0 and _round.wait() == 0.0:
		_walk_to_stop(left_over, delta)
	_turn(velocity, delta)


## Returns the metres of [param stride] that it did not need.
func _walk_to_stop(stride: float, delta: float) -> float:
	if _round.is_stop_done or _movement == Percept.Movement.FAILED:
		_round.move_on()
		_has_set_off = false
	if not _has_set_off:
		_go_to(_round.stop())
	var radius := 0.0 if _round.is_post() or _falls_short else profile.move_arrive_radius
	var needed := minf(stride, metres_to_arrive(radius))
	_walk(needed, radius, delta)
	if _movement == Percept.Movement.ARRIVED:
		_round.arrive()
		if _round.wait() == 0.0:
			_movement = Percept.Movement.UNDER_WAY
	return stride - needed


func _pursue(speed: float, delta: float) -> void:
	var target := _mind.last_known_position
	if not _has_set_off or _path.size() <= 1 or _path[-1].distance_to(target) > RETARGET:
		_go_to(target)
	_walk(speed * delta, profile.move_arrive_radius, delta)
	_turn(_to_target() if _saw_target or _movement == Percept.Movement.FAILED else velocity, delta)


func _search(delta: float) -> void:
	if not _has_set_off:
		_go_to(_mind.last_known_position)
	if _movement == Percept.Movement.UNDER_WAY:
		_walk(profile.move_patrol_speed * delta, profile.move_arrive_radius, delta)
		_turn(velocity, delta)
		_gaze = _facing()
		return
	_looking += delta
	_turn(Vector3.UP.cross(_gaze) * (side if _looking <= SEARCH_PAUSE / 3.0 else -side), delta)
	if _looking >= SEARCH_PAUSE:
		_looking = 0.0
		_go_to(_place_near(_mind.last_known_position, profile.search_radius))


func _place_near(centre: Vector3, radius: float) -> Vector3:
	for _attempt: int in 12:
		var direction := Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU)
		var place := centre + direction * radius * sqrt(_random.randf())
		if level.walking_distance(centre, place) <= radius:
			return place
	return centre


func _go_to(place: Vector3) -> void:
	head_for(place)
	_has_set_off = true
	_round.is_at_stop = false
	_movement = Percept.Movement.UNDER_WAY


## A move to a place that cannot be reached fails only at the nearest place that can.
func _walk(stride: float, arrive_radius: float, delta: float) -> void:
	velocity = Vector3.ZERO
	if _movement == Percept.Movement.UNDER_WAY:
		advance(stride, delta)
		if has_arrived(0.0 if _falls_short else arrive_radius):
			_movement = Percept.Movement.FAILED if _falls_short else Percept.Movement.ARRIVED
		elif stride == 0.0:
			_movement = Percept.Movement.FAILED


func _turn(towards: Vector3, delta: float) -> void:
	if not towards.is_zero_approx():
		var most := deg_to_rad(profile.move_turn_rate) * delta
		var angle := angle_difference(_mind.rotation.y, atan2(-towards.x, -towards.z))
		if angle * side < ABOUT_TURN - PI:
			angle += side * TAU
		_mind.rotation.y = wrapf(_mind.rotation.y + clampf(angle, -most, most), -PI, PI)


func _facing() -> Vector3:
	return -_mind.basis.z


func _to_target() -> Vector3:
	return _mind.last_known_position - position
