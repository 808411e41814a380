-- Only the native files keep MindCube's ids, and each harness takes the letter from a reply in its own way.
select
    'mindcube' as benchmark,
    'MindCube' as title,
    'overall' as headline_task,
    'question' as item_noun,
    'scene' as cluster_noun,
    ['harness', 'split'] as item_keys,
    ['harness', 'split', 'judge'] as scoring_keys,
    true as is_exact_match
