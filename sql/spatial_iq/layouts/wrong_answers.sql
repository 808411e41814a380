-- The paper's table of distractors picked, for every group. Labels that share a reason stay separate rows.
-- key: group, model, task, raw_label
select
    members.run_group as "group",
    members.model,
    members.display_name,
    tasks.paper_id as task,
    tasks.task as source_task,
    tasks.name as task_name,
    picks.label as raw_label,
    array_to_string(
        list_transform(string_split(picks.base_label, '_'), lambda word: upper(word[1]) || lower(word[2:])), ' '
    ) as reason,
    picks.n_picked as n_error,
    picks.n_total,
    picks.n_picked / picks.n_total as raw_proportion,
    picks.chance as chance_level,
    macros.chance_adjust(raw_proportion, picks.chance) as chance_adjusted_preference,
    tests.p as above_chance_p,
    tests.p < 0.05 as displayed_in_figure,
    row_number() over (partition by members.run_group order by tasks.position, picks.label, members.model) as row_order
from derived.paper_runs as members
inner join metrics.wrong_answers as picks on members.run_id = picks.run_id
inner join derived.task_bits as tasks on picks.task = tasks.task
left join stats.wrong_answer_above_chance as tests
    on picks.run_id = tests.run_id and picks.task = tests.task and picks.label = tests.label
