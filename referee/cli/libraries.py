"""A library that will not load, as one line that names the cure."""

import re

# From Python's import, from ctypes and from cffi. Windows does not say which DLL it lacks.
NO_DLL = re.compile(r"DLL load failed|or one of its dependencies|WinError 126|error 0x7e")


def failure(error: BaseException | None) -> str:
    """Empty if the error is about something else."""
    if error is None:
        return ""
    if isinstance(error, ImportError | OSError) and NO_DLL.search(str(error)):
        return (
            "a library cannot be loaded; install Microsoft's Visual C++ runtime (MSVCP140.dll) "
            "from https://aka.ms/vs/17/release/vc_redist.x64.exe"
        )
    if isinstance(error, ImportError) and (error.name or "").partition(".")[0] != "referee":
        cause = str(error).strip().partition("\n")[0]
        return f"a package is missing or damaged ({cause}); delete .venv, or install again"
    return failure(error.__cause__)
