-- Difficulty bins: a bin holds the values in (above, up_to]. A factor with no bins has one per value.
-- As published, `4-8` starts at 1.
select
    factor,
    position,
    bin,
    above::double as above,
    up_to::double as up_to
from (
    values
    ('total_blocks', 1, '4-8', 0, 8),
    ('total_blocks', 2, '9-12', 8, 12),
    ('total_blocks', 3, '13-18', 12, 18),
    ('total_blocks', 4, '19-25', 18, 25),
    ('total_blocks', 5, '26+', 25, 100),
    ('num_hidden_blocks', 1, '0', -1, 0),
    ('num_hidden_blocks', 2, '1', 0, 1),
    ('num_hidden_blocks', 3, '2-3', 1, 3),
    ('num_hidden_blocks', 4, '4+', 3, 100),
    ('num_columns', 1, '3-5', 2, 5),
    ('num_columns', 2, '6-8', 5, 8),
    ('num_columns', 3, '9-11', 8, 11),
    ('num_columns', 4, '12-14', 11, 14),
    ('fill_ratio', 1, 'Dense', 0.67, 1.01),
    ('fill_ratio', 2, 'Medium', 0.55, 0.67),
    ('fill_ratio', 3, 'Sparse', 0, 0.55)
) as bins (factor, position, bin, above, up_to)
