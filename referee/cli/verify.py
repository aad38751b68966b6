"""`referee verify`: judge fixtures, and compare the outcome with what each expects."""

import difflib
from argparse import Namespace
from pathlib import Path
from xml.etree import ElementTree

from referee.app.judging import Judge, Result, files_in, prepare
from referee.cli import report
from referee.files import InputError, write_atomically
from referee.storage.setup import Setup
from referee.words.finding import Fit
from referee.words.repeats import repeats
from referee.words.sounds.likeness import distance


def run(args: Namespace) -> int:
    judge = Judge(args.engine, args.model, args.second_model)
    suite = ElementTree.Element("testsuite", name="referee verify")
    for path in files_in(args.paths):
        test = ElementTree.SubElement(
            suite, "testcase", name=report.printable(path.name), classname="fixtures"
        )
        try:
            found = _verify(judge, path)
        except InputError as error:
            report.complain(error)
            ElementTree.SubElement(test, "error", message=report.printable(error))
            continue
        print(
            f"{'DIFFERS' if found else 'ok':8}{report.printable(path)}",
            *found,
            sep="\n        ",
            flush=True,
        )
        if found:
            ElementTree.SubElement(test, "failure", message=found[0]).text = "\n".join(found)
    failures, errors = len(suite.findall("*/failure")), len(suite.findall("*/error"))
    print(f"{len(suite) - failures - errors} of {len(suite)} fixtures as expected")
    if args.junit:
        suite.attrib |= {"tests": str(len(suite)), "failures": str(failures), "errors": str(errors)}
        write_atomically(args.junit, ElementTree.tostring(suite, "utf-8", xml_declaration=True))
    return 2 if errors else int(failures > 0)


def _verify(judge: Judge, path: Path) -> list[str]:
    case = prepare(judge, path, {})
    if case.setup.expect is None:
        raise InputError(
            f"{path}: no `expect` in {path.stem}.toml; write expect = [] for a clean round"
        )
    return [report.printable(line) for line in differences(case.setup, case.run())]


def differences(expected: Setup, result: Result) -> list[str]:
    wanted = [f"{one.player} {one.reason.value}" for one in expected.expect or []]
    ruled = [f"{one.player} {one.reason}" for one in result.penalties]
    found = []
    for change, start, end, first, last in difflib.SequenceMatcher(
        None, wanted, ruled, False
    ).get_opcodes():
        if change != "equal":
            found += [f"missed penalty: {one}" for one in wanted[start:end]]
            found += [
                f"unexpected penalty: {ruled[n]} at {result.penalties[n].start} s"
                for n in range(first, last)
            ]
    heard = [ruling.heard for ruling in result.rulings if ruling.heard]
    unheard = iter(heard)  # each expected answer, in order, though doubts may come between
    for answer in expected.answers or []:
        if not any(_same(answer, one) for one in unheard):
            found.append(f"answer not heard: {answer}")
            break
    if found:
        turns = "; ".join(
            f"{one.player}: {one.heard or '-'} ({one.verdict})" for one in result.rulings
        )
        found.append(f"ruled: {turns or 'nothing'}")
    return found


def _same(answer: str, heard: str) -> bool:
    return distance(answer, heard) == 0 or repeats("categories", answer, heard).fit is Fit.YES
