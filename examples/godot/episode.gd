extends Node3D
## One attempt on a level, from its seed to its outcome.

## The outcome has the keys of the protocol's message. The episode then frees itself.
signal ended(outcome: Dictionary)

const Guard := preload("guardtune/guardtune_guard_body_3d.gd")
const Level := preload("level.gd")
const Placement := preload("placement.gd")
const Profile := preload("guardtune/guardtune_profile.gd")
const Rusher := preload("rusher.gd")

var _level: Level
var _rules: Dictionary
var _random := RandomNumberGenerator.new()
var _rusher: Rusher
var _guards: Array[Guard] = []

var _time := 0.0
var _is_caught := false
var _is_chased := false
var _chase_times: Array[float] = []
## For each guard, the seconds that it has been wary with a clear line since it was last calm.
var _warned: Dictionary[Guard, float] = {}
var _outcome: Dictionary = {}


func _init(level: Level, rules: Dictionary, episode_seed: int) -> void:
	_level = level
	_rules = rules
	_random.seed = episode_seed


## Every draw is made here and in one order, so that two profiles meet the same episode.
func begin(profiles: Dictionary[String, Profile], player: Dictionary, intruder: Dictionary) -> void:
	var gait: Dictionary = player.run
	_rusher = Rusher.new(_level, gait, 1.0 if _random.randf() < 0.5 else -1.0)
	var starts: Array = _level.plan.starts
	_rusher.position = _level.to_world(starts[_random.randi_range(0, starts.size() - 1)])
	for goal: Array in _level.plan.goals:
		_rusher.goals.append(_level.to_world(goal))
	_rusher.speed = gait.speed * (1.0 + intruder.speed_variation * _random.randf_range(-1.0, 1.0))
	_rusher.reaction = intruder.reaction * _random.randf_range(0.5, 1.5)
	add_child(_rusher)
	for placement: Dictionary in _level.plan.guards:
		var guard := Placement.make_guard(_level, placement, self)
		guard.profile = profiles[placement.get("kind", "")]
		guard.target = _rusher
		guard.target_health = player.health
		guard.random_seed = _random.randi() + 1
		guard.caught.connect(func() -> void: _is_caught = true)
		# The episode plays each tick itself, so that it scores after everyone has moved.
		guard.set_physics_process(false)
		_guards.append(guard)
		_warned[guard] = 0.0


func _physics_process(delta: float) -> void:
	_rusher.tick(_guards, _time, delta)
	for guard: Guard in _guards:
		guard.tick(delta)
	_time += delta
	_keep_score(delta)

	var was_chased := not _chase_times.is_empty()
	if _is_caught or (was_chased and _rules.caught_when == "chased"):
		_end("caught")
	elif _rusher.goals.is_empty():
		_end("getaway" if was_chased else "ghost")
	elif _time >= _rules.time_limit:
		_end("timeout")


func _keep_score(delta: float) -> void:
	var least_warning := INF
	for guard: Guard in _guards:
		match guard.brain.role:
			&"calm":
				_warned[guard] = 0.0
				continue
			&"wary":
				if _level.has_clear_line(guard.position, _rusher.position):
					_warned[guard] += delta
			&"chasing":
				least_warning = minf(least_warning, _warned[guard])
		_outcome.get_or_add("noticed_at", _level.to_cells(_rusher.position))
	if _is_chased:
		_chase_times[-1] += delta
	elif least_warning < INF:
		_chase_times.append(0.0)
		_outcome.get_or_add("warning_time", least_warning)
	_is_chased = least_warning < INF


func _end(ending: String) -> void:
	_outcome.ending = ending
	_outcome.episode_time = _time
	_outcome.chase_times = _chase_times
	_outcome.ended_at = _level.to_cells(_rusher.position)
	ended.emit(_outcome)
	queue_free()
