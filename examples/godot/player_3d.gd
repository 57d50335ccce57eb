extends CharacterBody3D
## The body of the rusher in 3D.

const Space := preload("guardtune/guardtune_space_3d.gd")

## Keeps a trial move off the floor.
const CLEARANCE := Vector3(0.0, 0.05, 0.0)

## What the guards' senses read.
var guardtune_noise: float
var guardtune_light: float
var space := Space.new(self)


func is_free(from: Vector3, to: Vector3) -> bool:
	var pose := Transform3D(Basis.IDENTITY, from + CLEARANCE)
	return not test_move(pose, (to - from).slide(Vector3.UP))
