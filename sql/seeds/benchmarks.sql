-- What sets each benchmark apart. A further benchmark adds its row in its own folder; a user's own has none.
-- `item_keys`: the parts of a run's condition, or its modality, that decide which items it was asked.
-- `scoring_keys`: the parts that change how it is scored. `is_exact_match`: whether right means prediction = truth.
select
    'spatial_iq' as benchmark,
    'Spatial-IQ' as title,
    'main' as headline_task,
    'scene' as item_noun,
    'structure' as cluster_noun,
    []::varchar[] as item_keys,
    []::varchar[] as scoring_keys,
    true as is_exact_match
