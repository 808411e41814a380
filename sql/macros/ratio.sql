-- Division that gives NULL, not NaN or infinity, when there is nothing to divide by.
create macro macros.ratio(numerator, denominator) as numerator / nullif(denominator, 0);
