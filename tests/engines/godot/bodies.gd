extends SceneTree
## The walking guards among real walls and navigation, in 3D or in 2D.
##
## The sentry walks at 1.5 m/s, runs at 4.2, halts 0.5 m short of a place, waits 1.5 s, strikes from
## 0.8 m once a second, and searches for 8 s.

const Stage := preload("stage.gd")

## Seconds allowed for the ticks that a start and each change of state take.
const TICKS: float = 0.1
## A guard with these chases as soon as it sees.
const INSTANT: Dictionary = {"awareness_model": "instant"}

var stage: Stage
var _test: String


func _initialize() -> void:
	await process_frame
	for method in get_method_list():
		_test = method.name
		if _test.begins_with("_test_"):
			stage = Stage.new()
			root.add_child(stage)
			await call(_test)
			stage.free()
			await physics_frame
			await physics_frame
	print("Godot %s: the bodies passed" % OS.get_cmdline_user_args()[0])
	quit()


func _test_an_open_path_is_a_ping_pong_with_waits() -> void:
	var guard := stage.add_guard(Vector2.ZERO, [Vector2.ZERO, Vector2(5, 0), Vector2(9.5, 0)])
	await stage.play_to(18.0)
	_expect(_stops(guard), [0, 1, 2, 1, 0])
	# From x = 0 to 4.5, 9, 5.5 and 0.5, each after a wait.
	_expect_near(stage.times(guard, "idle"), [0.0, 4.5, 9.0, 12.83, 17.67], TICKS)


func _test_a_closed_path_is_a_loop_unless_told_otherwise() -> void:
	var square: Array[Vector2] = [Vector2.ZERO, Vector2(3, 0), Vector2(3, 3), Vector2.ZERO]
	var looping := stage.add_guard(Vector2.ZERO, square, {"patrol_wait": 0.1})
	var turning := stage.add_guard(Vector2.ZERO, square, {"patrol_wait": 0.1})
	turning.set("patrol", GuardtuneGuardBody2D.Route.Patrol.PING_PONG)
	await stage.play_to(9.0)
	_expect(_stops(looping).slice(0, 5), [0, 1, 2, 0, 1])
	_expect(_stops(turning).slice(0, 5), [0, 1, 2, 1, 0])


func _test_a_stop_has_its_own_wait_and_facing() -> void:
	var route: Array[Vector2] = [Vector2.ZERO, Vector2(3, 0), Vector2(6.5, 0)]
	var guard := stage.add_guard(Vector2.ZERO, route, {"patrol_sweep": 0.0})
	var stops: Array[GuardtuneStop] = [_stop(0, 0.0), _stop(1, 0.0), _stop(2, 3.0)]
	stops[2].has_facing = true
	stops[2].facing = 90.0
	guard.set("stops", stops)
	await stage.play_to(6.5)
	_expect_near(stage.times(guard, "idle"), [4.0], TICKS)
	_expect_near([_degrees(guard)], [90.0], 0.1)
	await stage.play_to(7.5)
	_expect_near(stage.times(guard, "patrol"), [7.0], TICKS)


func _test_a_post_sweeps_round_the_way_that_it_was_placed() -> void:
	var guard := stage.add_guard(Vector2(2, 2))
	# 60 degrees, there and back in 4 s.
	await stage.play_to(1.0)
	var first := _degrees(guard)
	await stage.play_to(3.0)
	_expect_near([absf(first), first + _degrees(guard)], [30.0, 0.0], 0.5)
	_expect_place(guard, Vector2(2, 2), 0.01)
	_expect(stage.events(guard).count("patrol"), 0)


func _test_it_goes_round_a_wall_on_navigation() -> void:
	stage.add_wall(Rect2(4, -3, 1, 9))
	stage.add_navigation()
	var guard := stage.add_guard(Vector2.ZERO, [Vector2.ZERO, Vector2(9, 0)])
	await stage.play_to(10.0)
	# By (3.5, -3.5) and (5.5, -3.5) it is 11.9 m. A baked 3D mesh cuts those corners a little.
	_expect_near(stage.times(guard, "stop 1"), [1.5 + 11.4 / 1.5], TICKS if stage.is_2d else 0.4)


func _test_it_takes_up_navigation_that_comes_late() -> void:
	stage.add_wall(Rect2(4, -3, 1, 9))
	var guard := stage.add_guard(Vector2.ZERO, [Vector2.ZERO, Vector2(9, 0)])
	await stage.play_to(2.0)
	stage.add_navigation()
	await stage.play_to(10.0)
	_expect(_stops(guard), [0, 1])


func _test_it_climbs_a_ramp_to_a_place_above_it() -> void:
	if stage.is_2d:
		return
	stage.add_platform()
	stage.add_navigation(6.0)
	var guard := stage.add_guard(Vector2(11, 4)) as GuardtuneGuardBody3D
	guard.alert(Vector3(11, 3, 0))
	for tick in 20 * 60:
		if "search" not in stage.events(guard):
			await physics_frame
	_expect_place(guard, Vector2(11, 0), 0.5)
	_expect_near([guard.position.y], [3.0], 0.05)


func _test_it_takes_stairs_up_and_down() -> void:
	if stage.is_2d:
		return
	stage.add_stairs()
	var guard := stage.add_guard(Vector2.ZERO, [Vector2.ZERO, Vector2(6.5, 0)]) as Node3D
	await stage.play_to(6.5)
	_expect_near(stage.times(guard, "stop 1"), [1.5 + 6.0 / 1.5], 0.6)
	_expect_near([guard.position.y], [1.2], 0.05)
	await stage.play_to(12.0)
	_expect_near([guard.position.x, guard.position.y], [0.5, 0.0], 0.05)


func _test_a_new_profile_makes_it_calm_and_keeps_its_post() -> void:
	var guard := stage.add_guard(Vector2.ZERO)
	guard.call("alert", stage.point(Vector2(9, 0)))
	await stage.play_to(2.0)
	guard.set("profile", guard.get("profile"))
	await stage.play_to(4.2)
	_expect_place(guard, Vector2.ZERO, 0.01)


func _test_without_navigation_it_slides_past_a_wall_or_turns_back() -> void:
	stage.add_wall(Rect2(2, -3, 1, 5))
	var sliding := stage.add_guard(Vector2.ZERO, [Vector2.ZERO, Vector2(6, 5)])
	var blocked := stage.add_guard(Vector2(0, -1), [Vector2(0, -1), Vector2(6, -1)])
	await stage.play_to(8.0)
	_expect(_stops(sliding), [0, 1])
	_expect(_stops(blocked).slice(0, 2), [0, 0])


func _test_it_chases_and_strikes_until_the_health_is_gone() -> void:
	stage.add_player(Vector2(5, 0))
	var changes := INSTANT.merged({"attack_wind_up": 0.5, "attack_damage": 40.0})
	var guard := stage.add_guard(Vector2.ZERO, [], changes)
	await stage.play_to(5.0)
	var blows := ["blow 40", "blow 40", "blow 40"]
	_expect(_alarms(guard), ["chase", "spotted", "attack"] + blows + ["caught"])
	# It runs 4.2 m, and each blow has a wind-up of 0.5 s and a cooldown of 1 s.
	_expect_near(stage.times(guard, "blow 40"), [1.5, 3.0, 4.5], TICKS)
	_expect_place(guard, Vector2(4.2, 0), 0.15)


func _test_it_searches_where_it_lost_the_player_and_goes_back() -> void:
	stage.add_navigation()
	var player := stage.add_player(Vector2(6, 0))
	var guard := stage.add_guard(Vector2.ZERO, [], {"sight_near_radius": 0.0, "awareness_gain": 99.0})
	await stage.play_to(0.7)
	player.free()
	await stage.play_to(2.0)
	_expect_place(guard, Vector2(5.5, 0), 0.1)
	var furthest := 0.0
	for second in range(3, 10):
		await stage.play_to(second)
		furthest = maxf(furthest, stage.place(guard).distance_to(Vector2(6, 0)))
	_expect(furthest > 1.0 and furthest <= 5.0, true)
	await stage.play_to(18.0)
	_expect(_alarms(guard).slice(-4), ["spotted", "search", "lost", "patrol"])
	_expect_near([stage.times(guard, "patrol")[0] - stage.times(guard, "search")[0]], [8.0], 0.02)
	_expect_place(guard, Vector2.ZERO, 0.01)
	_expect(absf(_degrees(guard)) <= 30.1, true)


func _test_it_goes_as_near_as_it_can_to_a_player_out_of_reach() -> void:
	stage.add_wall(Rect2(4, -2, 4, 4), 2)
	stage.add_navigation()
	stage.add_player(Vector2(5, 0))
	var guard := stage.add_guard(Vector2.ZERO, [], INSTANT)
	await stage.play_to(3.0)
	_expect(_alarms(guard), ["chase", "spotted"])
	_expect_place(guard, Vector2(3.5, 0), 0.3)


func _test_a_wall_hides_and_a_second_cone_sees() -> void:
	stage.add_wall(Rect2(2, -1, 1, 2))
	stage.add_player(Vector2(5, 0))
	var cones: Array[Dictionary] = [
		{"name": "side", "fov": 40.0, "radius": 6.0 * stage.unit, "gain": 1.0, "offset": 90.0}
	]
	var changes := INSTANT.merged({"sight_cones": cones, "patrol_sweep": 0.0})
	var guards: Array[Node] = []
	for at: Vector2 in [Vector2.ZERO, Vector2(5, -5), Vector2(5, 5)]:
		guards.append(stage.add_guard(at, [], changes))
	await stage.play_to(0.5)
	_expect(guards.map(_has_spotted), [false, true, false])


func _test_it_hears_a_run_but_not_a_walk() -> void:
	var player := stage.add_player(Vector2(-4, -1))
	var guard := stage.add_guard(Vector2.ZERO)
	for tick in 60:
		await stage.play_to((tick + 1) / 60.0)
		stage.put(player, stage.place(player) + Vector2(0, 2.0 / 60.0))
	_expect(_alarms(guard), [])
	for tick in 30:
		await stage.play_to((tick + 61) / 60.0)
		stage.put(player, stage.place(player) - Vector2(0, 4.5 / 60.0))
	# Awareness rises to 0.3 at 1.5 a second.
	_expect_near(stage.times(guard, "suspicious"), [1.2], TICKS)


func _test_a_call_out_brings_the_guards_within_its_radius() -> void:
	stage.add_player(Vector2(6, 0))
	var changes := {"call_out_radius": 10.0 * stage.unit, "move_chase_speed": 0.0}
	var caller := stage.add_guard(Vector2.ZERO, [], INSTANT.merged(changes))
	var near := stage.add_guard(Vector2(-9, 0))
	var far := stage.add_guard(Vector2(-11, 0))
	await stage.play_to(3.5)
	_expect_near(stage.times(caller, "called_out"), [1.0, 3.0], TICKS)
	_expect_near(stage.times(near, "suspicious"), [1.0], TICKS)
	_expect_place(near, Vector2(-9 + 2.5 * 1.5, 0), 0.3)
	_expect(_alarms(far), [])


func _test_a_call_out_can_be_a_catch() -> void:
	stage.add_player(Vector2(6, 0))
	var guard := stage.add_guard(Vector2.ZERO, [], INSTANT.merged({"call_out_effect": "catch"}))
	await stage.play_to(1.15)
	_expect(_alarms(guard), ["chase", "spotted", "called_out", "caught"])


func _test_the_game_can_send_it_to_a_place() -> void:
	var guard := stage.add_guard(Vector2.ZERO)
	guard.call("alert", stage.point(Vector2(3.5, 0)))
	await stage.play_to(2.5)
	_expect_near(stage.times(guard, "search"), [2.0], TICKS)


func _test_random_starts_are_spread_over_the_lap() -> void:
	var guards: Array[Node] = []
	for number in 60:
		guards.append(stage.add_guard(Vector2.ZERO, [Vector2.ZERO, Vector2(10, 0)]))
		guards[-1].set("starts_at_random", true)
		guards[-1].set("random_seed", number + 1)
	await stage.play_to(0.1)
	var beyond := guards.filter(func(guard: Node) -> bool: return stage.place(guard).x > 5.0)
	_expect_near([beyond.size()], [30], 10)


func _test_a_wanderer_keeps_to_its_range() -> void:
	var guard := stage.add_guard(Vector2.ZERO, [], {"patrol_wander_radius": 3.0 * stage.unit})
	guard.set("patrol", GuardtuneGuardBody2D.Route.Patrol.WANDER)
	var furthest := 0.0
	for second in 12:
		await stage.play_to(second)
		furthest = maxf(furthest, stage.place(guard).length())
	_expect(furthest > 0.5 and furthest <= 3.0, true)


func _test_a_drawn_cone_ends_at_a_wall() -> void:
	stage.add_wall(Rect2(4, -15, 1, 30))
	var guard := stage.add_guard(Vector2.ZERO, [], {"patrol_sweep": 0.0})
	guard.set("draws_cones", true)
	await stage.play_to(0.2)
	var cones := guard.get_node("Cones")
	var mesh: ArrayMesh = cones.get("mesh")
	var area := Rect2()
	for vertex: Variant in mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]:
		area = area.expand(stage.on_floor(cones.call("to_global", vertex)) / stage.unit)
	# The circle of 1 m, and a cone of 90 degrees.
	_expect_near([area.position.x, area.position.y, area.end.x, area.end.y], [-1, -4, 4, 4], 0.02)
	guard.set("draws_cones", false)
	await stage.play_to(0.3)
	_expect(mesh.get_surface_count(), 0)


func _stop(point: int, wait: float) -> GuardtuneStop:
	var stop := GuardtuneStop.new()
	stop.point = point
	stop.wait = wait
	return stop


func _stops(guard: Node) -> Array:
	var stops := stage.events(guard).filter(func(event: String) -> bool: return "stop" in event)
	return stops.map(func(event: String) -> int: return event.to_int())


func _alarms(guard: Node) -> Array:
	var is_alarm := func(event: String) -> bool: return event != "idle" and "stop" not in event
	return stage.events(guard).filter(is_alarm)


func _has_spotted(guard: Node) -> bool:
	return "spotted" in stage.events(guard)


func _degrees(guard: Node) -> float:
	return rad_to_deg(stage.on_floor(guard.get("facing")).angle())


func _expect(got: Variant, wanted: Variant) -> void:
	if got != wanted:
		push_error("%s: %s, not %s" % [_test, got, wanted])


func _expect_near(got: Array, wanted: Array, tolerance: float) -> void:
	var is_near := got.size() == wanted.size()
	for index in mini(got.size(), wanted.size()):
		is_near = is_near and absf(got[index] - wanted[index]) <= tolerance
	if not is_near:
		_expect(got, wanted)


func _expect_place(guard: Node, wanted: Vector2, tolerance: float) -> void:
	var at := stage.place(guard)
	_expect_near([at.x, at.y], [wanted.x, wanted.y], tolerance)
