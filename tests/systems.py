"""What differs between the systems that the tests run on."""

import stat
import sys

import pytest

WINDOWS = sys.platform == "win32"

posix_only = pytest.mark.skipif(WINDOWS, reason="needs POSIX processes, links or modes")
windows_only = pytest.mark.skipif(not WINDOWS, reason="needs Windows")


def is_private(path):
    """Whether only the owner may open a file or folder."""
    if not WINDOWS:
        return stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600)
    import win32security as win

    wanted = win.OWNER_SECURITY_INFORMATION | win.DACL_SECURITY_INFORMATION
    entries = win.GetFileSecurity(str(path), wanted).GetSecurityDescriptorDacl()
    accounts = [entries.GetAce(entry)[-1] for entry in range(entries.GetAceCount())]
    token = win.OpenProcessToken(-1, win.TOKEN_QUERY)
    # Wine keeps a mode in place of the list, and adds the system's account when it reads one back.
    allowed = (
        win.GetTokenInformation(token, win.TokenUser)[0],
        win.ConvertStringSidToSid("S-1-5-18"),
    )
    return all(account in allowed for account in accounts)
