-- What sets each benchmark apart. One that nothing defines has the defaults.
-- key: benchmark
-- stored: whole
select
    benchmark,
    is_default,
    resolved ->> 'title' as title,
    resolved ->> 'headline' as headline_task,
    resolved ->> 'traced_task' as traced_task,
    resolved ->> 'item_noun' as item_noun,
    resolved ->> 'cluster_noun' as cluster_noun,
    (resolved ->> 'full_coverage')::double as full_coverage,
    (resolved ->> 'chance')::double as chance,
    resolved ->> 'chance_attribute' as chance_attribute,
    from_json(resolved -> 'answer_by_modality', '"map(varchar, varchar)"') as answer_by_modality,
    resolved ->> 'filler_mark' as filler_mark,
    from_json(resolved -> 'items_differ_by', '["varchar"]') as items_differ_by,
    (resolved ->> 'is_exact_match')::boolean as is_exact_match,
    (resolved ->> 'declares_exact_match')::boolean as declares_exact_match,
    (resolved ->> 'unscored') = 'wrong' as counts_blank_as_wrong,
    (resolved ->> 'shuffled_options')::boolean as has_shuffled_options,
    (resolved ->> 'defines_overall')::boolean as defines_overall,
    (resolved ->> 'has_harness_runs')::boolean as has_harness_runs
from meta.benchmarks
