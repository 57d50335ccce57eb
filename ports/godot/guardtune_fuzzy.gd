extends RefCounted
## Mamdani inference with an exact centroid: how alarming a sighting is.

const Profile := preload("guardtune_profile.gd")
const INPUTS: Array[String] = ["distance", "bearing", "light", "speed"]
## In a compiled condition these are below 0, and any other step is the index of a term.
const NOT: int = -1
const AND: int = -2
const OR: int = -3
## Where two Gauss points lie, as a share of a slice's height.
const GAUSS_POINTS: Array[float] = [0.2113248654051871, 0.7886751345948129]

var _terms: Array[Shape] = []
var _outcomes: Array[Shape] = []
var _rules: Array[Rule] = []
var _lowest := PackedFloat64Array([INF, INF, INF, INF])
var _highest := PackedFloat64Array([-INF, -INF, -INF, -INF])
## The clip of each outcome before any rule fires.
var _standing := PackedFloat64Array()
## The heights at which two edges of outcomes cross.
var _crossings := PackedFloat64Array()


## A trapezoid that rises from a to b and falls from c to d.
class Shape:
	var input: int
	var a: float
	var b: float
	var c: float
	var d: float

	func _init(variable: int, points: Array) -> void:
		input = variable
		a = points[0]
		b = points[1]
		c = points[-2]
		d = points[-1]

	func membership(x: float) -> float:
		if x < a or x > d:
			return 0.0
		if x < b:
			return (x - a) / (b - a)
		return 1.0 if x <= c else (d - x) / (d - c)


class Rule:
	var steps := PackedInt32Array()
	var outcome: int
	var weight: float


func _init(profile: Profile) -> void:
	var indices := {"not": NOT, "and": AND, "or": OR}
	for term in profile.fuzzy_terms:
		var points: Array = term.points
		var shape := Shape.new(INPUTS.find(term.variable), points)
		var shapes := _outcomes if shape.input < 0 else _terms
		indices["%s.%s" % [term.variable, term.name]] = shapes.size()
		shapes.append(shape)
		if shape.input < 0:
			_standing.append(profile.fuzzy_calm if term.name == "none" else 0.0)
		else:
			_lowest[shape.input] = minf(_lowest[shape.input], shape.a)
			_highest[shape.input] = maxf(_highest[shape.input], shape.d)
	for written in profile.fuzzy_rules:
		var rule := Rule.new()
		var words: PackedStringArray = written.condition
		for word in words:
			var step: int = indices[word]
			rule.steps.append(step)
		rule.outcome = indices["alarm.%s" % written.outcome]
		rule.weight = written.weight
		_rules.append(rule)
	_find_crossings()


## From 0 to 1. The inputs are a share of the detection radius, a share of half the field of view,
## the light, and metres a second.
func alarm(inputs: PackedFloat64Array) -> float:
	var degrees := PackedFloat64Array()
	for term in _terms:
		var input := term.input
		degrees.append(term.membership(clampf(inputs[input], _lowest[input], _highest[input])))
	var clips := _standing.duplicate()
	for rule in _rules:
		clips[rule.outcome] = maxf(clips[rule.outcome], rule.weight * _strength(rule, degrees))
	return _centroid(clips)


func _strength(rule: Rule, degrees: PackedFloat64Array) -> float:
	var stack: Array[float] = []
	for step in rule.steps:
		if step >= 0:
			stack.append(degrees[step])
		elif step == NOT:
			stack[-1] = 1.0 - stack[-1]
		else:
			var other: float = stack.pop_back()
			stack[-1] = minf(stack[-1], other) if step == AND else maxf(stack[-1], other)
	return stack[-1]


func _find_crossings() -> void:
	var feet := PackedFloat64Array()
	var tops := PackedFloat64Array()
	for shape in _outcomes:
		feet.append_array([shape.a, shape.d])
		tops.append_array([shape.b, shape.c])
	for first in feet.size():
		for second in first:
			var below := feet[first] - feet[second]
			var above := tops[first] - tops[second]
			if below * above < 0.0:
				_crossings.append(below / (below - above))


## The figure is cut into level slices at each clip and crossing. Inside a slice its width is linear
## in the height and its moment quadratic, so two Gauss points integrate both without error.
func _centroid(clips: PackedFloat64Array) -> float:
	var heights := _crossings + clips
	heights.sort()
	var area := 0.0
	var moment := 0.0
	var bottom := 0.0
	for top in heights:
		if top <= bottom:
			continue
		for share in GAUSS_POINTS:
			var covered := -INF
			for span in _spans(clips, bottom, lerpf(bottom, top, share)):
				var left: float = span[0]
				var right: float = span[1]
				left = maxf(left, covered)
				if right > left:
					area += (right - left) * (top - bottom)
					moment += (right - left) * (top - bottom) * (left + right)
					covered = right
		bottom = top
	return clampf(moment / (2.0 * area), 0.0, 1.0) if area > 0.0 else 0.0


## The ends at one height of each outcome that rises above [param bottom], from left to right.
func _spans(clips: PackedFloat64Array, bottom: float, height: float) -> Array[Array]:
	var spans: Array[Array] = []
	for index in _outcomes.size():
		if clips[index] > bottom:
			var shape := _outcomes[index]
			spans.append([lerpf(shape.a, shape.b, height), lerpf(shape.d, shape.c, height)])
	spans.sort()
	return spans
