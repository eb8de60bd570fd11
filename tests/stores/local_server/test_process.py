import sys

from graphnlp.stores.local_server import process

# As Java does, it takes either signal as a request to save and exit.
SERVER = """
import signal, sys, time
for request in signal.SIGINT, signal.SIGTERM:
    signal.signal(request, lambda *_: sys.exit("saved"))
print("ready", flush=True)
while True:
    time.sleep(0.05)
"""


def test_stopping_lets_the_server_save_its_work(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "PATIENCE_SECONDS", 30)
    command, log = [sys.executable, "-c", SERVER, f"--home-dir={tmp_path}"], tmp_path / process.LOG
    with process._spawn(tmp_path, command) as server:
        process._wait(lambda: "ready" in log.read_text(), seconds=30)
        process.stop(tmp_path, server.pid)
    assert log.read_text().split() == ["ready", "saved"]
