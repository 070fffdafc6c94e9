# For Godot 3:
# segdist audit --function closest --type f32 --world 1e6 --max-abs 0.001 --via-files \
#     -- godot3-server --script examples/adapters/adapter.gd "{queries}" "{answers}"
extends SceneTree


# Replace these with your own functions.
func closest_2d(p: Vector2, a: Vector2, b: Vector2) -> Vector2:
	return Geometry.get_closest_point_to_segment_2d(p, a, b)


func closest_3d(p: Vector3, a: Vector3, b: Vector3) -> Vector3:
	return Geometry.get_closest_point_to_segment(p, a, b)


# Godot's own text for a float has too few digits.
func text(x: float) -> String:
	if x == 0 or is_nan(x) or is_inf(x):
		return str(x)
	var exponent := floor(log(abs(x)) / log(10))
	return "%.12fe%d" % [x / pow(10, exponent), exponent]


func _init() -> void:
	var paths := Array(OS.get_cmdline_args())
	var queries := File.new()
	var answers := File.new()
	queries.open(paths[-2], File.READ)
	answers.open(paths[-1], File.WRITE)
	for line in queries.get_as_text().split("\n", false):
		var n: PoolRealArray = line.split_floats(" ")
		if n.size() == 6:
			var point := closest_2d(Vector2(n[0], n[1]), Vector2(n[2], n[3]), Vector2(n[4], n[5]))
			answers.store_line(text(point.x) + " " + text(point.y))
		elif n.size() == 9:
			var point := closest_3d(Vector3(n[0], n[1], n[2]), Vector3(n[3], n[4], n[5]), Vector3(n[6], n[7], n[8]))
			answers.store_line(text(point.x) + " " + text(point.y) + " " + text(point.z))
		else:
			printerr("this adapter takes P A B in 2D or 3D, but got %d numbers" % n.size())
			break
	answers.close()
	quit()
