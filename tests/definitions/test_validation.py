"""What a `benchmark.toml` may say, and how a fault in it is named."""

import pytest

from spatialiq import SpatialIQError
from spatialiq.benchmarks import builtin_definitions
from spatialiq.benchmarks.agreement import check_agreement
from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.benchmarks.definition import builtin_benchmark, parse_definition


def parse(toml):
    return parse_definition(f'name = "b"\n{toml}', "benchmark.toml")


@pytest.mark.parametrize("name", builtin_definitions())
def test_a_built_in_benchmark_is_named_for_its_file_and_survives_storage(name):
    benchmark = builtin_benchmark(name)
    assert benchmark.name == name
    assert Benchmark.from_json(benchmark.to_json()) == benchmark


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('headlin = "a"', "headlin: there is no such key. Did you mean headline?"),
        ('[tasks.a]\nneed = ["b"]', "tasks.a.need: there is no such key. Did you mean needs?"),
        ('[tasks."a b"]\nanswer = "float"', "tasks.\"a b\".answer: it should be 'number', 'choice', 'text' or 'image'"),
        ('[tasks.a]\nheadline = "a"', "tasks.a.headline: there is no such key. It belongs at the top of the file"),
        ('[columns]\nfactors = ["a"]', "columns.factors: there is no such key. It belongs at the top of the file"),
        ('[bins]\nheadline = "a"', "bins.headline: there is no such key. It belongs at the top of the file"),
        ('tasks = ["a"]', "tasks: it should be a table"),
        ('[tasks.a]\nneeds = "b"', "tasks.a.needs: it should be a valid list, not 'b'."),
        ('[tasks.a]\nneeds = ["b", "b"]', "tasks.a.needs: it lists b twice."),
        ('[tasks.a]\nneeds = ["a"]', "tasks.a.needs: there is a cycle, a -> a."),
        ('[tasks.a]\nneeds = ["b"]\n[tasks.b]\nneeds = ["c"]\n[tasks.c]\nneeds = ["a"]', "cycle, a -> b -> c -> a."),
        ('[tasks.a]\nneeds = ["overall"]', "tasks.a.needs: overall is a composite."),
        ('[tasks.a]\nneeds = ["none"]', "tasks.a.needs: a prerequisite cannot be called none"),
        (
            'ids_per_task = true\n[tasks.a]\nneeds = ["b"]',
            "tasks.a.needs: with ids_per_task no two tasks share",
        ),
        ("chance = 25", "chance: it must be a fraction under 1"),
        ("chance = nan", "chance: it must be a fraction under 1"),
        ('[tasks.a]\nchance = { one_in = "n" }', "tasks.a.chance: it must be a fraction under 1"),
        ("[bins]\nheight = [4, 2]", "bins.height: it must list upper bounds from the lowest to the highest."),
        ('[bins]\nheight = ["low"]', "bins.height: it must be upper bounds"),
        ('[bins]\nh = [{ name = "a", up_to = 3 }, { name = "b", above = 2 }]', "bins.h: its bins must not be empty or"),
        (
            '[columns]\nid = "question_id"',
            "columns.id: there is no such role. Choose from model, benchmark, task, item",
        ),
        ("[composites.c]\nweights = { a = 0 }", "composites.c.weights.a: it should be greater than 0, not 0."),
        ("[composites.c]\nweights = {}", "composites.c.weights: it should have at least 1"),
        ('[composites.c]\nweights = { a = 1 }\nmean = "rows"', "composites.c: it has weights, and so cannot also"),
        ("[composites.c]\nweights = { d = 1 }\n[composites.d]\nweights = { c = 1 }", "c.weights: there is a cycle"),
        ('[composites.c]\ntasks = ["overall"]', "composites.c.tasks: overall is a composite."),
        ("[tasks.a]\n[composites.a]", "composites.a: a task has this name too."),
        ('unscored = "zero"', "unscored: it should be 'left_out' or 'wrong', not 'zero'."),
        ('[relations]\nchain = ["a"]', "relations.chain: a must be a task with needs"),
        ("[groups.all]", "groups.all: this name already stands for every run."),
    ],
)
def test_a_fault_is_refused_with_its_file_and_key(toml, message):
    with pytest.raises(SpatialIQError) as refusal:
        parse(toml)
    assert str(refusal.value).startswith("benchmark.toml, ")
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('title = "T"', "benchmark.toml, name: this key is required."),
        ('name = "../b"', "benchmark.toml, name: it must be letters, digits, - and _"),
        ('name = "b\\n"', "benchmark.toml, name: it must be letters, digits, - and _"),
        ("name = b", "benchmark.toml is not valid TOML: Invalid value (at line 1"),
    ],
)
def test_a_definition_needs_a_plain_name(toml, message):
    with pytest.raises(SpatialIQError) as refusal:
        parse_definition(toml, "benchmark.toml")
    assert str(refusal.value).startswith(message)


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('headline = "totl"', "headline: there is no task totl. The runs have part and total. Did you mean total?"),
        ('[tasks.total]\nneeds = ["prt"]', "tasks.total.needs: there is no task prt."),
        ("[composites.overall]\nweights = { total = 1, Part = 1 }", "overall.weights: there is no task Part."),
        ('[composites.c]\ntasks = ["x"]', "composites.c.tasks: there is no task x."),
        ("tasks.Total.counted = false", "tasks.Total: the runs spell this task total."),
        ("[composites.total]", "composites.total: the runs have a task of this name."),
        ('chance = { one_over = "n" }', "chance.one_over: no item has the attribute n. They have height."),
        ('[composites.c]\nall_or_nothing = "set"', "composites.c.all_or_nothing: no item has the attribute set."),
    ],
)
def test_a_name_that_no_run_has_is_refused_if_it_would_change_a_score(toml, message):
    with pytest.raises(SpatialIQError) as refusal:
        check_agreement(parse(toml), "benchmark.toml", ["part", "total"], ["height"])
    assert message in str(refusal.value)


def test_a_name_that_only_leaves_something_out_gets_a_note():
    benchmark = parse('factors = ["heigth"]\n[tasks.totl]\n[composites.overall]\nweights = { totl = 1, part = 1 }')
    assert check_agreement(benchmark, "benchmark.toml", ["part", "total"], ["height"]) == [
        "benchmark.toml, tasks.totl: no run has this task. Did you mean total?",
        "benchmark.toml, factors: no item has the attribute heigth. They have height. Did you mean height?",
    ]


def test_a_column_may_be_named_as_in_the_header():
    benchmark = parse('factors = ["Occl Level"]\nbins."Occl-Level" = [1]')
    assert [(factor.factor, len(factor.bins)) for factor in benchmark.factors] == [("occl_level", 2)]


def test_prerequisites_come_in_an_order_that_follows_the_graph_and_not_the_file():
    benchmark = parse('[tasks.c]\nneeds = ["b"]\n[tasks.b]\nneeds = ["a"]\npair_on = "cluster"\n[tasks.a]')
    of_c = sorted((each for each in benchmark.prerequisites if each.task == "c"), key=lambda each: each.position)
    assert [(each.prerequisite, each.is_direct, each.pair_on) for each in of_c] == [
        ("a", False, "cluster"),
        ("b", True, "item"),
    ]
    assert benchmark.traced_task == "c"
