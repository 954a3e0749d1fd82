import os
import subprocess
import sys

from spacy_propaganda.techniques import DEFINITIONS


def test_techniques(output_of):
    lines = [line.strip() for line in output_of("techniques").splitlines()]
    assert dict(zip(lines[::2], lines[1::2], strict=True)) == DEFINITIONS
    assert "Flag-waving (PTC: Flag-Waving)\n" in output_of("techniques", "--ptc")


def test_light_commands_stay_light(sample):
    script = """if True:
        import sys
        from spacy_propaganda.cli import main
        assert main(["techniques"]) == 0 and "numpy" not in sys.modules
        assert main(["score", sys.argv[1], sys.argv[1]]) == 0 and "spacy" not in sys.modules
    """
    command = [sys.executable, "-c", script, sample / "ptc/dev-task-flc-tc.labels"]
    result = subprocess.run(command, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "spacy_propaganda.cli", "techniques"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")
