class_name GuardtuneBrain
extends RefCounted
## The mind of one guard: an awareness meter and a table of transitions. It knows no scene.
##
## It reads its profile's table once, so make a new brain after changing the profile.

enum Subject {
	SEES,
	HEARS,
	CALLED,
	FOUND_BODY,
	SENSES,
	BUMPED,
	IN_RANGE,
	TARGET_DEAD,
	ARRIVED,
	FAILED,
	WAITED,
	AWARENESS,
	TIME,
	DISTANCE,
	BEARING,
	LIGHT,
	SPEED,
}

const Fuzzy := preload("guardtune_fuzzy.gd")
const Percept := preload("guardtune_percept.gd")
const Profile := preload("guardtune_profile.gd")
## Thresholds are met this close, so that eight ticks of 0.1 s count as 0.8 s.
const TOLERANCE: float = 1e-6
## Two bodies touch within this many metres.
const TOUCH: float = 0.6

var profile: Profile
## The meter, from 0 to 1.
var awareness: float = 0.0
## Seconds since the current state was entered.
var time_in_state: float = 0.0
## The name of the current state.
var state: StringName
## What the body should do, such as &"patrol" or &"chase".
var action: StringName
## What that counts as: &"calm", &"wary" or &"chasing".
var role: StringName
## If it is set, it is called after each decision with the percept, the delta, and the seconds that
## the guard had then been in its last state.
var on_decision: Callable

var _fuzzy: Fuzzy
var _main := Cone.new()
var _cones: Array[Cone] = []
var _states: Dictionary = {}
var _current: State


class Cone:
	var fov: float
	var radius: float
	var gain: float = 1.0
	var offset: float = 0.0

	## Degrees from its middle, from 0 to 180.
	func angle_to(bearing: float) -> float:
		return absf(fposmod(bearing - offset + 180.0, 360.0) - 180.0)

	func holds(distance: float, bearing: float) -> bool:
		return distance <= radius and angle_to(bearing) <= fov / 2.0


## It holds while its subject is from low to high. A flag is 0 or 1.
class Test:
	var subject: int
	var low: float = 1.0
	var high: float = INF
	var negated: bool


class Transition:
	var tests: Array[Test] = []
	## Empty to carry on.
	var to: StringName


class State:
	var action: StringName
	var role: StringName
	var transitions: Array[Transition] = []


func _init(guard: Profile) -> void:
	profile = guard
	_fuzzy = Fuzzy.new(profile)
	for written in profile.sight_cones:
		var cone := Cone.new()
		cone.fov = written.fov
		cone.radius = written.radius
		cone.gain = written.gain
		cone.offset = written.offset
		if cone.fov > 0.0 and cone.radius > 0.0:
			_cones.append(cone)
	for written in profile.brain_states:
		var made := State.new()
		made.action = written.action
		made.role = written.role
		_states[StringName(str(written.name))] = made
	for written in profile.brain_transitions:
		var transition := Transition.new()
		var texts: PackedStringArray = written["when"]
		for text in texts:
			transition.tests.append(_parse(text))
		transition.to = written.to
		var from: State = _states[StringName(str(written.from))]
		from.transitions.append(transition)
	reset()


## Makes it a calm guard in its first state.
func reset() -> void:
	awareness = 0.0
	enter(str(profile.brain_states[0].name))


## Puts it in a state, as when a saved game is loaded.
func enter(next: StringName) -> void:
	_current = _states[next]
	state = next
	action = _current.action
	role = _current.role
	time_in_state = 0.0


## Moves the meter by [param delta] seconds, then takes the first transition that holds.
## Returns whether a state was entered, in which case its action starts afresh.
func think(percept: Percept, delta: float) -> bool:
	awareness = _advance(percept, delta)
	time_in_state += delta
	var time := time_in_state
	var next := &""
	for transition in _current.transitions:
		if _holds(transition, percept):
			next = transition.to
			break
	if not next.is_empty():
		enter(next)
	if on_decision.is_valid():
		on_decision.call(percept, delta, time)
	return not next.is_empty()


## How alarming a sighting is: from 0 to 1, times the gain of the cone that makes the most of it.
func alarm(percept: Percept) -> float:
	var most := -1.0
	for cone in _cones:
		if cone.holds(percept.distance, percept.bearing):
			most = maxf(most, _alarm_in(cone, percept))
	var is_near := percept.distance <= profile.sight_near_radius
	var main := _main_cone()
	if most < 0.0 or is_near or main.holds(percept.distance, percept.bearing):
		most = maxf(most, _alarm_in(main, percept))
	return most


## The length of the main cone now.
func sight_radius() -> float:
	if role == &"chasing":
		return profile.sight_lose_interest_radius
	return profile.sight_detection_radius


## Fills in what it would make of a target if the line between them were clear: sees, distance,
## bearing, bumped and in_range. Returns whether that is anything, and so worth casting a ray.
func look(percept: Percept, distance: float, bearing: float, in_cover: bool) -> bool:
	var in_cone := distance <= sight_radius() and absf(bearing) <= profile.sight_fov / 2.0
	for cone in _cones:
		in_cone = in_cone or cone.holds(distance, bearing)
	var is_near := distance <= profile.sight_near_radius
	percept.distance = distance
	percept.bearing = bearing
	percept.bumped = distance <= TOUCH * profile.units_per_metre
	percept.in_range = distance <= profile.attack_range
	percept.sees = percept.bumped or is_near or (in_cone and not in_cover)
	return percept.sees or percept.in_range


## Whether it hears a noise, where a run is 1, from [param path_length] away along the floor.
func hears(path_length: float, noise: float) -> bool:
	var earshot := profile.hearing_radius * noise
	return earshot > 0.0 and path_length <= earshot


func _main_cone() -> Cone:
	_main.fov = profile.sight_fov
	_main.radius = profile.sight_detection_radius
	return _main


func _alarm_in(cone: Cone, percept: Percept) -> float:
	if profile.awareness_model != "fuzzy":
		return cone.gain
	var distance := percept.distance / maxf(cone.radius, 1e-9)
	var bearing := cone.angle_to(percept.bearing) / maxf(cone.fov / 2.0, 1e-9)
	var speed := percept.speed / profile.units_per_metre
	return cone.gain * _fuzzy.alarm(PackedFloat64Array([distance, bearing, percept.light, speed]))


func _advance(percept: Percept, delta: float) -> float:
	var is_instant := profile.awareness_model == "instant"
	var has_lead := percept.called or percept.found_body
	var suspicious := profile.awareness_suspicious
	if percept.bumped or (percept.sees and (is_instant or awareness >= 1.0)):
		return 1.0
	if is_instant:
		return suspicious if percept.heard or has_lead else 0.0
	var level := maxf(awareness, suspicious) if has_lead else awareness
	var rise := profile.awareness_gain * delta
	var by_ear := maxf(minf(level + rise, suspicious), level) if percept.heard else 0.0
	if percept.sees:
		return maxf(minf(level + rise * alarm(percept), 1.0), by_ear)
	if percept.heard:
		return by_ear
	return level if has_lead else maxf(level - profile.awareness_decay * delta, 0.0)


func _parse(text: String) -> Test:
	var test := Test.new()
	test.negated = text.begins_with("not ")
	var words := text.trim_prefix("not ").split(" ")
	test.subject = Subject[words[0].to_upper()]
	if words.size() == 3:
		var is_length := test.subject in [Subject.DISTANCE, Subject.SPEED]
		var slack := TOLERANCE * (profile.units_per_metre if is_length else 1.0)
		var threshold := profile.number(words[2])
		test.low = maxf(threshold - slack, 0.0) if words[1] == ">=" else 0.0
		test.high = INF if words[1] == ">=" else threshold + slack
	return test


func _holds(transition: Transition, percept: Percept) -> bool:
	for test in transition.tests:
		var value := _value(test.subject, percept)
		if (value >= test.low and value <= test.high) == test.negated:
			return false
	return true


## What is measured on the target is -1 while it is unseen, which meets no threshold.
func _value(subject: int, percept: Percept) -> float:
	if subject < Subject.AWARENESS:
		return 1.0 if _flag(subject, percept) else 0.0
	if subject == Subject.AWARENESS:
		return awareness
	if subject == Subject.TIME:
		return time_in_state
	if not percept.sees:
		return -1.0
	var seen: Array[float] = [percept.distance, absf(percept.bearing), percept.light, percept.speed]
	return seen[subject - Subject.DISTANCE]


func _flag(subject: int, percept: Percept) -> bool:
	var holds := false
	match subject:
		Subject.SEES:
			holds = percept.sees
		Subject.SENSES:
			holds = percept.sees or percept.heard or percept.called or percept.found_body
		Subject.ARRIVED:
			holds = percept.movement == Percept.Movement.ARRIVED
		Subject.FAILED:
			holds = percept.movement == Percept.Movement.FAILED
		Subject.WAITED:
			var wait := percept.wait if percept.wait >= 0.0 else profile.patrol_wait
			holds = time_in_state >= wait - TOLERANCE
		Subject.IN_RANGE:
			holds = percept.in_range
		Subject.HEARS:
			holds = percept.heard
		Subject.CALLED:
			holds = percept.called
		Subject.FOUND_BODY:
			holds = percept.found_body
		Subject.BUMPED:
			holds = percept.bumped
		Subject.TARGET_DEAD:
			holds = percept.target_dead
	return holds
