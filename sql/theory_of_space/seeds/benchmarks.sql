-- Vision runs are asked three tasks more, and each evaluation mode has questions of its own.
select
    'theory_of_space' as benchmark,
    'Theory of Space' as title,
    'overall' as headline_task,
    'question' as item_noun,
    'scene' as cluster_noun,
    ['modality', 'mode'] as item_keys,
    []::varchar[] as scoring_keys,
    false as is_exact_match
