"""Running a program to its end. What it reads and writes passes through temporary files, so nothing can block."""

import os
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import Any

import _posix

PIPE, STDOUT, DEVNULL = -1, -2, -3


class SubprocessError(Exception):
    pass


class CalledProcessError(SubprocessError):
    def __init__(self, returncode: int, cmd: Any, output: Any = None, stderr: Any = None) -> None:
        super().__init__(f"Command '{cmd}' returned non-zero exit status {returncode}.")
        self.returncode, self.cmd, self.output, self.stdout, self.stderr = returncode, cmd, output, output, stderr


class CompletedProcess:
    def __init__(self, args: Any, returncode: int, stdout: Any = None, stderr: Any = None) -> None:
        self.args, self.returncode, self.stdout, self.stderr = args, returncode, stdout, stderr

    def check_returncode(self) -> None:
        if self.returncode:
            raise CalledProcessError(self.returncode, self.args, self.stdout, self.stderr)


def _descriptor(target: Any, inherited: int, files: ExitStack) -> int:
    if target is None or target == STDOUT:
        return inherited if target is None else 1
    if target == DEVNULL:
        target = files.enter_context(open(os.devnull, "r+b"))
    return target if isinstance(target, int) else target.fileno()


def run(
    args: Any,
    *,
    stdin: Any = None,
    input: Any = None,
    stdout: Any = None,
    stderr: Any = None,
    capture_output: bool = False,
    shell: bool = False,
    cwd: Any = None,
    check: bool = False,
    encoding: str | None = None,
    errors: str | None = None,
    text: bool | None = None,
    env: Any = None,
    universal_newlines: bool | None = None,
) -> CompletedProcess:
    words = [args] if isinstance(args, (str, os.PathLike)) else list(args)
    mode = "w+" if text or universal_newlines or encoding or errors else "w+b"
    wanted = [stdin if input is None else PIPE, *([PIPE, PIPE] if capture_output else [stdout, stderr])]
    variables = None if env is None else [f"{name}={value}" for name, value in env.items()]
    with ExitStack() as files:
        streams = [
            files.enter_context(TemporaryFile(mode, encoding=encoding, errors=errors)) if target == PIPE else target
            for target in wanted
        ]
        if input is not None:
            streams[0].write(input)
            streams[0].seek(0)
        descriptors = [_descriptor(stream, number, files) for number, stream in enumerate(streams)]
        status = _posix.run_program(["/bin/sh", "-c", *words] if shell else words, descriptors, cwd, variables)
        outputs = [_contents(streams[number]) if wanted[number] == PIPE else None for number in (1, 2)]
    result = CompletedProcess(args, status, *outputs)
    if check:
        result.check_returncode()
    return result


def _contents(file: Any) -> Any:
    file.seek(0)
    return file.read()


def call(args: Any, **options: Any) -> int:
    return run(args, **options).returncode


def check_call(args: Any, **options: Any) -> int:
    return run(args, check=True, **options).returncode


def check_output(args: Any, **options: Any) -> Any:
    return run(args, stdout=PIPE, check=True, **options).stdout


def getstatusoutput(cmd: str) -> tuple[int, str]:
    result = run(cmd, shell=True, text=True, stdout=PIPE, stderr=STDOUT)
    return result.returncode, result.stdout.removesuffix("\n")


def getoutput(cmd: str) -> str:
    return getstatusoutput(cmd)[1]
