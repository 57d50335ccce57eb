extends Node
## One attempt on a level, from its seed to its outcome.

## The outcome has the keys of the protocol's message. The episode then frees itself.
signal ended(outcome: Dictionary)

const Brain := preload("guardtune/guardtune_brain.gd")
const Level := preload("level.gd")
const Profile := preload("guardtune/guardtune_profile.gd")
const Route := preload("route.gd")
const Rusher := preload("rusher.gd")

var _level: Level
var _rules: Dictionary
var _random := RandomNumberGenerator.new()
var _rusher: Rusher
var _guards: Array[Node] = []

var _time := 0.0
var _is_caught := false
var _is_chased := false
var _chase_times: Array[float] = []
## For each guard, the seconds that it has been wary with a clear line since it was last calm.
var _warned: Dictionary[Node, float] = {}
var _outcome: Dictionary = {}


func _init(level: Level, rules: Dictionary, episode_seed: int) -> void:
	_level = level
	_rules = rules
	_random.seed = episode_seed


## Every draw is made here and in one order, so that two profiles meet the same episode.
func begin(profiles: Dictionary[String, Profile], player: Dictionary, intruder: Dictionary) -> void:
	var actors := _level.make_actors(_random)
	add_child(actors)
	var body := _in_group(actors, &"player")[0]
	_guards = _in_group(actors, &"guardtune_guards")
	var gait: Dictionary = player.run
	_rusher = Rusher.new(body, _level, gait, 1.0 if _random.randf() < 0.5 else -1.0)
	for goal: Node in _in_group(actors, &"goal"):
		_rusher.goals.append(_rusher.space.place_of(goal))
	_rusher.speed = gait.speed * (1.0 + intruder.speed_variation * _random.randf_range(-1.0, 1.0))
	_rusher.reaction = intruder.reaction * _random.randf_range(0.5, 1.5)
	var variation := RandomNumberGenerator.new()
	variation.seed = _random.randi()
	_rusher.route = Route.new(body, _rusher.space, variation if intruder.route == "varied" else null)
	# On no layer, it cannot touch the bodies of other episodes.
	body.set(&"collision_layer", 0)
	for guard: Node in _guards:
		guard.set(&"collision_layer", 0)
		guard.set(&"profile", profiles[guard.get_meta(&"kind", "")])
		guard.set(&"target", body)
		guard.set(&"target_health", player.health)
		guard.set(&"starts_at_random", true)
		guard.set(&"random_seed", _random.randi() + 1)
		guard.connect(&"caught", func() -> void: _is_caught = true)
		# The episode plays each tick itself, so that it scores after everyone has moved.
		guard.set_physics_process(false)
		_warned[guard] = 0.0


func _physics_process(delta: float) -> void:
	_rusher.tick(_guards, _time, delta)
	for guard: Node in _guards:
		guard.call(&"tick", delta)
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
	for guard: Node in _guards:
		var brain: Brain = guard.get(&"brain")
		match brain.role:
			&"calm":
				_warned[guard] = 0.0
				continue
			&"wary":
				if _rusher.has_clear_line_to(guard):
					_warned[guard] += delta
			&"chasing":
				least_warning = minf(least_warning, _warned[guard])
		_outcome.get_or_add("noticed_at", _level.to_cells(_rusher.space.position()))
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
	_outcome.ended_at = _level.to_cells(_rusher.space.position())
	ended.emit(_outcome)
	queue_free()


static func _in_group(actors: Node, group: StringName) -> Array[Node]:
	return actors.get_children().filter(func(node: Node) -> bool: return node.is_in_group(group))
