"""`referee judge`: rule on recordings and typed scripts."""

from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from referee.app.judging import Judge, PreparedFile, files_in, prepare
from referee.cli import report
from referee.cli.arguments import setup_flags
from referee.files import InputError


def run(args: Namespace) -> int:
    judge, status = Judge(args.engine, args.model, args.second_model), 0
    with ExitStack() as stack:
        show = None
        if args.speak or args.screen:
            from referee.cli.present import Presentation

            show = stack.enter_context(Presentation(args))
        for path in files_in(args.paths):
            try:
                case = prepare(judge, path, setup_flags(args))
                _report(case, path, args)
                show.run(case) if show else case.run()
            except InputError as error:
                report.complain(error)
                status = 2
    return status


def _report(case: PreparedFile, path: Path, args: Namespace) -> None:
    if args.json:
        case.session.subscribers.append(
            lambda one: report.print_json(report.as_json(one, args.explain), file=str(path))
        )
    else:
        print(report.printable(path))
        case.session.subscribers.append(report.transcript(args.explain))
