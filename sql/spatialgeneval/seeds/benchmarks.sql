-- The ten questions on a prompt share one image and one set of the judge's replies.
select
    'spatialgeneval' as benchmark,
    'SpatialGenEval' as title,
    'overall' as headline_task,
    'question' as item_noun,
    'prompt' as cluster_noun,
    []::varchar[] as item_keys,
    ['judge'] as scoring_keys,
    false as is_exact_match
