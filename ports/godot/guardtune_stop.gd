class_name GuardtuneStop
extends Resource
## How a guard waits at one point of its path.

## The point's index in the path, from 0.
@export var point: int = 0
## Seconds to wait there. At 0 the guard walks through, and below 0 it keeps to its profile's wait.
@export var wait: float = -1.0
## Whether it turns to [member facing] there, or looks the way that it came.
@export var has_facing: bool = false
## Degrees from +X, where 90 is +Y in 2D and +Z in 3D, as in a level file.
@export_range(-180.0, 360.0) var facing: float = 0.0
