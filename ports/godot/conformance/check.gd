extends SceneTree
## Replays each trace in this folder through its guard's brain, and exits with 1 if one differs.
##
## godot --headless -s res://FOLDER/conformance/check.gd

const Brain := preload("../guardtune_brain.gd")
const Percept := preload("../guardtune_percept.gd")
const Profile := preload("../guardtune_profile.gd")
const ENDING: String = ".trace.txt"
const MARGIN: float = 1e-4


func _initialize() -> void:
	var script: Script = get_script()
	var folder := script.resource_path.get_base_dir()
	var results: Array[bool] = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(ENDING):
			var path := folder.get_base_dir().path_join(file.trim_suffix(ENDING) + ".tres")
			var profile: Profile = load(path)
			var trace := FileAccess.get_file_as_string(folder.path_join(file))
			results.append(profile != null and replay(profile, trace))
	quit(1 if results.is_empty() or results.has(false) else 0)


## Prints how a brain fared on a trace, and returns whether it agreed throughout.
static func replay(profile: Profile, trace: String) -> bool:
	var brain := Brain.new(profile)
	var ticks := 0
	var gap := 0.0
	for line in trace.split("\n", false):
		if line.begins_with("#"):
			continue
		var words := line.strip_edges().split(" ")
		var percept := _percept(words)
		var entered := brain.think(percept, words[0].to_float())
		var alarm := brain.alarm(percept) if percept.sees else 0.0
		var meter_gap := absf(brain.awareness - words[16].to_float())
		var alarm_gap := absf(alarm - words[17].to_float())
		var agrees := meter_gap <= MARGIN and alarm_gap <= MARGIN
		ticks += 1
		if brain.state != words[14] or entered != (words[15] == "1") or not agrees:
			var got := "%s %d %.7f %.7f" % [brain.state, int(entered), brain.awareness, alarm]
			printerr("%s: tick %d gave %s for: %s" % [profile.name, ticks, got, line])
			return false
		gap = maxf(gap, maxf(meter_gap, alarm_gap))
	print("%s: %d ticks agree, within %.9f" % [profile.name, ticks, gap])
	return ticks > 0


static func _percept(words: PackedStringArray) -> Percept:
	var percept := Percept.new()
	percept.sees = words[1] == "1"
	percept.distance = words[2].to_float()
	percept.bearing = words[3].to_float()
	percept.light = words[4].to_float()
	percept.speed = words[5].to_float()
	percept.heard = words[6] == "1"
	percept.called = words[7] == "1"
	percept.found_body = words[8] == "1"
	percept.target_dead = words[9] == "1"
	percept.bumped = words[10] == "1"
	percept.in_range = words[11] == "1"
	percept.movement = words[12].to_int() as Percept.Movement
	percept.wait = words[13].to_float()
	return percept
