extends Node
## A level that episodes are played on. A place is a Vector3, where 2D's (x, y) is (x, 0, y).

## The level as the protocol gives it.
var plan: Dictionary
## Where its guards stand and walk for the present request.
var guards: Array
## The parent of the episodes that are under way.
var episodes := Node.new()
## Units to the metre.
var metre: float = 1.0


func _init(level_plan: Dictionary) -> void:
	plan = level_plan
	add_child(episodes)


## Raises the walls, and bakes the navigation mesh.
func build() -> void:
	pass


## A new node that holds a player, its goals in the group "goal", and the guards with their paths.
func make_actors(_random: RandomNumberGenerator) -> Node:
	return null


func light_at(_place: Vector3) -> float:
	return 1.0


## The [column, row] of a place, or nothing if the level cannot tell.
func to_cells(_place: Vector3) -> Array[float]:
	return []
