"""The settings in server/, read as Jupyter reads them. benchmarks/hub.py runs the real hub."""

from pathlib import Path

import pytest
from traitlets.config.loader import PyFileConfigLoader
from traitlets.utils.importstring import import_item

from gravitykit.folders import course_folder
from gravitykit.view.low_latency import LowLatencyConnection

SERVER = Path(__file__).parents[1] / "server"


def read(name):
    return PyFileConfigLoader(str(SERVER / name)).load_config()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_hub_faces_the_network_only_with_a_certificate(home):
    assert read("jupyterhub_config.py").JupyterHub.bind_url.startswith("http://127.0.0.1:")
    (home / "fullchain.pem").touch()
    hub = read("jupyterhub_config.py").JupyterHub
    assert hub.bind_url.startswith("https://")
    assert Path(hub.ssl_cert).samefile(home / "fullchain.pem")


def test_a_student_gets_missing_lessons_at_each_login_and_keeps_their_work(home):
    folder = Path(read("jupyterhub_config.py").Spawner.environment["JUPYTER_CONFIG_PATH"])
    server = read(folder / "jupyter_server_config.py").ServerApp
    lessons = Path(server.root_dir)
    assert lessons.parent == home
    assert import_item(server.kernel_websocket_connection_class) is LowLatencyConnection
    first = lessons / server.default_url.removeprefix("/lab/tree/")
    assert "BEGIN SOLUTION" not in first.read_text("utf-8")

    first.write_text("my work")
    (lessons / "01-falling.ipynb").unlink()
    read(folder / "jupyter_server_config.py")
    assert first.read_text() == "my work"
    assert len(list(lessons.iterdir())) == len(list(course_folder("lessons").glob("*.ipynb")))


def test_a_student_whose_copy_fails_still_gets_in(home, caplog):
    (home / "my-lessons").write_text("in the way")
    server = read("student/jupyter_server_config.py").ServerApp
    assert "root_dir" not in server
    assert "is a file" in caplog.text
