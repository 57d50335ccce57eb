extends Node
## Speaks guardtune's protocol: reads requests from standard input, and prints outcomes.

const Episode := preload("episode.gd")
const GridLevel := preload("grid_level.gd")
const Level := preload("level.gd")
const Limits := preload("limits.gd")
const Profile := preload("guardtune/guardtune_profile.gd")
const SceneLevel := preload("scene_level.gd")

## The game has none of the protocol's other features.
const READY: Dictionary = {
	"guardtune": "ready",
	"protocol": 1,
	"game": "guardtune's Godot example",
	"features": ["cones", "facings", "patrols"],
}
const NEWLINE: int = 10
## The ticks after which a new navigation mesh is on the map, where that is updated at once.
const SETTLING_TICKS: int = 3

## The levels, the player and the rules, as the first message gave them.
var _hello: Dictionary
var _level: Level


func _ready() -> void:
	if OS.has_environment("GUARDTUNE_WORKER"):
		await _serve()
	else:
		printerr("This project has nothing to show. Give it to guardtune as an --evaluator.")
	get_tree().quit()


func _serve() -> void:
	var message := _receive()
	while not message.is_empty():
		match message.guardtune:
			"hello":
				_hello = message
				_send(READY)
			"play":
				await _play(message)
		message = _receive()


## Bodies collide only with the level, so all of a request's episodes can share it at once.
func _play(request: Dictionary) -> void:
	var levels: Array = _hello.levels
	var plan: Dictionary = levels.filter(_is_named.bind(request.level))[0]
	var is_scene := ResourceLoader.exists(SceneLevel.path_of(plan))
	var guards: Array = request.get("guards", plan.guards)
	var missing := Limits.missing_feature(plan.merged({"guards": guards}, true), request, is_scene)
	if is_scene and "patrols" in _hello.features:
		missing = "way to move the guards of a scene"
	if missing:
		_send({"guardtune": "error", "message": "this example has no %s" % missing})
		return
	if not (_level and _level.plan == plan):
		await _enter(SceneLevel.new(plan) if is_scene else GridLevel.new(plan))
	_level.guards = guards

	var profiles: Dictionary[String, Profile] = {}
	for guard: Dictionary in request.export.guards:
		profiles[guard.kind] = Profile.from_dictionary(guard, _level.metre)
	for episode_seed: int in request.seeds:
		var episode := Episode.new(_level, _hello.sim, episode_seed)
		_level.episodes.add_child(episode)
		episode.begin(profiles, _hello.player, request.intruder)
		episode.ended.connect(_report.bind(request.id, episode_seed))
	while _level.episodes.get_child_count() > 0:
		await get_tree().physics_frame


func _enter(level: Level) -> void:
	if _level:
		_level.free()
	_level = level
	add_child(level)
	level.build()
	for _tick: int in SETTLING_TICKS:
		await get_tree().physics_frame


func _report(outcome: Dictionary, id: int, episode_seed: int) -> void:
	_send(outcome.merged({"guardtune": "outcome", "id": id, "seed": episode_seed}))


func _is_named(plan: Dictionary, wanted: String) -> bool:
	return plan.name == wanted


## Waits for the next message. It is empty once guardtune has closed the input.
func _receive() -> Dictionary:
	var line := PackedByteArray()
	while line.is_empty() or line[-1] != NEWLINE:
		# Asking for more could wait for bytes that come only after the answer.
		var byte := OS.read_buffer_from_stdin(1)
		if byte.is_empty():
			return {}
		line.append_array(byte)
	return JSON.parse_string(line.get_string_from_ascii())


func _send(message: Dictionary) -> void:
	print(JSON.stringify(message))
