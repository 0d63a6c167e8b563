"""pip keeps what it has at the same version, so other code must come as another version."""

import shutil
import subprocess
import sys

from bayesbook.site.publish import wheels
from tests.books import ROOT


def test_pip_takes_a_changed_wheel_and_the_full_one_after_the_readers(tmp_path, monkeypatch):
    package = shutil.copytree(ROOT / "bayesbook", tmp_path / "source")
    monkeypatch.setattr(wheels, "PACKAGE", package)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    python = next(path for path in (tmp_path / "env").glob("*/python*") if path.stem == "python")

    def install(*, with_site):
        wheel = wheels.wheel(with_site=with_site)
        (tmp_path / wheel.name).write_bytes(wheel.content)
        pip = [python, "-m", "pip", "install", "--no-deps", "--no-index", "--no-compile"]
        subprocess.run([*pip, tmp_path / wheel.name], check=True)
        return next((tmp_path / "env").rglob("site-packages/bayesbook"))

    assert not (install(with_site=False) / "site").exists()
    (package / "more").mkdir()
    (package / "more" / "new.py").write_text("")
    assert (install(with_site=False) / "more" / "new.py").exists()
    assert (install(with_site=True) / "site" / "cli.py").exists()
