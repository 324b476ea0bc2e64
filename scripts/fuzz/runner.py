"""Runs programs in msc, many to a process, each under a limit of CPU time."""

import math
import os
import re
import resource
import signal
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

PROGRAMS_PER_PROCESS = 400  # msc keeps every module and its code.
NESTS_PER_PROCESS = 20  # They share one `jit` function, which msc stops compiling if every call differs.


@dataclass
class Run:
    lines: list[str] = field(default_factory=list)
    fault: str | None = None  # Its kind, a colon and the details.
    is_compiled: bool = False
    causes: list[str] = field(default_factory=list)  # Why it was not.
    seconds: float = 0


class Runner:
    def __init__(self, command: list[str], face: Path) -> None:
        self._command, self._face = command, face
        self._process: subprocess.Popen[str] | None = None

    def _start(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="msc-fuzz-")
        folder, self._count, self._nests, self._seconds = self._folder.name, 0, 0, 0.0
        with open(f"{folder}/stderr", "w") as stderr:
            self._process = subprocess.Popen(
                [*self._command, str(Path(__file__).with_name("worker.py"))],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                text=True,
                env={**os.environ, "MSC_VERIFY": "1", "PYTHONPATH": f"{folder}:{self._face}", "XDG_CACHE_HOME": folder},
            )
        self._stderr = open(f"{folder}/stderr", errors="replace")
        resource.prlimit(self._process.pid, resource.RLIMIT_CORE, (0, 0))

    def close(self) -> None:
        if self._process:
            with self._process, self._folder, self._stderr:
                self._process.kill()
            self._process = None

    def run(self, source: str, most_seconds: float) -> Run:
        if not self._process:
            self._start()
        process, run = self._process, Run()
        self._count += 1
        self._nests += "show_nest" in source
        Path(self._folder.name, f"program{self._count}.py").write_text(source)
        limit = math.ceil(self._seconds + most_seconds)
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit, resource.RLIM_INFINITY))
        print(f"program{self._count}", file=process.stdin, flush=True)
        while (line := process.stdout.readline()) and not line.startswith("\0end"):
            if line.startswith("\0error"):
                run.fault = "error: " + line.strip().partition(" ")[2]
            else:
                run.lines.append(line.rstrip("\n"))
        stderr = self._stderr.read()
        run.causes = re.findall(r"runs uncompiled.*? because (.*)", stderr)
        if line:
            _, uncompiled_calls, seconds = line.split()
            run.is_compiled = uncompiled_calls == "0"
            run.seconds, self._seconds = float(seconds) - self._seconds, float(seconds)
        elif process.wait() == -signal.SIGXCPU:
            run.seconds = limit - self._seconds
        else:
            run.fault = f"crash: status {process.returncode}: {' '.join(stderr.split())[-300:]}"
        if run.seconds >= most_seconds:
            run.fault = f"stall: over {most_seconds:g} s"
        if not line or self._count == PROGRAMS_PER_PROCESS or self._nests == NESTS_PER_PROCESS:
            self.close()
        return run
