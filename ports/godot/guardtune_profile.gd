class_name GuardtuneProfile
extends Resource
## One kind of guard: its numbers, its fuzzy rules and its brain's table.
##
## Lengths are in units: metres in a 3D export, and pixels in a 2D one.

const Profile := preload("guardtune_profile.gd")
const FORMAT: int = 1
## The properties that are lengths or speeds.
const LENGTHS: Array[String] = [
	"sight_near_radius",
	"sight_chase_radius",
	"sight_detection_radius",
	"sight_lose_interest_radius",
	"hearing_radius",
	"move_patrol_speed",
	"move_chase_speed",
	"move_arrive_radius",
	"move_separation",
	"patrol_wander_radius",
	"search_radius",
	"search_spread",
	"attack_range",
	"call_out_radius",
	"squad_spacing",
	"squad_separation",
	"takedown_range",
]

## The version of this layout.
@export var format: int = FORMAT
## Its name in the export.
@export var name: String = ""
## The tier of the ladder; empty if there is none.
@export var tier: String = ""
## The kind, as levels name it; empty for the base profile.
@export var kind: String = ""
## The level that it is for; empty if it is for any.
@export var level: String = ""
## The guard of that level whose own values it has, by name or number; empty for any other.
@export var guard: String = ""
## The run or profile, and the version of guardtune.
@export var made_from: String = ""
## The scale of every length and speed here, and of those in percepts.
@export var units_per_metre: float = 1.0

@export_group("Sight", "sight_")
## Whole angle of the view cone (degrees).
@export var sight_fov: float = 90.0
## Sees in any direction, and into cover, this close (units).
@export var sight_near_radius: float = 1.0
## Starts a chase only this close (units).
@export var sight_chase_radius: float = 7.0
## Length of the view cone (units).
@export var sight_detection_radius: float = 11.0
## Length of the view cone in a chase (units).
@export var sight_lose_interest_radius: float = 16.0
## More cones. Each has a name, a fov, a radius (units), a gain, and an offset to the right.
@export var sight_cones: Array[Dictionary] = []

@export_group("Hearing", "hearing_")
## How far a noise of 1 carries along the floor (units).
@export var hearing_radius: float = 6.0

@export_group("Awareness", "awareness_")
## What sets the pace of the meter.
@export_enum("fuzzy", "constant", "instant") var awareness_model: String = "fuzzy"
## How fast awareness fills at full alarm (a second).
@export var awareness_gain: float = 1.5
## How fast awareness drains (a second).
@export var awareness_decay: float = 0.25
## Awareness at which it gives up.
@export var awareness_lose_interest: float = 0.15
## Awareness at which it turns wary.
@export var awareness_suspicious: float = 0.3
## Awareness at which it chases.
@export var awareness_chase: float = 0.9

@export_group("Move", "move_")
## Speed when not chasing (units a second).
@export var move_patrol_speed: float = 1.5
## Speed in a chase (units a second).
@export var move_chase_speed: float = 4.2
## Fastest turn (degrees a second).
@export var move_turn_rate: float = 240.0
## A place counts as reached this close (units).
@export var move_arrive_radius: float = 0.5
## Gap kept from other guards; 0 is none (units).
@export var move_separation: float = 0.0

@export_group("Patrol", "patrol_")
## Time spent at each stop (seconds).
@export var patrol_wait: float = 1.5
## Whole angle that the gaze covers at a stop (degrees).
@export var patrol_sweep: float = 60.0
## Time for one sweep, there and back (seconds).
@export var patrol_sweep_period: float = 4.0
## How far a wanderer strays from its route's points (units).
@export var patrol_wander_radius: float = 8.0
## A wanderer changes its mind this often; 0 is never (seconds).
@export var patrol_wander_interval: float = 0.0

@export_group("Search", "search_")
## Time spent searching (seconds).
@export var search_duration: float = 8.0
## How it picks where to look.
@export_enum("random", "occupancy") var search_method: String = "random"
## How far it looks around the last known position (units).
@export var search_radius: float = 5.0
## How fast an occupancy search widens (units a second).
@export var search_spread: float = 4.5

@export_group("Attack", "attack_")
## Reach (units).
@export var attack_range: float = 0.8
## Time in range before a blow lands (seconds).
@export var attack_wind_up: float = 0.0
## Health that a blow takes.
@export var attack_damage: float = 100.0
## Pause after a blow (seconds).
@export var attack_cooldown: float = 1.0

@export_group("Call Out", "call_out_")
## What a call-out does.
@export_enum("alert", "catch") var call_out_effect: String = "alert"
## How far an alert carries; 0 is nowhere (units).
@export var call_out_radius: float = 0.0
## Time for a call-out to get through (seconds).
@export var call_out_delay: float = 1.0

@export_group("Squad", "squad_")
## Gap that a follower keeps (units).
@export var squad_spacing: float = 1.5
## Pull towards its place behind the leader (a second).
@export var squad_cohesion: float = 1.0
## Share of the squad's velocity that it copies.
@export var squad_alignment: float = 0.8
## Push from a squadmate on the same spot (units a second).
@export var squad_separation: float = 4.0

@export_group("Takedown", "takedown_")
## Angle behind it that is open to a takedown; 0 is none (degrees).
@export var takedown_arc: float = 150.0
## How close a takedown must be (units).
@export var takedown_range: float = 1.5
## How long a takedown holds the intruder up (seconds).
@export var takedown_time: float = 1.0

@export_group("Fuzzy", "fuzzy_")
## How strongly alarm is none always holds.
@export var fuzzy_calm: float = 0.3
## Each has a variable, a name, and three or four points. Those of speed are in metres a second.
@export var fuzzy_terms: Array[Dictionary] = []
## Each has a name, a condition with its operators after their operands, an outcome and a weight.
@export var fuzzy_rules: Array[Dictionary] = []

@export_group("Brain", "brain_")
## Each has a name and a value.
@export var brain_numbers: Array[Dictionary] = []
## Each has a name, an action and a role. A guard starts in the first.
@export var brain_states: Array[Dictionary] = []
## Each has from, when and to. The first from the current state whose tests all hold decides.
@export var brain_transitions: Array[Dictionary] = []


## Makes a profile from one of the "guards" of a JSON export, with its lengths in [param units]
## to the metre. Returns null if it is of a format that this script does not know.
static func from_dictionary(written: Dictionary, units: float = 1.0) -> Profile:
	if written.get("format") != FORMAT:
		push_error("guardtune: cannot read a guard of format %s" % written.get("format"))
		return null
	var profile := Profile.new()
	for key in PackedStringArray(written.keys()):
		if not written[key] is Dictionary:
			profile.set(key, written[key])
			continue
		var section: Dictionary = written[key]
		for inner in PackedStringArray(section.keys()):
			var property := "%s_%s" % [key, inner]
			if section[inner] is Array:
				var rows: Array = section[inner]
				profile.set(property, Array(rows.duplicate(true), TYPE_DICTIONARY, "", null))
			else:
				profile.set(property, section[inner])
	if units != profile.units_per_metre:
		profile._rescale(units)
	return profile


## The value of a threshold as a test writes it: a key such as "sight.fov", or a plain number.
func number(threshold: String) -> float:
	if threshold.is_valid_float():
		return threshold.to_float()
	for own in brain_numbers:
		if threshold == "brain.numbers.%s" % own.name:
			return own.value
	var value: Variant = get(threshold.replace(".", "_"))
	if value is float:
		return value
	push_error("guardtune: %s has no number %s" % [name, threshold])
	return NAN


func _rescale(units: float) -> void:
	var factor := units / units_per_metre
	units_per_metre = units
	for property in LENGTHS:
		set(property, get(property) * factor)
	for cone in sight_cones:
		cone.radius *= factor
	var lengths := {}
	for transition in brain_transitions:
		var tests: Array = transition["when"]
		for index in tests.size():
			var words := str(tests[index]).split(" ")
			if words.size() < 3 or words[-3] not in ["distance", "speed"]:
				continue
			lengths[words[-1]] = true
			if words[-1].is_valid_float():
				words[-1] = String.num(words[-1].to_float() * factor, 12)
				tests[index] = " ".join(words)
	for own in brain_numbers:
		if lengths.has("brain.numbers.%s" % own.name):
			own.value *= factor
