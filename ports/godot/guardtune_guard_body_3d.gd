class_name GuardtuneGuardBody3D
extends CharacterBody3D
## A whole guard, which patrols, investigates, chases, attacks and searches. It looks along -Z.
##
## It walks on the scene's navigation, or where there is none walks straight and slides along walls.
## It falls under gravity unless its motion mode is floating. Distances are in metres.

## A state was entered, so its action starts afresh.
signal state_entered(state: StringName, action: StringName)
## It came to a point of its path.
signal stop_reached(point: int)
## It began a chase.
signal spotted
## It gave up a chase.
signal lost
## Its call-out got through.
signal called_out
## It landed a blow.
signal attacked(damage: float)
## Its blow took the last of [member target_health], or its call-out is one that catches.
signal caught

const Brain := preload("guardtune_brain.gd")
const Controller := preload("guardtune_controller.gd")
const Profile := preload("guardtune_profile.gd")
const Route := preload("guardtune_route.gd")
const Space := preload("guardtune_space_3d.gd")
const Stop := preload("guardtune_stop.gd")

## One of the exported resources. Setting it starts the guard afresh, from where it stands.
@export var profile: Profile:
	set(value):
		profile = value
		brain = Brain.new(value) if value else null
		restart()
		if value and value.units_per_metre != 1.0:
			push_warning("guardtune: %s is in pixels; export it with --3d" % value.name)
## Whom it watches for. Without one, it takes the first node in the group "player".
@export var target: Node3D
## The damage, from all guards together, that makes a catch. The count then starts again.
@export var target_health: float = 100.0
## Shows what it can see, coloured by its role.
@export var draws_cones: bool = false

@export_group("Patrol")
## Its points are the stops, and its curves are ignored. Without one, the guard keeps a post where
## it was placed. Setting it starts the guard afresh.
@export var path: Path3D:
	set(value):
		path = value
		restart()
## Auto is a loop on a path that ends where it starts, and otherwise a ping-pong.
@export var patrol: Route.Patrol = Route.Patrol.AUTO
## Waits and facings for single points of the path.
@export var stops: Array[Stop] = []
## Starts at a random moment of its patrol, as it was simulated, and not where it was placed.
@export var starts_at_random: bool = false
## Any but 0 makes its choices the same in every run.
@export var random_seed: int = 0

@export_group("Body")
## Turns this node to [member facing]. Switch it off to turn a model yourself.
@export var turns_body: bool = true
## The physics layers that block its sight.
@export_flags_3d_physics var sight_mask: int = 1
## The layers of the navigation regions that it walks on.
@export_flags_3d_navigation var navigation_layers: int = 1
## Metres above its origin from which it looks.
@export var eye_height: float = 1.5
## Metres above the target's origin at which it looks.
@export var target_height: float = 1.0
## Metres of the highest step that it climbs. Keep it above what the navigation mesh allows.
@export var step_height: float = 0.5

## Its state, action, role and awareness.
var brain: Brain
## The way that it looks.
var facing: Vector3:
	get:
		return Space.raised(_controller.actions.facing if _controller.actions else _space.facing())
## Where it last sensed the target or was sent, or Vector3.INF for nowhere yet.
var last_known_position: Vector3:
	get:
		return _controller.actions.last_known if _controller.actions else Vector3.INF

var _space := Space.new(self)
var _controller := Controller.new(self, _space)


func _physics_process(delta: float) -> void:
	if _controller.is_ready(delta):
		tick(delta)


## Plays one physics tick. Call it yourself only after set_physics_process(false).
func tick(delta: float) -> void:
	_space.eye_height = eye_height
	_space.target_height = target_height
	_space.step_height = step_height
	_controller.tick(delta)


## Sends it to look into a place, as a call-out does, unless it senses the target.
func alert(place: Vector3) -> void:
	_controller.alert(place)


## Makes it calm on the next tick, and reads its path, patrol and stops again.
func restart() -> void:
	_controller.restart()
