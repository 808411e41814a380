-- Theory of Space's scenes.
select
    'theory_of_space' as benchmark,
    100 as n_clusters
