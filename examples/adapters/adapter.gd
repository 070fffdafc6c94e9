# For Godot 3:
# segdist audit --function closest --type f32 --world 1e6 --max-abs 0.001 --via-files \
#     -- godot3-server --script examples/adapters/adapter.gd {queries} {answers}
extends SceneTree


# Replace this with your own function.
func closest(p: Vector2, a: Vector2, b: Vector2) -> Vector2:
	return Geometry.get_closest_point_to_segment_2d(p, a, b)


func _init() -> void:
	var paths := Array(OS.get_cmdline_args())
	var queries := File.new()
	var answers := File.new()
	queries.open(paths[-2], File.READ)
	answers.open(paths[-1], File.WRITE)
	for line in queries.get_as_text().split("\n", false):
		var n: PoolRealArray = line.split_floats(" ")
		var point := closest(Vector2(n[0], n[1]), Vector2(n[2], n[3]), Vector2(n[4], n[5]))
		answers.store_line("%.20f %.20f" % [point.x, point.y])
	answers.close()
	quit()
