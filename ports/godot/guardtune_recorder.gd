class_name GuardtuneRecorder
extends Node
## Writes attempts, positions and the guards' decisions as the CSV files that `guardtune fit` reads.
##
## Call [method begin] when an attempt starts, and [method end] when it is over. Rows are added to
## the files that are there, so one folder can gather many sittings.

const Brain := preload("guardtune_brain.gd")
const Percept := preload("guardtune_percept.gd")

const ATTEMPTS: String = "attempt,level,player,tier,ending,episode_time,chases,x,y,z"
const POSITIONS: String = "attempt,time,x,y,z"
const GUARDS: String = (
	"attempt,guard,kind,dt,time_in_state,state,action,role,awareness,sees,distance,bearing,light,"
	+ "speed,hears,called,found_body,target_dead,bumped,in_range,arrived,failed,wait"
)
## Seconds between two positions.
const PERIOD: float = 1.0
## Seconds that stand for the wait at a post.
const ENDLESS: float = 1e6

## As the experiment names it.
@export var level: String = ""
## Whoever is playing, if you tell your players apart.
@export var player_name: String = ""
## The difficulty, if the experiment has tiers.
@export var tier: String = ""
## The player's body. Without one, it takes the first node in the group "player".
@export var target: Node
## Guards with a body of your own. It finds the others itself.
@export var more_guards: Array[Node] = []
## Also writes every decision of every guard, for `fit --brain`. That is a row a tick for each.
@export var logs_guards: bool = false
@export var folder: String = "user://guardtune"

var _attempt := ""
var _time: float = 0.0
var _next_position: float = 0.0
var _chases: int = 0
var _is_chased := false
var _metre: float = 1.0
var _brains: Array[Brain] = []
var _positions: FileAccess
var _decisions: FileAccess


func _physics_process(delta: float) -> void:
	if _attempt.is_empty():
		return
	_time += delta
	_follow()


func _exit_tree() -> void:
	end("abandoned")


## Starts an attempt, and gives up any that is under way.
func begin() -> void:
	end("abandoned")
	if not is_instance_valid(target):
		target = get_tree().get_first_node_in_group(&"player")
	_attempt = "a%d-%d" % [int(Time.get_unix_time_from_system()), Time.get_ticks_usec()]
	_time = 0.0
	_next_position = 0.0
	_chases = 0
	_is_chased = false
	_positions = _open("positions.csv", POSITIONS)
	_decisions = _open("guards.csv", GUARDS) if logs_guards else null
	_follow()


## [param ending] is "caught", "finished", "timeout" or "abandoned".
func end(ending: String) -> void:
	if _attempt.is_empty():
		return
	_follow()
	var row := [_attempt, level, player_name, tier, ending, "%.3f" % _time, _chases]
	_write(_open("attempts.csv", ATTEMPTS), row + _place())
	for brain in _brains:
		brain.on_decision = Callable()
	_brains.clear()
	_attempt = ""
	_positions = null
	_decisions = null


## Guards may come and go, and one that is given another profile has a new brain.
func _follow() -> void:
	var was_chased := _is_chased
	_is_chased = false
	for guard in get_tree().get_nodes_in_group(&"guardtune_guards") + more_guards:
		var brain: Brain = guard.get(&"brain") if is_instance_valid(guard) else null
		if brain and brain not in _brains:
			_brains.append(brain)
			_metre = brain.profile.units_per_metre
			brain.on_decision = _log.bind(brain, _brains.size()) if _decisions else Callable()
		_is_chased = _is_chased or (brain != null and brain.role == &"chasing")
	_chases += 1 if _is_chased and not was_chased else 0
	if _time >= _next_position - Brain.TOLERANCE:
		_next_position += PERIOD
		_write(_positions, [_attempt, "%.3f" % _time] + _place())


## In metres. A place in 2D has no z.
func _place() -> Array:
	var at: Variant = target.get(&"global_position") if is_instance_valid(target) else null
	if at is Vector3:
		return ["%.2f" % at.x, "%.2f" % at.y, "%.2f" % at.z]
	if at is Vector2:
		return ["%.2f" % (at.x / _metre), "%.2f" % (at.y / _metre), ""]
	return ["", "", ""]


func _log(percept: Percept, delta: float, time: float, brain: Brain, number: int) -> void:
	var row := [_attempt, number, brain.profile.kind, "%.7f" % delta, "%.7f" % time]
	row += [brain.state, brain.action, brain.role, "%.7f" % brain.awareness, int(percept.sees)]
	var seen := [percept.distance / _metre, percept.bearing, percept.light, percept.speed / _metre]
	for value in PackedFloat64Array(seen):
		row.append("%.7f" % value if percept.sees else "")
	var flags: Array[bool] = [percept.heard, percept.called, percept.found_body]
	flags.append_array([percept.target_dead, percept.bumped, percept.in_range])
	flags.append(percept.movement == Percept.Movement.ARRIVED)
	flags.append(percept.movement == Percept.Movement.FAILED)
	for flag in flags:
		row.append(int(flag))
	row.append("%.7f" % minf(percept.wait, ENDLESS) if percept.wait >= 0.0 else "")
	_write(_decisions, row)


func _open(file_name: String, headings: String) -> FileAccess:
	DirAccess.make_dir_recursive_absolute(folder)
	var path := folder.path_join(file_name)
	var is_new := not FileAccess.file_exists(path)
	var file := FileAccess.open(path, FileAccess.WRITE if is_new else FileAccess.READ_WRITE)
	if not file:
		push_error("guardtune: cannot write %s" % path)
	elif is_new:
		file.store_line(headings)
	else:
		file.seek_end()
	return file


## A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first.
static func _write(file: FileAccess, row: Array) -> void:
	var cells := PackedStringArray()
	for text in PackedStringArray(row):
		var is_formula := text.strip_edges().left(1) in ["=", "+", "-", "@"]
		cells.append("'" + text if is_formula and not text.is_valid_float() else text)
	if file:
		file.store_csv_line(cells)
