import hashlib
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from cloaksim.simulator.data.datasets import DATASETS

FILES = {
    "ratings.dat": "1::10::5::300\n2::10::3::100\n",
    "users.dat": "1::F::1::4::1\n2::M::35::16::2\n",
    "movies.dat": "10::One::A\n",
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """The address of a made-up ml-1m archive on a loopback server, and the archive's checksum."""
    (served := tmp_path / "served").mkdir()
    with zipfile.ZipFile(served / "data.zip", "w") as archive:
        for name, text in FILES.items():
            archive.writestr(f"ml-1m/{name}", text)
    monkeypatch.setenv("CLOAKSIM_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache")
    with HTTPServer(("127.0.0.1", 0), partial(Quiet, directory=served)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        checksum = hashlib.sha256((served / "data.zip").read_bytes()).hexdigest()
        yield f"http://127.0.0.1:{server.server_port}/data.zip", checksum
        server.shutdown()


def test_a_fetched_dataset_can_be_used(cli, mirror, monkeypatch):
    url, checksum = mirror
    monkeypatch.setitem(DATASETS, "ml-1m", replace(DATASETS["ml-1m"], url=url, sha256=checksum))
    check = "check", "movielens", "--set", "data.dataset=ml-1m", "--set", "targeter=null", "--json"
    assert "cloaksim fetch ml-1m" in cli(*check).refusal
    monkeypatch.setenv("TTY_INTERACTIVE", "1")
    fetched = cli("fetch", "ml-1m")
    assert "no redistribution" in fetched.prose
    assert "bytes" in fetched.err  # the progress bar
    assert cli(*check).json["data"]["interactions"] == 2
    assert "already" in cli("fetch", "ml-1m").prose


@pytest.mark.parametrize(("suffix", "cause"), [("", "checksum"), (".gone", "404")])
def test_a_failed_download_leaves_nothing(cli, mirror, tmp_path, suffix, cause):
    outcome = cli("fetch", "ml-1m", "--url", mirror[0] + suffix)
    assert outcome.status == 2 and cause in outcome.err
    assert list((tmp_path / "data").iterdir()) == []
