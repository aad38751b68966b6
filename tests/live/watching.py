"""Watch a process and all that it starts with strace, which also sees what native libraries do."""

import os
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

CALLS = "connect,bind,sendto,sendmsg,sendmmsg,execve,?open,openat,?creat,?mkdir,mkdirat"
USES_THE_NETWORK = re.compile(r"^(connect|bind|send\w+)\(.*sa_family=AF_INET")
LISTENS_LOCALLY = re.compile(r'^bind\(.*"(127\.0\.0\.1|::1)"')
WRITES = re.compile(r"^(?:open.*O_(?:WRONLY|RDWR|CREAT)|creat|mkdir).* = \d")


class Watcher:
    """It gives the process a new user's folders and variables, and fails every connection.

    Little is inherited: onnxruntime keeps quiet if it finds that it is in CI, or if it finds the
    switch that importing `referee` has set in this process.
    """

    samples = 0  # in place of a room, it records no sound

    def __init__(self, folder):
        self.home, self._calls, self._processes = folder / "user", folder / "calls", []
        (self.home / "tmp").mkdir(parents=True)
        self._calls.mkdir()
        self.env = {name: os.environ.get(name, "") for name in ("PATH", "LD_LIBRARY_PATH")}
        self.env |= {"HOME": self.home, "TMPDIR": self.home / "tmp"}

    def start(self, *command, **options):
        strace = (
            "strace", "-ff", "-qq", "--seccomp-bpf", "-s", "4096", "-o", self._calls / "of",
            "-e", f"trace={CALLS}", "-e", "inject=connect:error=ENETUNREACH",
        )  # fmt: skip
        options |= {"env": self.env, "cwd": self.home, "start_new_session": True}
        self._processes.append(subprocess.Popen([*strace, *command], **options))
        return self._processes[-1]

    def close(self):
        for process in self._processes:
            if process.poll() is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()

    def calls(self, pattern):
        texts = (path.read_text(errors="replace") for path in self._calls.iterdir())
        return [call for text in texts for call in text.splitlines() if re.search(pattern, call)]

    @property
    def network(self):
        return [call for call in self.calls(USES_THE_NETWORK) if not LISTENS_LOCALLY.search(call)]

    @property
    def kept(self):
        """The files left in the user's folder, temporary ones among them."""
        files = (path for path in self.home.rglob("*") if path.is_file())
        return sorted(str(path.relative_to(self.home)) for path in files)

    @property
    def written_elsewhere(self):
        paths = {self.home / call.split('"')[1] for call in self.calls(WRITES)}
        return sorted(
            str(path)
            for path in paths
            if not (path.is_relative_to(self.home) or path.parent == Path("/dev"))
            and "__pycache__" not in path.parts
        )
