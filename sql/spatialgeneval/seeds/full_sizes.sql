-- SpatialGenEval's prompts.
select
    'spatialgeneval' as benchmark,
    1230 as n_clusters
