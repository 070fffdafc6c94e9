import json
import math
from datetime import date
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
import segdist
import shapely

ROOT = Path(__file__).parents[3]
ROOMS = {
    "floor": [shapely.box(0, 0, 6, 6), shapely.box(5, 2, 11, 3.5), shapely.box(10, 0, 16, 6)],
    "start": shapely.Point(3, 3),
    "goal": np.array([shapely.Point(13, 3)]),
}


def widest_radii(report):
    return [goal["widest_radius"] for goal in report.data["reach"]["goals"]]


def test_stored_levels_come_out_bit_for_bit():
    for line in (ROOT / "tests" / "data" / "reach_levels.jsonl").read_text().splitlines():
        row = json.loads(line)
        assert widest_radii(segdist.check(row["level"], reach=True)) == row["widest_radius"]


def test_a_file_reads_the_same_by_path_or_contents():
    path = ROOT / "examples" / "data" / "rooms.geojson"
    reports = [segdist.check(level, radius=0.5, reach=True) for level in [path, str(path), path.read_bytes()]]
    assert reports[0].findings == reports[1].findings == reports[2].findings != []
    with pytest.raises(AssertionError, match="exit gate can't be reached"):
        reports[0].assert_passed()
    with pytest.raises(FileNotFoundError):
        segdist.check(path.with_name("absent.geojson"))


def test_layers_of_shapely_geometries():
    assert segdist.check(ROOMS, radius=0.75, reach=True)
    report = segdist.check(ROOMS, radius=Decimal("0.76"), reach=True)
    assert (report.passed, widest_radii(report)) == (False, [0.75])
    assert (report.findings[0]["from"]["layer"], report.findings[0]["from"]["id"]) == ("floor", "1")
    fenced = {**ROOMS, "fence": shapely.box(12, 2, 14, 4).exterior}
    assert widest_radii(segdist.check(fenced, reach=True, solid="fence")) == [0]
    collection = {
        "type": "FeatureCollection",
        "features": [{"type": "Feature", "geometry": fenced["fence"].__geo_interface__}],
    }
    assert widest_radii(segdist.check({**ROOMS, "wall": collection}, reach=True)) == [0]
    report = segdist.check(fenced, reach=True)
    assert (report.verdict, report.assumed_open) == ("undecided", ["fence"])
    assert segdist.check(fenced, reach=True, open="fence").verdict == "passed"
    assert segdist.check(fenced, reach=True, strict=True).verdict == "failed"


def test_an_undecided_level_is_no_pass():
    unfloored = {"wall": shapely.box(4, 0, 5, 9), "spawn": [(1, 5)], "exit": [(8, 5)]}
    report = segdist.check(unfloored, reach=True)
    assert (bool(report), report.passed, report.verdict, report.findings) == (False, False, "undecided", [])
    assert [doubt["kind"] for doubt in report.doubts] == ["outside"]
    with pytest.raises(AssertionError, match="bounds="):
        report.assert_passed()
    assert segdist.check(unfloored, reach=True, allow="outside").verdict == "passed"
    assert segdist.check(unfloored, reach=True, bounds=(0, 0, 9, 9)).verdict == "failed"
    assert segdist.check(unfloored, reach=True, bounds=np.array([0, 0, 9, 12])).verdict == "passed"


def test_a_wall_of_bare_points_may_be_a_line():
    room = {"floor": shapely.box(0, 0, 9, 9), "spawn": [(1, 5)], "exit": [(8, 5)]}
    assert segdist.check({**room, "wall": [(5, 0), (5, 9)]}, reach=True).verdict == "undecided"
    assert (
        segdist.check({**room, "wall": shapely.LineString([(5, 0), (5, 9)])}, reach=True).verdict == "failed"
    )


@pytest.mark.parametrize("dtype", ["uint8", "int64", "float32", "U1", "S1"])
def test_a_grid_of_tiles(dtype):
    cells = np.array([[2, 1, 3], [0, 0, 0]]).astype(dtype)
    for grid in [cells, np.asfortranarray(cells)]:
        report = segdist.check(grid, solid=1, start=2, goal=np.int64(3), tile_size=16, radius=9)
        assert (report.passed, widest_radii(report)) == (False, [8])
        assert report.data["reach"]["goals"][0]["id"] == "column 2, row 0"


def test_grids_of_characters_and_of_truth_values():
    cells = np.array([list("S#E"), list(" # ")])
    assert widest_radii(segdist.check(cells, start="S", goal="E")) == [0]
    pillars = np.array([[0, 0, 0, 0, 0], [0, 1, 0, 1, 0], [0, 0, 0, 0, 0]], bool)
    assert segdist.check(pillars, solid=True, min_gap=1, deny_warnings=True)
    assert not segdist.check(pillars, solid=True, min_gap=1.5, deny_warnings=True)


@pytest.mark.parametrize("wall", ["#", "[", '"', "'", ",", "\\", "\N{BRICK}"])
def test_lists_of_rows(wall):
    for floor, radius in [(wall, 0), (".", 0.5)]:
        rows = [f"S{wall}E", f".{floor}.", wall * 3]
        for level in [rows, tuple(rows), [list(row) for row in rows]]:
            report = segdist.check(level, solid=wall, start="S", goal="E")
            assert (widest_radii(report), report.data["warnings"]) == ([radius], [])


def test_lists_of_numbers_and_ranges():
    rows = [[2, 11, 3], np.array([0, 12.0, 0])]
    assert widest_radii(segdist.check(rows, solid="10..19", start=2, goal=3)) == [0]
    assert segdist.check(rows, solid=11, start=2, goal=3).assumed_open == ["12"]


def test_a_grid_with_nothing_solid_says_so():
    report = segdist.check(np.array([[2, 1, 3], [0, 1, 0]]), start=2, goal=3, deny_warnings=True)
    assert not report and "no symbol is solid" in repr(report)


def test_barriers_pockets_and_cracks():
    report = segdist.check(["S.#E#."], start="S", goal="E", min_area=1)
    goal, *pockets = report.findings
    assert (goal["goal"]["id"], goal["barrier"]["from"]["point"]) == ("column 3, row 0", [2, 0.5])
    assert (report.data["regions"], [pocket["area"] for pocket in pockets]) == (3, [1, 1])

    rooms = {"floor": [shapely.box(0, 0, 3.3, 4), shapely.box(1.1 * 3, 0, 8, 4)]}
    assert "pass weld=1e-13 to close" in repr(segdist.check(rooms, connected=True))
    report = segdist.check(rooms, connected=True, weld=1e-13)
    assert (report.passed, report.data["welded"]) == (True, 2)


def test_points_and_named_shapes():
    level = {
        "floor": {"west": ROOMS["floor"][0], "corridor": ROOMS["floor"][1], "east": ROOMS["floor"][2]},
        "start": (3, 3),
        "goal": {"exit": [13, 3], 7: np.array([2.0, 3.0])},
        "treasure": np.array([[1, 3], [14, 3], [15.5, 3]]),
    }
    report = segdist.check(level, reach=True, radius=1)
    assert widest_radii(report) == [0.75, 2, 1, 0.75, 0.5]
    assert [goal["id"] for goal in report.data["reach"]["goals"]] == ["exit", "7", "0", "1", "2"]
    assert "floor corridor" in repr(report)
    assert widest_radii(segdist.check(level, start_at=(13, 3), goal_at=(14, 3))) == [2]
    assert widest_radii(segdist.check(level, goal_at=np.array([[14, 3], [2, 3]]))) == [0.75, 2]


def test_a_point_that_would_be_read_as_tiles():
    cells = np.array([[2, 1, 3], [0, 0, 4]])
    with pytest.raises(ValueError, match="pass start_at="):
        segdist.check(cells, start=(1, 1), goal=3)
    with pytest.raises(ValueError, match="pass goal_at="):
        segdist.check(cells, start=2, goal=(2.5, 0.5))
    report = segdist.check(cells, solid=1, start=2, goal=(3, 4), deny_warnings=True)
    assert report and widest_radii(report) == [0.5, 0.5] and "pass goal_at=" in repr(report)


@pytest.mark.parametrize("door", ["1=2", ["1=2"], {1: 2}, {"1": [9, 2]}])
def test_doors(door):
    settings = {"start": 3, "goal": 4, "door": door, "optional": 9}
    assert segdist.check([[2, 3, 1, 4]], **settings)
    assert "key 2 is behind its own door" in repr(segdist.check([[3, 1, 2, 4]], **settings))


def test_a_baseline_is_a_report_or_its_file(tmp_path):
    known = segdist.check(["..#."], connected=True)
    path = tmp_path / "known.json"
    path.write_text(json.dumps({"version": 1, "files": [known.data]}))
    for baseline in [known, known.data, path, str(path)]:
        report = segdist.check(["..#."], connected=True, baseline=baseline)
        assert (report.passed, report.findings, report.data["accepted"]) == (True, [], 1)
        assert len(segdist.check(["..#.#."], connected=True, baseline=baseline).findings) == 1
    with pytest.raises(ValueError, match="baseline must be a path or a report"):
        segdist.check(["..#."], baseline=1)


def test_decimals_mean_what_they_say_on_a_grid():
    level = {"wall": shapely.LineString([(0.4, 0), (0.4, 1)]), "spawn": shapely.Point(0.7, 0.5)}
    assert not segdist.check(level, radius=0.3)
    assert segdist.check(level, radius=0.3, scale=1000, rounding="away")
    assert not segdist.check(level, radius=0.25, survive="f32", offset=(1e8, 0))


def test_the_keywords_are_the_settings():
    with pytest.raises(ValueError, match="choose from") as refusal:
        segdist.check(ROOMS, unknown=None)
    settings = str(refusal.value).split("choose from ")[1].split(", ")
    assert sorted(settings) == sorted(segdist._level.Settings.__annotations__)
    assert segdist.check(ROOMS, **dict.fromkeys(settings))
    assert segdist.check(ROOMS, survive="F32")


def test_advice_names_keywords():
    ramp = {"wall": shapely.LineString([(0, 0, 0), (1, 2, 3), (4, 1, 9)])}
    assert segdist.check(ramp, crossings=True, near_miss=0.1).data["warnings"][0].endswith("with plane=")
    level = {"wall": shapely.LineString([(0.4, 0), (0.4, 1)]), "spawn": shapely.Point(0.7, 0.5)}
    assert "pass scale= to say" in segdist.check(level, radius=0.3).findings[0]["message"]
    with pytest.raises(ValueError, match="pass tiles=True$"):
        segdist.check(b"S#E\n...\n")


def test_a_table_may_have_any_other_columns():
    columns = {
        "made": date(2020, 1, 1),
        "centre": shapely.Point(0, 0),
        "weight": math.nan,
        "tags": [math.inf],
    }
    wall = shapely.LineString([(0, 0), (4, 0)])
    shapes = [("wall", wall), ("spawn", shapely.Point(1, 2)), ("wall", shapely.Polygon())]
    features = [
        {
            "type": "Feature",
            "geometry": shape.__geo_interface__,
            "bbox": shape.bounds,
            "properties": {"layer": layer, **columns},
        }
        for layer, shape in shapes
    ]
    frame = SimpleNamespace(__geo_interface__={"type": "FeatureCollection", "features": features})
    assert segdist.check(frame, radius=3).findings[0]["distance"] == 2
    assert segdist.check(frame, layer_key="made").data["layers"][0]["name"] == "2020-01-01"
    assert segdist.check({"wall": frame, "spawn": (3, 1)}, radius=3).findings[0]["distance"] == 1


def test_a_printed_report_gives_each_measurement():
    walls = [shapely.box(0, 0, 1, 1), shapely.box(1.25, 0, 2, 1)]
    assert "distance 0.25, threshold 0.5" in str(segdist.check({"wall": walls}, min_gap=0.5))


def test_names_stay_text():
    name = "</svg><script>\x1b"
    report = segdist.check(
        {name: shapely.box(0, 0, 1, 1), "spawn": shapely.Point(0, 0)}, solid=[name], radius=1
    )
    assert not any(
        element.tag.endswith("script") for element in ElementTree.fromstring(report._repr_svg_()).iter()
    )
    assert "\x1b" not in repr(report) and not report


@pytest.mark.parametrize(
    ("level", "settings", "words"),
    [
        (ROOMS, {"raduis": 1}, 'no setting "raduis"'),
        (ROOMS, {"radius": -1}, "radius must be a finite length"),
        (ROOMS, {"radius": math.nan}, "radius holds NaN"),
        (ROOMS, {"reach": "no"}, "reach must be true or false"),
        (ROOMS, {"scale": 0}, "scale must be"),
        (ROOMS, {"offset": (1, 2)}, "offset needs survive"),
        (ROOMS, {"plane": "zx"}, "plane must be xy or xz or yz"),
        (ROOMS, {"solid": "rock"}, "rock"),
        ({"floor": [shapely.Point(0, 0), (1, "2")]}, {}, r"level\['floor'\]\[1\] has no __geo_interface__"),
        ({"floor": shapely.Point(0, math.inf)}, {}, r"level\['floor'\] holds NaN or infinity"),
        ({"floor": {"type": "FeatureCollection"}}, {}, "geometry"),
        ({"floor": []}, {}, "no geometry"),
        ({"wall": shapely.LineString([(0, 0, 0), (1, 2, 3), (4, 1, 9)])}, {"crossings": True}, "3D"),
        (b"\x00\x01", {}, "level: "),
        (np.zeros(3), {}, "rows of numbers or strings"),
        (np.zeros((0, 3)), {}, "no cells"),
        (np.array([[0, math.nan]]), {}, r"level\[0, 1\] is nan"),
        (np.broadcast_to(0, (10**6, 10**6)), {}, "more cells than the limit"),
        ([[0, 1], [0]], {}, "row 2: it has 1 cells, but the first row has 2"),
        ([0, 1, 0], {}, "one flat list"),
        ([[0, math.nan]], {}, "level holds NaN"),
        ([], {}, "no rows|no cells"),
        (7, {}, "level must be a path"),
    ],
)
def test_bad_input_is_named(level, settings, words):
    with pytest.raises((TypeError, ValueError), match=words):
        segdist.check(level, **settings)


def test_thickness_diagonals_and_storeys_are_settings():
    hall = {"floor": [[(0, 0), (10, 0), (10, 4), (0, 4)]], "start": (1, 2), "goal": (9, 2)}
    tree = {"type": "Feature", "properties": {"radius": 2}, "geometry": shapely.Point(5, 2).__geo_interface__}
    assert segdist.check({**hall, "wall": [tree]}, reach=True).verdict == "failed"
    thinner = segdist.Space({**hall, "wall": [tree]}, thicken={"wall": 1.5})
    assert thinner.widest_radius((1, 2), (9, 2)) == 0.25

    failed = segdist.check(["S#", "#E"], start="S", goal="E")
    assert failed.findings[0]["message"].endswith("pass diagonal=True")
    assert failed.findings[0]["goal"]["cell"] == [1, 1]
    assert segdist.check(["S#", "#E"], start="S", goal="E", diagonal=True).passed

    beam = {"floor": [[(0, 0, 0), (9, 0, 0), (9, 4, 0), (0, 4, 0)]], "wall": [[(5, 0, 2), (5, 4, 2)]]}
    verdicts = [
        segdist.check(beam, connected=True, plane="xy", heights=heights).verdict
        for heights in [(0, 2), "0..3"]
    ]
    assert verdicts == ["passed", "failed"]


def test_a_level_is_picked_from_its_file_or_object():
    levels, ends = b"S.E\n\nS#E\n", {"tiles": True, "start": "S", "goal": "E"}
    with pytest.raises(ValueError, match="2 levels: 1, 2; choose one with level="):
        segdist.check(levels, **ends)
    assert [segdist.check(levels, level=number, **ends).passed for number in [1, 2]] == [True, False]
    grids = {"grid": np.array([[0, 1, 0]]), "path": [[0, 0], [1, 0]]}
    assert segdist.check(grids, member="grid", solid=1, connected=True).data["regions"] == 2
    assert segdist.check(np.array([[13, 7, 15]]), wall_bits="NESW", connected=True).data["regions"] == 2
