"""Making files and folders that only their owner can open.

Windows ignores a mode, so there they are made with an access list that inherits nothing.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO


def private_file(path: Path) -> BinaryIO:
    """A new file, open for writing."""
    return open(path, "xb", opener=_create_file)


def private_folder(path: Path) -> None:
    """Make a folder, unless it is there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        _create_folder(path)


if sys.platform == "win32":
    import msvcrt
    from collections.abc import Iterator
    from contextlib import contextmanager

    def _create_file(path: str, flags: int) -> int:
        import win32file as win

        with _owner_only(path, inherited_by="") as access:
            sharing = win.FILE_SHARE_READ | win.FILE_SHARE_WRITE
            handle = win.CreateFile(
                str(path), win.GENERIC_WRITE, sharing, access, win.CREATE_NEW, 0, None
            )
        return msvcrt.open_osfhandle(int(handle.Detach()), os.O_NOINHERIT)

    def _create_folder(path: Path) -> None:
        import win32file

        with _owner_only(path, inherited_by="OICI") as access:  # its files and its folders
            win32file.CreateDirectoryW(str(path), access)

    @contextmanager
    def _owner_only(path: str | Path, inherited_by: str) -> Iterator[Any]:
        """Security attributes for this account alone. pywin32's errors become Python's own."""
        import win32api
        import win32security as win

        token = win.OpenProcessToken(win32api.GetCurrentProcess(), win.TOKEN_QUERY)
        account = win.ConvertSidToStringSid(win.GetTokenInformation(token, win.TokenUser)[0])
        access = win.SECURITY_ATTRIBUTES()
        access.SECURITY_DESCRIPTOR = win.ConvertStringSecurityDescriptorToSecurityDescriptor(
            f"D:P(A;{inherited_by};FA;;;{account})", win.SDDL_REVISION_1
        )
        access.bInheritHandle = False
        try:
            yield access
        except win32api.error as error:
            raise OSError(None, error.strerror.rstrip("."), str(path), error.winerror) from None

else:

    def _create_file(path: str, flags: int) -> int:
        return os.open(path, flags, 0o600)

    def _create_folder(path: Path) -> None:
        path.mkdir(0o700)
