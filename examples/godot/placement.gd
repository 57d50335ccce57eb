extends RefCounted
## Sets up an exported guard from a level's placement, as a designer would in the editor.

const Guard := preload("guardtune/guardtune_guard_body_3d.gd")
const Level := preload("level.gd")
const Route := preload("guardtune/guardtune_route.gd")
const Stop := preload("guardtune/guardtune_stop.gd")


## Adds the guard and its path to [param parent].
static func make_guard(level: Level, placement: Dictionary, parent: Node) -> Guard:
	var guard := Guard.new()
	guard.path = Path3D.new()
	guard.path.curve = Curve3D.new()
	var route: Array = placement.route
	for point: int in route.size():
		guard.path.curve.add_point(level.to_world(route[point]))
		var stop := Stop.new()
		stop.point = point
		if placement.has("waits") and placement.waits[point] != null:
			stop.wait = placement.waits[point]
		stop.has_facing = placement.has("facing")
		stop.facing = placement.get("facing", 0.0)
		guard.stops.append(stop)
	guard.patrol = Route.Patrol[str(placement.patrol).to_upper()]
	guard.starts_at_random = true
	guard.position = level.to_world(route[0])
	# A post with no facing looks along +X.
	guard.basis = Basis.looking_at(Vector3.RIGHT)
	guard.sight_mask = Level.WALLS
	Level.admit(guard)
	parent.add_child(guard.path)
	parent.add_child(guard)
	return guard
