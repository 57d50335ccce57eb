extends Node2D
## Ends an attempt when the player is caught or gets out, and starts the next.

## Seconds for which the ending is shown.
const PAUSE: float = 1.5

@onready var _message: Label = $Message


func _on_guard_caught() -> void:
	_end("Caught!")


func _on_exit_body_entered(_player: Node2D) -> void:
	_end("You got out!")


func _end(ending: String) -> void:
	var tree := get_tree()
	if tree.paused:
		return
	_message.text = ending
	tree.paused = true
	await tree.create_timer(PAUSE).timeout
	tree.paused = false
	tree.reload_current_scene()
