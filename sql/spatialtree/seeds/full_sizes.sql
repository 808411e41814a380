-- SpatialTree's size, as a third party's loader gives it.
select
    'spatialtree' as benchmark,
    6300 as n_items
