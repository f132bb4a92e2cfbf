# Prints what Godot made of model.glb, for clients.py.
extends SceneTree


func _init():
	var waiting = [load("res://model.glb").instance()]
	while waiting:
		var node = waiting.pop_back()
		waiting += node.get_children()
		if node is MeshInstance:
			var material = node.mesh.surface_get_material(0)
			var maps = [material.albedo_texture, material.normal_texture, material.roughness_texture]
			print("mesh ", node.name, " ", not null in maps)
	quit()
