"""The doctor, in real environments that are broken as users break theirs."""

import json
from pathlib import Path

import pytest

FRONT_ENDS = ("anywidget", "@jupyter-widgets")


@pytest.fixture
def sound(make_environment):
    return make_environment("sound").borrow_packages().borrow_front_ends(*FRONT_ENDS)


def doctor(environment, *options, status=1):
    done = environment.run("-m", "stargraphs", "doctor", *options)
    assert (done.returncode, done.stderr) == (status, ""), done.stdout
    return done.stdout


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))


def register(environment, name, python):
    argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    path = Path(environment.variables["JUPYTER_DATA_DIR"], "kernels", name, "kernel.json")
    write_json(path, {"argv": argv, "language": "python", "display_name": name})
    return path.parent


def test_a_sound_set_up(sound):
    assert "No problem found" in doctor(sound, status=0)


@pytest.mark.fault
def test_installed_in_the_kernels_environment_only(sound, make_environment):
    server = make_environment("server").borrow_packages(without=("stargraphs", "widget"))
    script = server.python.with_name("jupyter-lab")
    script.write_text(f"#!{server.python}\n")
    script.chmod(0o755)
    register(sound, "course", sound.python)
    sound.variables["PATH"] = str(script.parent)
    report = doctor(sound)
    assert "anywidget is installed only in the kernel's environment" in report
    assert "ipywidgets is installed only in the kernel's environment" in report
    assert f"{server.python} -m pip install 'anywidget==" in report
    assert 'pick "course"' in report


def test_a_kernel_that_points_elsewhere_and_stale_front_ends(sound, make_environment):
    other = make_environment("other")
    folder = register(sound, "python3", other.python)
    old = {"name": "anywidget", "version": "0.6.5", "jupyterlab": {"_build": {"load": ""}}}
    write_json(folder.parents[1] / "labextensions/anywidget/package.json", old)
    write_json(
        Path(sound.variables["JUPYTER_CONFIG_DIR"], "labconfig/page_config.json"),
        {"disabledExtensions": {"@jupyter-widgets/jupyterlab-manager": True}},
    )
    sound.variables["JUPYTER_PREFER_ENV_PATH"] = "0"
    report = doctor(sound)
    assert f"runs {other.python}, and that Python has no stargraphs" in report
    assert str(folder) in report
    assert "front end of anywidget is version 0.6.5" in report
    assert "labextension enable @jupyter-widgets/jupyterlab-manager" in report


def test_missing_and_broken_libraries_and_a_kernel_that_is_gone(make_environment, tmp_path):
    broken = make_environment("broken").borrow_packages(without=("numpy", "anywidget"))
    (broken.packages / "numpy.py").write_text("raise ImportError('built for another Python')")
    (broken.prefix / "networkx.py").touch()
    register(broken, "python3", tmp_path / "deleted" / "python")
    report = doctor(broken)
    assert "No module named 'anywidget'" in report
    assert "built for another Python" in report
    assert "--force-reinstall 'numpy>=" in report
    assert "networkx.py hides networkx" in report
    assert "that Python does not start" in report


def test_a_named_server_without_jupyterlab(make_environment):
    bare = make_environment("bare").borrow_packages(without=("jupyter", "numpy", "psutil"))
    assert "JupyterLab is not installed" in doctor(bare, "--server", bare.python)
    assert "stargraphs doctor" in bare.run("-m", "stargraphs", "lab").stderr
    assert "not a program" in bare.run("-m", "stargraphs", "doctor", "--server", "none").stderr
