import os
from functools import partial

import pandas as pd
import pytest

from lexmente.domain.errors import LexmenteError
from lexmente.formats.rows import write_rows
from lexmente.workflows import reading
from lexmente.workflows.parallel import ordered_map


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as local:
        yield local


@pytest.fixture
def text(write):
    filler = "Nada mais houve nesse dia. " * 80
    lines = (f"Realmente, o caso {n} andou clara e lentamente. {filler}\n" for n in range(900))
    return write("text.txt", "".join(lines))


def test_a_cluster_gives_the_rows_of_one_process(cluster, command, text, tmp_path):
    output = tmp_path / "rows.parquet"
    command("annotate", text, "--scheduler", cluster.scheduler_address, "--output", output)
    expected = command("annotate", text, "--format", "json").rows
    assert pd.read_parquet(output).to_dict("records") == expected


def test_parquet_with_no_hit_has_the_same_types(command, write, tmp_path):
    pytest.importorskip("pyarrow")
    for name, text in (("none", "Ficou."), ("one", "Saiu calmamente.")):
        command("annotate", write(f"{name}.txt", text), "--output", tmp_path / f"{name}.parquet")
    none, one = (pd.read_parquet(tmp_path / f"{name}.parquet") for name in ("none", "one"))
    assert none.dtypes.to_dict() == one.dtypes.to_dict()


def test_long_rows_make_shorter_parquet_groups(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    write_rows(({"n": n, "text": "a" * 5000} for n in range(3000)), output=tmp_path / "a.parquet")
    written = parquet.ParquetFile(tmp_path / "a.parquet")
    assert written.num_row_groups == 2
    assert written.read()["n"].to_pylist() == list(range(3000))


def test_also_when_a_worker_dies(cluster, shipped, text, tmp_path):
    def annotate(annotator, marker, batch):
        if batch[0].offset > 3 * reading.BLOCK and not marker.exists():
            marker.touch()
            os._exit(1)
        return annotator.annotate(batch)

    batches = list(reading.in_batches(reading.read_passages(text)))
    work = partial(annotate, shipped.annotator(), tmp_path / "died")
    found = list(ordered_map(work, batches, cluster.scheduler_address))
    assert (tmp_path / "died").exists()
    assert found == [shipped.annotator().annotate(batch) for batch in batches]


def test_a_killed_process_is_reported():
    with pytest.raises(LexmenteError, match="worker process was killed"):
        list(ordered_map(os._exit, [1, 1], 2))
