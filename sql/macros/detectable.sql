-- The smallest true difference that a two-sided test at 5% finds 80% of the time: (z(0.975) + z(0.8)) * se.
create macro macros.detectable(se) as (1.959963984540054 + 0.8416212335729143)::double * se;
