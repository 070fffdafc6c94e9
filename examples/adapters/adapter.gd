# For Godot 3:
# segdist audit --type f32 --world 1e6 --max-abs 0.001 --via-files \
#     -- godot3-server --script examples/adapters/adapter.gd --distance "{queries}" "{answers}"
#
# Without --distance, it answers P A B with Godot's own closest point, for --function closest.
extends SceneTree


# Replace these with your own functions.
func share(part: float, whole: float) -> float:
	if part <= 0.0:
		return 0.0
	return 1.0 if part >= whole else part / whole


func point_to_segment(p: Vector3, a: Vector3, b: Vector3) -> float:
	var ab := b - a
	var ap := p - a
	return (ap - ab * share(ap.dot(ab), ab.dot(ab))).length()


func segment_to_segment(a: Vector3, b: Vector3, c: Vector3, d: Vector3) -> float:
	var ab := b - a
	var cd := d - c
	var normal := ab.cross(cd)
	var nearest := ab * share((c - a).cross(cd).dot(normal), normal.dot(normal))
	var from_ab: float = min(point_to_segment(a, c, d), point_to_segment(b, c, d))
	var from_cd: float = min(point_to_segment(c, a, b), point_to_segment(d, a, b))
	return min(point_to_segment(nearest, c - a, d - a), min(from_ab, from_cd))


# Godot's own text for a float has too few digits.
func text(x: float) -> String:
	if x == 0 or is_nan(x) or is_inf(x):
		return str(x)
	var exponent := floor(log(abs(x)) / log(10))
	return "%.12fe%d" % [x / pow(10, exponent), exponent]


func answer(n: PoolRealArray, wants_distance: bool) -> String:
	var dim := 3 if n.size() > 8 else 2
	var v := []
	for i in range(0, n.size(), dim):
		v.append(Vector3(n[i], n[i + 1], n[i + 2] if dim == 3 else 0.0))
	if v.size() == 4:
		return text(segment_to_segment(v[0], v[1], v[2], v[3]))
	if wants_distance:
		return text(point_to_segment(v[0], v[1], v[2]))
	if dim == 2:
		var flat := Geometry.get_closest_point_to_segment_2d(Vector2(n[0], n[1]), Vector2(n[2], n[3]), Vector2(n[4], n[5]))
		return text(flat.x) + " " + text(flat.y)
	var point := Geometry.get_closest_point_to_segment(v[0], v[1], v[2])
	return text(point.x) + " " + text(point.y) + " " + text(point.z)


func _init() -> void:
	var words := Array(OS.get_cmdline_args())
	var queries := File.new()
	var answers := File.new()
	queries.open(words[-2], File.READ)
	answers.open(words[-1], File.WRITE)
	for line in queries.get_as_text().split("\n", false):
		var n: PoolRealArray = line.split_floats(" ")
		if not n.size() in [6, 8, 9, 12]:
			printerr("this adapter takes P A B or A B C D in 2D or 3D, but got %d numbers" % n.size())
			break
		answers.store_line(answer(n, "--distance" in words))
	answers.close()
	quit()
