extends RefCounted
## What the simulator has and this small game lacks. Playing on without it would give wrong figures.


## The first thing that a request needs and the game does not have, or "".
static func missing_feature(plan: Dictionary, request: Dictionary, is_scene: bool) -> String:
	var intruder: Dictionary = request.intruder
	var placements: Array = plan.guards
	var guards: Array = request.export.guards
	var needs: Dictionary[String, bool] = {
		"intruder but the rusher": intruder.style != "rusher",
		"takedowns": intruder.takedowns,
		"slow ground or cover": "~" in plan.grid or '"' in plan.grid,
		"grids with cells under 1 m": plan.cell_size < 1.0 and not is_scene,
		"links or networks": plan.has("links") or plan.has("network"),
		"followers": placements.any(_is_follower),
		"separation or occupancy searches": guards.any(_is_elaborate),
	}
	return needs.find_key(true) if needs.values().has(true) else ""


static func _is_follower(placement: Dictionary) -> bool:
	return placement.has("follows")


static func _is_elaborate(guard: Dictionary) -> bool:
	return guard.move.separation > 0.0 or guard.search.method != "random"
