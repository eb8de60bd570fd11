import datetime
import os
import sys
from pathlib import Path

import pyarrow as pa
import pyspark
import pytest
from pyspark.sql import SparkSession

import graphnlp
from graphnlp import spark as graphnlp_spark
from graphnlp.methods.registry import METHODS
from graphnlp.spark import classify
from graphnlp.tables.columns import Columns
from graphnlp.verdicts.policy import policy_for


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    """A driver with two executor processes, on loopback."""
    scratch = tmp_path_factory.mktemp("spark")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_HOME", str(Path(pyspark.__file__).parent))
        patch.setenv("SPARK_SCALA_VERSION", "2.13")
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_DIRS", str(scratch))
        patch.setenv("SPARK_WORKER_DIR", str(scratch))
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        session = (
            SparkSession.builder.master("local-cluster[2,1,1024]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.ui.showConsoleProgress", "false")
            .config("spark.sql.warehouse.dir", str(scratch))
            .config("spark.sql.execution.arrow.maxRecordsPerBatch", 100)
            .config("spark.scheduler.minRegisteredResourcesRatio", 1)
            .getOrCreate()
        )
        yield session
        session.stop()


def test_two_executors_give_the_verdicts_of_local_classifying(spark, graph_file, sample):
    graph = graphnlp.open(graph_file)
    graph.teach("This surgeon is knife happy", "complaint")
    rows = sample[["id", "text", "question"]].copy()
    rows.loc[:2, "text"] = ["", "zxq vrb", "This surgeon is knife happy"]
    frame = spark.createDataFrame(rows.to_numpy().tolist(), list(rows)).repartition(2)

    def with_executor(batches):
        for batch in batches:  # a worker's parent is its executor's Python daemon
            yield batch.append_column("daemon", pa.repeat(os.getppid(), len(batch)))

    result = classify(frame, graph_file)
    traced = result.mapInArrow(with_executor, result.schema.simpleString()[:-1] + ",daemon:long>")
    found = traced.toArrow().to_pandas().set_index("id").loc[rows["id"]].reset_index()

    expected = graph.classify(rows["text"], rows["question"])
    assert result.columns == [*rows, *expected]
    assert found[list(rows)].equals(rows)
    assert found[list(expected)].equals(expected)
    assert found["daemon"].nunique() == 2


def test_other_columns_pass_through_whatever_their_names_and_types(spark, trained):
    day = datetime.datetime(2026, 3, 4, 9, 30)
    frame = spark.createDataFrame(
        [("Kind nurses. Filthy toilets.", "open", day, [1, 2]), (None, None, None, None)],
        "`Q1. Comments` string, Status string, seen timestamp, beds array<int>",
    )
    result = classify(frame, trained, text="Q1. Comments")
    said, blank = result.collect()
    assert result.columns[:4] == ["Q1. Comments", "Status_input", "seen", "beds"]
    assert said[:4] == ("Kind nurses. Filthy toilets.", "open", day, [1, 2])
    assert (blank.status, blank.probability) == ("no-comment", None)

    sentences = classify(frame, trained, text="Q1. Comments", scope="sentence").collect()
    assert [row.predicted for row in sentences] == ["praise", "complaint", ""]


def test_a_wrong_column_is_refused_before_any_task_starts(spark, trained):
    frame = spark.createDataFrame([("Kind nurses", "A")], "comment string, ward string")
    with pytest.raises(graphnlp.InputError, match="remark"):
        classify(frame, trained, text="remark")


@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"llm"}))
def test_what_is_broadcast_has_no_training_comment_yet_serves_every_method(trained, sample, method):
    sections = trained.store.read(graphnlp_spark._without_comments)
    longest = max(sample["text"], key=len).encode()
    assert not any(longest in array.tobytes() for array in sections.values())

    texts = sample["text"][:20].tolist()
    job = graphnlp_spark._Job(sections, ["text"], Columns(), policy_for(method))
    found = job.run(pa.table({"text": texts}))["evidence"].to_pylist()
    assert found == trained.classify(texts, method=method)["evidence"].tolist()
