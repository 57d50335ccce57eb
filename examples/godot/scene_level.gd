extends "level.gd"
## A level that guardtune imported from a scene of this project, played in that very scene.

var _scene: PackedScene


## Where the scene of a level would be.
static func path_of(level_plan: Dictionary) -> String:
	return "res://levels/%s.tscn" % str(level_plan.name).validate_filename()


func build() -> void:
	_scene = load(path_of(plan))
	var scenery := _scene.instantiate()
	scenery.get_node("Actors").free()
	add_child(scenery)
	var region := scenery.get_node("Navigation")
	if region is NavigationRegion2D:
		metre = plan.cell_pixels / plan.cell_size
		(region as NavigationRegion2D).bake_navigation_polygon(false)
	else:
		(region as NavigationRegion3D).bake_navigation_mesh(false)


func make_actors(_random: RandomNumberGenerator) -> Node:
	var whole := _scene.instantiate()
	var actors := whole.get_node("Actors")
	for node: Node in actors.find_children("*") + [actors]:
		node.owner = null
	whole.remove_child(actors)
	whole.free()
	return actors
