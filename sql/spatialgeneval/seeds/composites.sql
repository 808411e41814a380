-- Every prompt has all ten questions, so pooling some dimensions gives the mean of their accuracies.
select
    'spatialgeneval' as benchmark,
    composite,
    unnest(tasks) as task
from (
    values
    ('foundation', ['object', 'attribute']),
    ('perception', ['position', 'orientation', 'layout']),
    ('reasoning', ['comparison', 'proximity', 'occlusion']),
    ('interaction', ['motion', 'causal']),
    ('basic', ['object', 'attribute']),
    ('spatial', ['position', 'orientation', 'layout', 'comparison', 'proximity', 'occlusion', 'motion', 'causal'])
) as composites (composite, tasks)
