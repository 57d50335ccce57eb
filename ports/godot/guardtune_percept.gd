class_name GuardtunePercept
extends RefCounted
## What the senses and the legs tell a guard's brain in one tick, in the units of its profile.

enum Movement { UNDER_WAY, ARRIVED, FAILED }

## The target is in view. The next four count only while it is.
var sees: bool = false
## From the guard to the target.
var distance: float = 0.0
## Degrees off the way that the guard faces: positive to its right, and negative to its left.
var bearing: float = 0.0
## How well lit the target is, from 0 to 1.
var light: float = 0.0
## The target's speed.
var speed: float = 0.0
## The target can be heard.
var heard: bool = false
## Another guard has called out. Keep it set while this one is on its way to the place.
var called: bool = false
## It has noticed a fallen guard. Keep it set while this one is on its way there.
var found_body: bool = false
## The target has no health left.
var target_dead: bool = false
## The target touched the guard.
var bumped: bool = false
## The target is within attack_range, with a clear line.
var in_range: bool = false
## How the current action's move is going. One that cannot reach its goal has FAILED only once the
## guard is as near as it can get.
var movement: Movement = Movement.UNDER_WAY
## Seconds to wait at the current stop; below 0, the profile's patrol_wait.
var wait: float = -1.0


## Goes back to sensing nothing.
func clear() -> void:
	sees = false
	heard = false
	called = false
	found_body = false
	target_dead = false
	bumped = false
	in_range = false
	movement = Movement.UNDER_WAY
	wait = -1.0
