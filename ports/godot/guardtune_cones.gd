extends RefCounted
## The shape and colour of what a guard sees, cut short by walls.

const Brain := preload("guardtune_brain.gd")
const Space := preload("guardtune_space.gd")

const DEGREES_A_RAY: float = 3.0
const COLOURS: Dictionary = {
	&"calm": Color(0.4, 0.9, 0.5, 0.25),
	&"wary": Color(1.0, 0.8, 0.2, 0.3),
	&"chasing": Color(1.0, 0.25, 0.2, 0.3),
}


## Draws the main cone, the profile's other cones, and the circle in which it sees all round.
static func draw(brain: Brain, space: Space, facing: Vector2, target: Node) -> void:
	var profile := brain.profile
	var triangles := _fan(space, facing, profile.sight_fov, brain.sight_radius(), target)
	for cone in profile.sight_cones:
		triangles += _fan(space, facing.rotated(deg_to_rad(cone.offset)), cone.fov, cone.radius, target)
	triangles += _fan(space, facing, 360.0, profile.sight_near_radius, target)
	space.draw(triangles, COLOURS[brain.role])


static func _fan(
	space: Space, middle: Vector2, fov: float, radius: float, target: Node
) -> PackedVector3Array:
	var triangles := PackedVector3Array()
	if fov <= 0.0 or radius <= 0.0:
		return triangles
	var eye := space.position()
	var slices := ceili(fov / DEGREES_A_RAY)
	var last := eye
	for ray in slices + 1:
		var direction := middle.rotated(deg_to_rad(fov * (float(ray) / slices - 0.5)))
		var end := eye + Space.raised(direction * radius)
		end = eye.lerp(end, space.clear_share(eye, end, target))
		if ray > 0:
			triangles.append_array(PackedVector3Array([eye, last, end]))
		last = end
	return triangles
