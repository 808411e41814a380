-- The lifts that Appendix F tests: the text group's, on the hierarchy's edges, where there is enough data.
-- key: edge
select lifts.*
from metrics.pooled_lift as lifts
inner join derived.edge_bits as edges on lifts.edge = edges.edge
where lifts.subset = 'all' and lifts.is_reportable and edges.variant = 'prespecified_s8'
