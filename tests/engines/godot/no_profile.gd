extends SceneTree
## Each kind of node, in 2D and in 3D, used without a profile. Each should report that once.


func _initialize() -> void:
	var flat := GuardtuneGuard2D.new()
	var solid := GuardtuneGuard3D.new()
	var flat_body := GuardtuneGuardBody2D.new()
	var solid_body := GuardtuneGuardBody3D.new()
	var clear_line := func(_from: Variant, _to: Variant) -> bool: return true
	for tick: int in 3:
		flat.look(Vector2.RIGHT, clear_line)
		flat.listen(Vector2.RIGHT, 1.0, 1.0)
		flat.think(0.1)
		solid.look(Vector3.FORWARD, clear_line)
		solid.listen(Vector3.FORWARD, 1.0, 1.0)
		solid.think(0.1)
		flat_body.tick(0.1)
		solid_body.tick(0.1)
	flat.free()
	solid.free()
	flat_body.free()
	solid_body.free()
	quit()
