extends CharacterBody3D
## The body of the rusher in 3D.

const Space := preload("guardtune/guardtune_space_3d.gd")

## Metres by which a trial move keeps off the floor.
const CLEARANCE: float = 0.05

## What the guards' senses read.
var guardtune_noise: float
var guardtune_light: float
var space := Space.new(self)


func is_free(from: Vector3, to: Vector3) -> bool:
	var pose := Transform3D(Basis.IDENTITY, Vector3(from.x, position.y + CLEARANCE, from.z))
	return not test_move(pose, (to - from).slide(Vector3.UP))
