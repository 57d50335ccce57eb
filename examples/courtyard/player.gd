extends CharacterBody2D
## Moves with the keyboard, at the speeds that `guardtune init` gives the simulated players.

const PIXELS_PER_METRE: float = 32.0
## In metres a second.
const CROUCH_SPEED: float = 1.2
const WALK_SPEED: float = 2.2
const RUN_SPEED: float = 4.5

## The guards read this. A crouch halves it, as in the simulator.
var guardtune_light: float = 1.0


func _physics_process(_delta: float) -> void:
	var is_crouching := Input.is_action_pressed(&"crouch")
	var speed := RUN_SPEED if Input.is_action_pressed(&"run") else WALK_SPEED
	if is_crouching:
		speed = CROUCH_SPEED
	guardtune_light = 0.5 if is_crouching else 1.0
	modulate.a = guardtune_light
	velocity = Input.get_vector(&"left", &"right", &"up", &"down") * speed * PIXELS_PER_METRE
	move_and_slide()
