"""Remake the tagger and the parser. Each stage keeps its result in the work folder.

python -m training.syntax.train --sources DATA --work FOLDER all
"""

import hashlib
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import torch

from lexmente.formats.files import replacing
from lexmente.portuguese.tagger.model import ARRAYS, DESCRIPTION, TaggerModel
from training.checkpoints import kept
from training.syntax import parsing
from training.syntax.corpora import SOURCES, TREEBANK, read_treebank
from training.syntax.course import Course, Words
from training.syntax.reading import ReaderPlan
from training.syntax.tagging import TaggerPlan, train_tagger

if TYPE_CHECKING:
    from training.syntax.teacher import Teacher

SHIPPED = Path(__file__).parents[2] / "lexicon" / "portuguese"


@dataclass
class Stages:
    sources: Path
    work: Path
    target: Path
    tagger_plan: TaggerPlan = field(default_factory=TaggerPlan)
    parser_plan: ReaderPlan = parsing.PLAN

    def teacher(self) -> "Teacher":
        from training.syntax.teacher import (
            Teacher,  # only this stage needs the transformers library
        )

        treebank, path = list(read_treebank(self.sources / TREEBANK)), self.work / "teacher.pt"
        teacher = Teacher(treebank)
        if not path.exists():
            teacher.learn(treebank)
            with replacing(path) as draft:
                torch.save(teacher.tuned(), draft)
        teacher.load_state_dict(torch.load(path), strict=False)
        return teacher

    def label(self, worker: int = 0, workers: int = 1) -> None:
        from training.syntax.labelling import label

        label(self.teacher(), self.sources, self.work / "labelled", worker, workers)

    @cached_property
    def words(self) -> Words:
        return kept(self.work / "words.pickle", lambda: Words.read(self.sources))

    @cached_property
    def course(self) -> Course:
        labelled, features = self.work / "labelled", self.tagger_plan.features
        return kept(
            self.work / "course.pickle",
            lambda: Course.read(self.sources, labelled, self.words, features),
        )

    def tagger(self) -> None:
        plan, folder = self.tagger_plan, self.target / "tagger"
        model = train_tagger(self.course, self.words, plan, self._provenance(plan))
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / ARRAYS) as arrays, replacing(folder / DESCRIPTION) as description:
            model.save(arrays, description)

    def parser(self) -> None:
        plan, tagger = self.parser_plan, TaggerModel.load(self.target / "tagger")
        torch.manual_seed(0)
        relations, lessons = self.course.labels.relations, parsing.Lessons(self.course, tagger)
        parser = parsing.Parser(plan, self.words, self.tagger_plan.width, relations)
        parsing.train_parser(parser, lessons, plan, self.work / "parser.pt")
        parser.save(self.target / "parser", self._provenance(plan))

    def students(self) -> None:
        """The parser reads the tagger's states, so the two are made together."""
        self.tagger()
        self.parser()

    def _provenance(self, plan: TaggerPlan | ReaderPlan) -> dict[str, Any]:
        files = {name: (self.sources / name).read_bytes() for name in SOURCES}
        hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        return {"plan": asdict(plan), "words": len(self.course.parsed.pieces), "sha256": hashes}


@click.group()
@click.option("--sources", required=True, type=Path, help="The corpora; see docs/data.md.")
@click.option("--work", required=True, type=Path, help="A folder of your own for checkpoints.")
@click.option("--to", "target", default=SHIPPED, type=Path, help="Where the weights go.")
@click.pass_context
def train(context: click.Context, sources: Path, work: Path, target: Path) -> None:
    """Remake the tagger and the parser, in one go or stage by stage."""
    if missing := [name for name in SOURCES if not (sources / name).is_file()]:
        raise click.ClickException(f"{sources} lacks {', '.join(missing)}; see docs/data.md")
    work.mkdir(parents=True, exist_ok=True)
    context.obj = Stages(sources, work, target)


@train.command("all")
@click.pass_obj
def every_stage(stages: Stages) -> None:
    """Tune the teacher, label text, and train the shipped networks."""
    stages.label()
    stages.students()


@train.command("label")
@click.option("--worker", default=0, help="This process's number among the workers, from 0.")
@click.option("--workers", default=1, help="How many processes share the work.")
@click.pass_obj
def label_text(stages: Stages, worker: int, workers: int) -> None:
    """Label text with the teacher, which is tuned first if the work folder lacks it."""
    stages.label(worker, workers)


@train.command()
@click.pass_obj
def students(stages: Stages) -> None:
    """Train the shipped networks on the text that is labelled so far."""
    stages.students()


if __name__ == "__main__":
    train()
