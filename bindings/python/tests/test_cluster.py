import runpy
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[3] / "examples" / "cluster" / "spread.py"


def test_the_example_gets_the_unsharded_report_from_a_local_cluster(tmp_path):
    (tmp_path / "open.txt").write_text("#####\n#S.E#\n#####\n")
    (tmp_path / "sealed.txt").write_text("#####\n#S#E#\n#####\n")
    run = subprocess.run([sys.executable, EXAMPLE, tmp_path], capture_output=True, text=True, check=False)
    unsharded = runpy.run_path(EXAMPLE)["audit"]()
    assert run.stdout == f"{unsharded}\nopen.txt: passed\nsealed.txt: failed\n", run.stderr
    assert (run.returncode, unsharded.pattern.traits) == (1, ["zero_length"])
