"""Compile LaTeX with the installed TeX, as a user would."""

import re
import subprocess

CODE = re.compile(r"U\+[0-9A-F]+")  # printed for a character that no font has


def typeset(path):
    """The text of the PDF, once checked that it fits the page and lacks no character."""
    source = path.read_text("utf-8")
    engine = re.match(r"% !TeX program = (pdflatex|xelatex)\n", source)[1]
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, check=False)
    log = path.with_suffix(".log").read_text("utf-8", "replace")
    assert done.returncode == 0, log[-2000:]
    faults = re.findall(r"^(?:Overfull|Missing character).*", log, re.MULTILINE)
    assert not faults, (path, faults[:5])
    command = ["pdftotext", "-raw", "-enc", "UTF-8", path.with_suffix(".pdf"), "-"]
    text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    lacking = set(CODE.findall(text)) - set(CODE.findall(source.partition(r"\begin{document}")[2]))
    assert not lacking, (path, lacking)
    return text
