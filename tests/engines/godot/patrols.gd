extends SceneTree
## The scene that is exported for `patrols.yaml` walks its route, which is 6 m along a row and back.
## A recorder watches it.


func _initialize() -> void:
	var metre := float(OS.get_cmdline_user_args()[0])
	var scene: Node = load("res://guards/placed_patrols_patrols.tscn").instantiate()
	root.add_child(scene)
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
		along.append(scene.get_node("Guard1").position.x / metre)
	recorder.end("caught")
	var post: Node = scene.get_node("Guard2")
	var looks: float = post.transform.x.y if post is Node2D else -post.basis.z.z
	# The stops are at 2.5 and 8.5 m, and a guard halts up to 0.5 m short. The post looks down the map.
	if along.min() < 2.45 or along.min() > 3.05 or along.max() < 7.95 or along.max() > 8.55:
		push_error("the guard walked from %f to %f m" % [along.min(), along.max()])
	elif looks < 0.99:
		push_error("the post looks the wrong way")
	else:
		print("Godot: the exported patrols passed")
	quit()
