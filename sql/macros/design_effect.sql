-- How many times larger a rate's variance is than if its n items were independent.
create macro macros.design_effect(rate, se, n) as macros.ratio(se * se * n, rate * (1 - rate));
