extends RefCounted
## The timers for a guard's attack and its call-out. Each is advanced once a tick, after thinking.

const Brain := preload("guardtune_brain.gd")
const Percept := preload("guardtune_percept.gd")

## Seconds after one call-out has got through before the next can begin.
const CALL_PAUSE: float = 1.0

var _brain: Brain
## Seconds of the present wind-up, and of cooldown left.
var _wound: float = 0.0
var _cooldown: float = 0.0
## Seconds until the call that is under way gets through, or INF, and until it can call again.
var _calling: float = INF
var _call_pause: float = 0.0


func _init(brain: Brain) -> void:
	_brain = brain


## Whether it lands a blow in this tick.
func strikes(percept: Percept, delta: float) -> bool:
	_cooldown -= delta
	if _brain.action != &"attack" or not percept.in_range or _cooldown > delta / 2.0:
		_wound = 0.0
	elif _wound < _brain.profile.attack_wind_up - delta / 2.0:
		_wound += delta
	else:
		_wound = 0.0
		_cooldown = _brain.profile.attack_cooldown
		return true
	return false


## Whether a call of its own gets through in this tick.
func calls_out(percept: Percept, delta: float) -> bool:
	if _brain.profile.call_out_effect != "catch" and _brain.profile.call_out_radius <= 0.0:
		return false
	_call_pause -= delta
	_calling -= delta
	var is_alarmed := _brain.role == &"chasing" or _brain.action == &"call_out"
	# Passing on another's call would let two guards keep each other alarmed for ever.
	var is_first_hand := percept.sees or percept.heard
	if _calling == INF and is_alarmed and is_first_hand and _call_pause <= delta / 2.0:
		_calling = _brain.profile.call_out_delay
	if _calling > delta / 2.0:
		return false
	_calling = INF
	_call_pause = CALL_PAUSE
	return true
