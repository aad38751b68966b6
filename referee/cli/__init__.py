"""The `referee` command. Each subcommand is imported only when used, so that it starts quickly."""

import io
import os
import sys
from importlib import import_module

from referee.cli.arguments import parser
from referee.files import InputError


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name must not crash an ASCII console
    try:
        args = parser().parse_args(argv)
        module = import_module(f"referee.cli.{args.command.replace('-', '_')}")
        status: int = (
            module.run(args.kind, args.words) if args.command == "check" else module.run(args)
        )
        return status
    except InputError as error:
        from referee.cli.report import complain

        complain(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
