-- Rescales a rate so that guessing scores 0 and perfection 1. A NULL chance leaves it as it is.
create macro macros.chance_adjust(rate, chance) as (rate - coalesce(chance, 0)) / (1 - coalesce(chance, 0));
