extends SceneTree
## The scene that is exported for `patrols.yaml` walks its route, which is 6 m along a row and back.
## A recorder watches it.


func _initialize() -> void:
	var metre := float(OS.get_cmdline_user_args()[0])
	var packed: PackedScene = load("res://guards/placed_patrols_patrols.tscn")
	var scene := packed.instantiate()
	root.add_child(scene)
	var ground := CollisionShape3D.new()
	ground.shape = WorldBoundaryShape3D.new()
	root.add_child(StaticBody3D.new())
	root.get_child(-1).add_child(ground)
	var recorder := GuardtuneRecorder.new()
	recorder.folder = "res://recorded"
	recorder.logs_guards = true
	recorder.target = scene.get_node("Guard1")
	root.add_child(recorder)
	await physics_frame
	recorder.begin()
	var along: Array[float] = []
	for _tick in 1800:
		await physics_frame
		var x: float = recorder.target.get_indexed(^"position:x")
		along.append(x / metre)
	recorder.end("caught")
	var post: Node = scene.get_node("Guard2")
	var looks := (post as Node2D).transform.x.y if post is Node2D else -(post as Node3D).basis.z.z
	# The stops are at 2.5 and 8.5 m, and a guard halts up to 0.5 m short. The post looks down.
	if along.min() < 2.45 or along.min() > 3.05 or along.max() < 7.95 or along.max() > 8.55:
		push_error("the guard walked from %f to %f m" % [along.min(), along.max()])
	elif looks < 0.99:
		push_error("the post looks the wrong way")
	else:
		print("Godot: the exported patrols passed")
	quit()
