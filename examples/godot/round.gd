extends RefCounted
## The stops that a guard makes while nothing disturbs it, and how far round them it has got.

const Level := preload("level.gd")
const Profile := preload("guardtune/guardtune_profile.gd")

## The way to look while waiting; zero for the way that the guard came.
var facing := Vector3.ZERO
## Whether the guard stands at the stop now, and whether it has been there.
var is_at_stop := false
var is_stop_done := false

var _level: Level
var _stops: Array[Vector3] = []
## Seconds at each stop; below 0 for the profile's own wait.
var _waits: Array[float] = []
var _index := 0


## How far a guard has come from its last stop, and how long it has then stood at the next.
class Moment:
	var metres_walked: float
	var seconds_waited: float


func _init(level: Level, placement: Dictionary) -> void:
	_level = level
	var route: Array = placement.route
	var order := range(route.size())
	if placement.patrol == "ping_pong":
		order.append_array(range(route.size() - 2, 0, -1))
	for point: int in order:
		_stops.append(level.to_world(route[point]))
		var stated: bool = placement.has("waits") and placement.waits[point] != null
		_waits.append(placement.waits[point] if stated else -1.0)
	if placement.has("facing") or is_post():
		facing = Vector3.RIGHT.rotated(Vector3.DOWN, deg_to_rad(placement.get("facing", 0.0)))


func is_post() -> bool:
	return _stops.size() == 1


## The stop that the guard is making for, or is at.
func stop() -> Vector3:
	return _stops[_index]


func last_stop() -> Vector3:
	return _stops[_index - 1]


## As a percept takes it.
func wait() -> float:
	if not is_at_stop:
		return -1.0
	return INF if is_post() else _waits[_index]


func arrive() -> void:
	is_at_stop = true
	is_stop_done = true


func move_on() -> void:
	_index = (_index + 1) % _stops.size()
	is_stop_done = false


## Picks any moment of the lap, each as likely as another, and makes its stop the present one.
func draw_moment(profile: Profile, random: RandomNumberGenerator) -> Moment:
	var moment := Moment.new()
	var speed := profile.move_patrol_speed
	if is_post() or speed == 0.0:
		moment.seconds_waited = random.randf() * profile.patrol_sweep_period
		return moment
	var lengths := PackedFloat32Array()
	var durations := PackedFloat32Array()
	for index: int in _stops.size():
		lengths.append(_level.walking_distance(_stops[index - 1], _stops[index]))
		var pause := _waits[index] if _waits[index] >= 0.0 else profile.patrol_wait
		durations.append(lengths[index] / speed + pause)
	_index = random.rand_weighted(durations)
	var seconds := random.randf() * durations[_index]
	moment.metres_walked = minf(seconds * speed, lengths[_index])
	moment.seconds_waited = seconds - moment.metres_walked / speed
	return moment
