-- The files do not say which questions share a source, so each is a cluster of its own.
select
    'spatialtree' as benchmark,
    'SpatialTree' as title,
    'overall' as headline_task,
    'question' as item_noun,
    'question' as cluster_noun,
    []::varchar[] as item_keys,
    []::varchar[] as scoring_keys,
    false as is_exact_match
