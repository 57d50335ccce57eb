extends CharacterBody2D
## The body of the rusher in 2D.

const Space := preload("guardtune/guardtune_space_2d.gd")

## What the guards' senses read.
var guardtune_noise: float
var guardtune_light: float
var space := Space.new(self)


func is_free(from: Vector3, to: Vector3) -> bool:
	return not test_move(Transform2D(0.0, Space.flat(from)), Space.flat(to - from))
