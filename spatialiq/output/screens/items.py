"""The items of a task, and the answers to one of them."""

from itertools import groupby

from spatialiq.output.screens.numbers import name_task, rate, shorten_reply, whole
from spatialiq.output.screens.screen import Cell, Screen
from spatialiq.queries.item_answers import Answer, ItemAnswers
from spatialiq.queries.items import Items, ItemSummary

_OTHERS_SHOWN = 10  # This many are shown after the suspects.
_LONGEST_ID, _LONGEST_REPLY = 30, 400


def draw_items(screen: Screen, result: Items) -> None:
    n_suspects = sum(each.is_suspect for each in result.items)
    shown, has_tasks = result.items[: n_suspects + _OTHERS_SHOWN], len({each.task for each in result.items}) > 1
    noun = result.benchmark.item_noun.title()
    # Long ids would leave no room, so the rows are numbered and the ids follow.
    is_long = any(len(each.item) > _LONGEST_ID for each in shown)
    keys = [str(number) if is_long else each.item for number, each in enumerate(shown, 1)]
    screen.blank_line()
    screen.table(
        [
            "No." if is_long else f"<{noun}",
            "<Task",
            "Runs",
            "Mean",
            "Discrim.",
            "<Truth",
            "<Top answer",
            "Share",
            "<",
        ],
        [
            [key, result.benchmark.name_of(each.task) if has_tasks else "", *_summary_cells(each)]
            for key, each in zip(keys, shown, strict=True)
        ],
        is_keyed=True,
    )
    if is_long:
        screen.blank_line()
        screen.table(["No.", f"<{noun}"], [[key, each.item] for key, each in zip(keys, shown, strict=True)])
    more = f" These are the first {len(shown):,} of {len(result.items):,} rows; --format csv lists all."
    screen.blank_line()
    screen.legend(
        "Discrim.: the correlation, across runs, of its score with the score on the rest. Top answer: the commonest "
        "among the models at or above their median, and the share of them that give it."
        + (more if len(shown) < len(result.items) else "")
    )


def draw_item_answers(screen: Screen, result: ItemAnswers) -> None:
    sampled = {each.run_id for each in result.answers if each.repeat != 1}
    for task, group in groupby(result.answers, lambda each: each.task):
        answers = list(group)
        screen.heading(name_task(result.benchmark, task))
        screen.table(
            ["<Run", "Repeat", "Score", "<Answer", "<Truth", "<Label", "<Reply"],
            [
                [result.names[each.run_id], str(each.repeat) if each.run_id in sampled else "", *_answer_cells(each)]
                for each in answers
            ],
            is_keyed=True,
        )
    if any(len(each.reply or "") > _LONGEST_REPLY for each in result.answers):
        screen.blank_line()
        screen.legend("Long replies are shortened. --format json has them whole.")


def _summary_cells(item: ItemSummary) -> list[Cell]:
    return [
        whole(item.n_runs),
        rate(item.mean_score),
        "" if item.discrimination is None else f"{item.discrimination:z.2f}",
        shorten_reply(item.truth, 40),
        shorten_reply(item.top_answer, 40),
        rate(item.top_share),
        ("suspect" if item.is_suspect else "", "yellow"),
    ]


def _answer_cells(answer: Answer) -> list[Cell]:
    return [
        "blank" if answer.score is None else f"{answer.score:.3g}",
        *(shorten_reply(text, _LONGEST_REPLY) for text in (answer.answer, answer.truth, answer.label, answer.reply)),
    ]
