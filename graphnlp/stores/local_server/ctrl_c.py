"""Ctrl+C, which on Windows is the only way to ask another console program to stop.

It goes to every process of a console, and can be sent only from inside. The server has a hidden
console to itself, which this file joins when it is run as a program.
"""

import ctypes
import signal
import subprocess
import sys

assert sys.platform == "win32"
_kernel = ctypes.windll.kernel32


def allow() -> None:
    """A process may have been started deaf to Ctrl+C, and its children would inherit that."""
    _kernel.SetConsoleCtrlHandler(None, False)


def send(pid: int) -> None:
    command = [sys.executable, "-I", __file__, str(pid)]
    subprocess.run(command, capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)


if __name__ == "__main__":
    _kernel.FreeConsole()
    if _kernel.AttachConsole(int(sys.argv[1])):
        _kernel.SetConsoleCtrlHandler(None, True)
        _kernel.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
