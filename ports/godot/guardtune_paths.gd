extends RefCounted
## Improves the engine's paths. Its search goes from polygon to polygon, so that it can take a
## longer aisle, and of two equal ways it always takes the same one.

const Space := preload("guardtune_space.gd")

## Routes whose lengths are within this many metres are equally good.
const EQUAL_ROUTES: float = 0.1
## A route that strays less than this many metres from the straight line is on neither side.
const STRAIGHT: float = 0.3
## A point within this many metres of the line between its neighbours is no bend.
const IN_LINE: float = 0.01
## Other ways are tried through places this many metres apart, or further if that would be too many.
const VIA_SPACING: float = 1.0
const MOST_VIAS_A_SIDE: int = 8
const MOST_HALVINGS: int = 3

var _space: Space


func _init(space: Space) -> void:
	_space = space


## Any shorter way crosses the line that lies midway between the ends, so places on it are tried.
func shortest(found: PackedVector3Array) -> PackedVector3Array:
	var from := found[0]
	var to := found[-1]
	var direct := Space.flat(to - from)
	var best := found
	var length := Space.length_of(found)
	var widest := sqrt(maxf(length * length - direct.length_squared(), 0.0)) / 2.0
	var steps := mini(int(widest / (VIA_SPACING * _space.metre)), MOST_VIAS_A_SIDE)
	if steps == 0:
		return _taut(found)
	var across := Space.raised(direct.normalized().orthogonal()) * widest / (steps + 0.5)
	for step in range(-steps, steps + 1):
		var other := _through(from, from.lerp(to, 0.5) + across * step, to)
		if not other.is_empty() and Space.length_of(other) < Space.length_of(best):
			best = other
	return _taut(best)


## The way round an obstacle to the right if [param side] is 1, and to the left if it is -1, where
## that is as short. It goes through the mirror image of the widest bend, or the point opposite it.
func on_side(found: PackedVector3Array, side: float) -> PackedVector3Array:
	var from := found[0]
	var to := found[-1]
	var own := Space.raised(Space.flat(to - from).normalized().orthogonal() * -side)
	var widest := from
	for bend in found:
		if absf(own.dot(bend - from)) > absf(own.dot(widest - from)):
			widest = bend
	var aside := own.dot(widest - from)
	if aside > -STRAIGHT * _space.metre:
		return found
	var longest := Space.length_of(found) + EQUAL_ROUTES * _space.metre
	for via in PackedVector3Array([widest - 2.0 * aside * own, from + to - widest]):
		var other := _through(from, via, to)
		if not other.is_empty() and Space.length_of(other) <= longest:
			return _taut(other)
	return found


## A path without the points that only mark an edge of the mesh, since an arrival radius counts from
## the last bend on.
func bends_of(path: PackedVector3Array) -> PackedVector3Array:
	var bends := path.slice(0, 1)
	for index in range(1, path.size() - 1):
		var point := Space.flat(path[index])
		var on_line := Geometry2D.get_closest_point_to_segment(
			point, Space.flat(bends[-1]), Space.flat(path[index + 1])
		)
		if point.distance_to(on_line) > IN_LINE * _space.metre:
			bends.append(path[index])
	return bends + path.slice(maxi(path.size() - 1, 1))


## Without the bends that it has no need of. The engine leaves some at corners that it only comes
## near, where they add little length and yet take the path a long way aside.
func _taut(path: PackedVector3Array) -> PackedVector3Array:
	var bends := bends_of(path)
	var index := 1
	while index < bends.size() - 1:
		if _is_straight(bends[index - 1], bends[index + 1], MOST_HALVINGS):
			bends.remove_at(index)
			index = maxi(index - 1, 1)
		else:
			index += 1
	return bends


## The engine may bend a long line that is free, and yet find each half of it straight.
func _is_straight(from: Vector3, to: Vector3, halvings: int) -> bool:
	var path := bends_of(_space.find_path(from, to))
	var miss := Space.flat(path[-1] - to).length()
	if miss > IN_LINE * _space.metre or not _space.is_level(path[-1], to):
		return false
	if path.size() <= 2 or halvings == 0:
		return path.size() <= 2
	var middle := from.lerp(to, 0.5)
	return _is_straight(from, middle, halvings - 1) and _is_straight(middle, to, halvings - 1)


## The way that passes a place, with the corner there cut, or nothing if it cannot be reached.
func _through(from: Vector3, via: Vector3, to: Vector3) -> PackedVector3Array:
	var there := bends_of(_space.find_path(from, via))
	if there.size() < 2 or not _space.reaches(there, via):
		return PackedVector3Array()
	var onward := bends_of(_space.find_path(there[-1], to))
	if onward.size() < 2 or not _space.reaches(onward, to):
		return PackedVector3Array()
	var whole := there + onward.slice(1)
	var short_cut := _space.find_path(there[-2], onward[1])
	var taut := there.slice(0, -2) + short_cut + onward.slice(2)
	var is_better := Space.length_of(taut) < Space.length_of(whole)
	return taut if is_better and _space.reaches(short_cut, onward[1]) else whole
