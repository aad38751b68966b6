"""The `referee` command. Each subcommand is imported only when used, so that it starts quickly."""

import io
import os
import sys
from importlib import import_module

from referee.cli import libraries
from referee.cli.arguments import parser
from referee.files import InputError
from referee.words.text import printable


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name must not crash an ASCII console
    try:
        args = parser().parse_args(argv)
        module = import_module(f"referee.cli.{args.command.replace('-', '_')}")
        status: int = module.run(args)
        return status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, ImportError, OSError) as error:
        problem = libraries.failure(error) or (isinstance(error, InputError) and str(error))
        if not problem:
            raise
        print(f"referee: {printable(problem)}", file=sys.stderr, flush=True)
        return 2
